#include "protocol/stream/line_reader.hpp"

#include "engine/support/text.hpp"

namespace damier {

std::optional<InputLine> read_line(std::streambuf& input) {
  constexpr int kEnd = std::streambuf::traits_type::eof();
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  constexpr std::size_t kKeptOfLongLine = 64;
  for (int next = 0; next != kEnd;) {
    InputLine line;
    while ((next = input.sbumpc()) != kEnd && next != '\n' && next != '\r') {
      line.too_long = line.text.size() == kLongestLine;
      if (!line.too_long) line.text += static_cast<char>(next);
    }
    std::string_view text = line.text;
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    text = trim(line.too_long ? text.substr(0, kKeptOfLongLine) : text);
    if (!text.empty() || line.too_long) return InputLine{std::string(text), line.too_long};
  }
  return std::nullopt;
}

}  // namespace damier
