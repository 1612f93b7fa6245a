#pragma once

#include <fmt/core.h>
// Version 11 moved fmt::format into this header. Before that it only adds to the time to compile.
#if FMT_VERSION >= 110000
#include <fmt/format.h>
#endif

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Like fmt, these functions ignore the locale, which a plug-in's host may have set.
namespace damier {

[[nodiscard]] constexpr bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
// Of ASCII.
[[nodiscard]] constexpr bool is_letter(char letter) {
  return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}
[[nodiscard]] constexpr bool is_control(char letter) {
  return static_cast<unsigned char>(letter) < ' ' || letter == 0x7f;
}

[[nodiscard]] std::string lower_case(std::string_view text);
[[nodiscard]] std::string_view trim(std::string_view text);
// Without one pair of double or single quotes around it, if it has one.
[[nodiscard]] std::string_view unquoted(std::string_view text);
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);
[[nodiscard]] std::vector<std::string_view> split_words(std::string_view text);

template <typename Range>
[[nodiscard]] std::string join(const Range& parts, std::string_view separator) {
  std::string text;
  std::string_view before;
  for (const auto& part : parts) text += fmt::format("{}{}", std::exchange(before, separator), part);
  return text;
}

// With another character in the place of each control character, on which a terminal or a protocol would act.
[[nodiscard]] std::string printable(std::string text, char replacement = ' ');
// "12.3%".
[[nodiscard]] inline std::string percent(double share) { return fmt::format("{:.1f}%", 100 * share); }

// A user's text for an error message: in quotes, on one line, and cut if it is long.
[[nodiscard]] std::string in_quotes(std::string_view text);

// The whole text as a finite number, if it is one.
[[nodiscard]] std::optional<std::int64_t> to_integer(std::string_view text);
[[nodiscard]] std::optional<double> to_real(std::string_view text);

// These throw an Error that names `what`, the text, and what it should have been.
[[nodiscard]] std::int64_t parse_integer(std::string_view what, std::string_view text, std::int64_t min,
                                         std::int64_t max);
[[nodiscard]] double parse_real(std::string_view what, std::string_view text, double min, double max);
[[nodiscard]] bool parse_boolean(std::string_view what, std::string_view text);
[[nodiscard]] std::size_t parse_choice(std::string_view what, std::string_view text,
                                       std::span<const std::string_view> choices);

}  // namespace damier
