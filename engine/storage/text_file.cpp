#include "engine/storage/text_file.hpp"

#include <algorithm>
#include <boost/locale/encoding_utf.hpp>
#include <utility>

namespace damier {
namespace {

constexpr std::size_t kPieceBytes = 1 << 16;
constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
constexpr char kDosEndOfFile = '\x1a';

// Takes the whole characters from the front of the bytes.
std::string take_utf16(std::string& bytes, TextEncoding encoding) {
  const std::size_t high = encoding == TextEncoding::utf16_little_endian ? 1 : 0;
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  std::u16string units;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2)
    units += static_cast<char16_t>(byte(at + high) << 8 | byte(at + 1 - high));
  if (!units.empty() && boost::locale::utf::utf_traits<char16_t>::trail_length(units.back()) > 0) units.pop_back();
  bytes.erase(0, 2 * units.size());
  return boost::locale::conv::utf_to_utf<char>(units.data(), units.data() + units.size());
}

// Files that were joined end to end have the marks of a start and an end in the middle.
std::string with_plain_line_ends(std::string text) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = std::string_view(text).substr(at);
    if (rest.starts_with("\r\n") || rest.front() == kDosEndOfFile) continue;
    text[kept++] = rest.front() == '\r' ? '\n' : rest.front();
    if (std::string_view(text.data(), kept).ends_with(kByteOrderMark)) kept -= kByteOrderMark.size();
  }
  text.resize(kept);
  return text;
}

// Archives, pictures and programs all have a zero among their first bytes.
void require_text(std::string_view start) {
  constexpr std::size_t kBytesToCheck = 16;
  if (start.substr(0, kBytesToCheck).find('\0') != start.npos)
    throw Error("not a text file, or one in UTF-32 or in UTF-16 without its byte-order mark; save it as UTF-8");
}

}  // namespace

TextEncoding declared_encoding(std::string_view first_bytes) {
  if (first_bytes.starts_with("\xff\xfe")) return TextEncoding::utf16_little_endian;
  return first_bytes.starts_with("\xfe\xff") ? TextEncoding::utf16_big_endian : TextEncoding::bytes;
}

std::string TextDecoder::decode(std::string_view bytes, bool is_last) {
  std::string text = std::exchange(unfinished_, "");
  if (encoding_ == TextEncoding::bytes)
    text += bytes;
  else
    text += take_utf16(undecoded_ += bytes, encoding_);
  for (const std::string_view start :
       {std::string_view("\r"), kByteOrderMark.substr(0, 1), kByteOrderMark.substr(0, 2)})
    if (!is_last && text.ends_with(start)) unfinished_ = start;
  text.resize(text.size() - unfinished_.size());
  return with_plain_line_ends(std::move(text));
}

std::string TextFile::read() {
  for (;;) {
    const std::string bytes = file_.read(kPieceBytes);
    const bool is_first = !decoder_;
    if (is_first) decoder_.emplace(declared_encoding(bytes));
    std::string text = decoder_->decode(bytes, bytes.size() < kPieceBytes);
    if (is_first) require_text(text);
    if (!text.empty() || bytes.empty()) return text;
  }
}

std::string decode_text(std::string_view bytes) {
  std::string text = TextDecoder(declared_encoding(bytes)).decode(bytes, true);
  require_text(text);
  return text;
}

std::string encode_text(const std::string& text, TextEncoding encoding) {
  if (encoding == TextEncoding::bytes) return text;
  for (const std::string_view line : split(text, '\n')) require_utf8(line);
  const int first_shift = encoding == TextEncoding::utf16_little_endian ? 0 : 8;
  std::string bytes;
  for (const char16_t unit : boost::locale::conv::utf_to_utf<char16_t>(text))
    bytes += {static_cast<char>(unit >> first_shift), static_cast<char>(unit >> (8 - first_shift))};
  return bytes;
}

std::string read_text_file(const Path& path, std::size_t max_bytes) {
  std::string bytes = read_file(path, max_bytes);
  return naming_file(path, [&] {
    if (declared_encoding(bytes) != TextEncoding::bytes) return decode_text(bytes);
    require_text(bytes);
    return with_plain_line_ends(std::move(bytes));  // In place, as the file may be large.
  });
}

void require_utf8(std::string_view text) try {
  boost::locale::conv::utf_to_utf<char>(text.data(), text.data() + text.size(), boost::locale::conv::stop);
} catch (const boost::locale::conv::conversion_error&) {
  throw Error("{} is not UTF-8; save the file that it comes from as UTF-8", in_quotes(text));
}

}  // namespace damier
