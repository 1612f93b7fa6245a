#include "engine/storage/text_file.hpp"

#include <array>
#include <bit>
#include <utility>

namespace damier {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t kLongestCharacter = 4;
constexpr std::size_t kTellingCharacters = 16;  // Archives, pictures and programs all have a zero this early.
constexpr char32_t kByteOrderMark = 0xfeff, kReplacement = 0xfffd, kDosEndOfFile = 0x1a;

// Elsewhere Windows-1252 agrees with Unicode.
constexpr std::u32string_view kWindows1252From0x80 = U"€\ufffd‚ƒ„…†‡ˆ‰Š‹Œ\ufffdŽ\ufffd\ufffd‘’“”•–—˜™š›œ\ufffdžŸ";
static_assert(kWindows1252From0x80.size() == 32);

bool is_character(char32_t code) { return code < 0xd800 || (code > 0xdfff && code <= 0x10ffff); }

std::size_t utf8_length(char32_t code) { return code < 0x80 ? 1 : code < 0x800 ? 2 : code < 0x10000 ? 3 : 4; }

void append_utf8(char32_t code, std::string& text) {
  constexpr std::array<char32_t, 4> kLeads{0, 0xc0, 0xe0, 0xf0};
  std::size_t following = utf8_length(code) - 1;
  text += static_cast<char>(kLeads[following] | code >> 6 * following);
  while (following-- > 0) text += static_cast<char>(0x80 | (code >> 6 * following & 0x3f));
}

std::optional<char32_t> leading_utf8(std::string_view bytes) {
  const auto lead = static_cast<unsigned char>(bytes.front());
  const auto length = static_cast<std::size_t>(std::countl_one(lead));
  if (length == 0) return lead;
  if (length == 1 || length > kLongestCharacter || length > bytes.size()) return std::nullopt;
  char32_t code = lead & 0xffU >> length;
  for (const char byte : bytes.substr(1, length - 1)) {
    if ((byte & 0xc0) != 0x80) return std::nullopt;
    code = code << 6 | (byte & 0x3f);
  }
  return is_character(code) && utf8_length(code) == length ? std::optional(code) : std::nullopt;
}

char32_t take_utf8_or_windows_1252(std::string_view& bytes) {
  const auto code = leading_utf8(bytes);
  const char32_t byte = static_cast<unsigned char>(bytes.front());
  bytes.remove_prefix(code ? utf8_length(*code) : 1);
  if (code) return *code;
  return byte < 0xa0 ? kWindows1252From0x80[byte - 0x80] : byte;
}

}  // namespace

// Without a mark, wide text shows itself by the zeros in its first characters.
TextDecoder::Encoding TextDecoder::encoding_of(std::string_view first_bytes) {
  if (first_bytes.starts_with("\xff\xfe\0\0"sv)) return {4, false};
  if (first_bytes.starts_with("\0\0\xfe\xff"sv)) return {4, true};
  if (first_bytes.starts_with("\xff\xfe")) return {2, false};
  if (first_bytes.starts_with("\xfe\xff")) return {2, true};
  std::string zeros;
  for (const char byte : first_bytes.substr(0, 4)) zeros += byte == 0 ? '0' : 'x';
  if (zeros == "x0x0" || zeros == "0x0x") return {2, zeros.front() == '0'};
  return {1, false};
}

char32_t TextDecoder::take_unit(std::string_view& bytes) const {
  const std::string_view unit = bytes.substr(0, encoding_->unit_bytes);
  bytes.remove_prefix(unit.size());
  if (unit.size() < encoding_->unit_bytes) return kReplacement;
  char32_t code = 0;
  for (std::size_t place = 0; place < unit.size(); ++place)
    code = code << 8 | static_cast<unsigned char>(unit[encoding_->big_endian ? place : unit.size() - 1 - place]);
  return code;
}

char32_t TextDecoder::take_character(std::string_view& bytes) const {
  if (encoding_->unit_bytes == 1) return take_utf8_or_windows_1252(bytes);
  const char32_t first = take_unit(bytes);
  if (is_character(first)) return first;
  if (encoding_->unit_bytes != 2 || first >= 0xdc00) return kReplacement;
  std::string_view rest = bytes;
  const char32_t second = take_unit(rest);
  if (second < 0xdc00 || second > 0xdfff) return kReplacement;
  bytes = rest;
  return 0x10000 + ((first - 0xd800) << 10) + (second - 0xdc00);
}

void TextDecoder::add(char32_t character, std::string& text) {
  if (++characters_ <= kTellingCharacters && character == 0) throw Error("not a text file");
  const bool ends_crlf = std::exchange(after_carriage_return_, character == '\r') && character == '\n';
  // Files that were joined end to end have these two marks in the middle.
  if (ends_crlf || character == kByteOrderMark || character == kDosEndOfFile) return;
  append_utf8(character == '\r' ? U'\n' : character, text);
}

std::string TextDecoder::decode(std::string_view bytes, bool is_last) {
  undecoded_ += bytes;
  std::string_view rest = undecoded_;
  std::string text;
  text.reserve(rest.size());
  while (rest.size() >= (is_last ? 1 : kLongestCharacter)) {
    if (!encoding_) encoding_ = encoding_of(rest);
    add(take_character(rest), text);
  }
  undecoded_.erase(0, undecoded_.size() - rest.size());
  return text;
}

std::string TextFile::read() {
  constexpr std::size_t kPieceBytes = 1 << 16;
  for (;;) {
    const std::string bytes = file_.read(kPieceBytes);
    std::string text = decoder_.decode(bytes, bytes.size() < kPieceBytes);
    if (!text.empty() || bytes.empty()) return text;
  }
}

std::string decode_text(std::string_view bytes) { return TextDecoder().decode(bytes, true); }

std::string read_text_file(const Path& path, std::size_t max_bytes) {
  const std::string bytes = read_file(path, max_bytes);
  return naming_file(path, [&] { return decode_text(bytes); });
}

}  // namespace damier
