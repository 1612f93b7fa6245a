#pragma once

#include <optional>
#include <streambuf>
#include <string>

namespace damier {

inline constexpr std::size_t kLongestLine = 1 << 20;

struct InputLine {
  std::string text;       // Without its line end, or blanks at either end.
  bool too_long = false;  // If so, `text` is only its beginning; the rest was skipped, and never held.
};

// The next line that is not blank, or nothing at the end of input. LF and CR each end a line.
[[nodiscard]] std::optional<InputLine> read_line(std::streambuf& input);

}  // namespace damier
