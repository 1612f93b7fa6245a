#include "engine/support/text.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>

#include "engine/support/error.hpp"

namespace damier {
namespace {

constexpr std::string_view kBlanks = " \t\r\n\f\v";

template <typename Number>
std::optional<Number> to_number(std::string_view text) {
  if (text.starts_with('+') && !text.starts_with("+-")) text.remove_prefix(1);
  Number value{};
  const char* const end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc{} && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace

std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower)
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  return lower;
}

std::string_view trim(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::string_view unquoted(std::string_view text) {
  const bool is_quoted = text.size() >= 2 && text.front() == text.back() && (text[0] == '"' || text[0] == '\'');
  return is_quoted ? text.substr(1, text.size() - 2) : text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> parts;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos; text.remove_prefix(end + 1))
    parts.push_back(text.substr(0, end));
  parts.push_back(text);
  return parts;
}

std::vector<std::string_view> split_words(std::string_view text) {
  std::vector<std::string_view> words;
  for (text = trim(text); !text.empty(); text = trim(text.substr(words.back().size())))
    words.push_back(text.substr(0, text.find_first_of(kBlanks)));
  return words;
}

std::string printable(std::string text, char replacement) {
  std::ranges::replace_if(text, is_control, replacement);
  return text;
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t kMaxShownBytes = 80;
  std::string shown = "'";
  for (const char letter : text.substr(0, kMaxShownBytes)) {
    const auto byte = static_cast<unsigned char>(letter);
    shown += byte >= ' ' && byte <= '~' ? std::string(1, letter) : fmt::format("\\x{:02x}", byte);
  }
  return shown + (text.size() > kMaxShownBytes ? "...'" : "'");
}

std::optional<std::int64_t> to_integer(std::string_view text) { return to_number<std::int64_t>(text); }

std::optional<double> to_real(std::string_view text) {
#ifdef _LIBCPP_VERSION
  // It has from_chars for reals only from version 20, and macOS 26. Our own programs set no locale to mislead strtod.
  const std::string whole(text);
  char* stop = nullptr;
  const double number = std::strtod(whole.c_str(), &stop);
  const auto value = !whole.empty() && stop == whole.c_str() + whole.size() ? std::optional(number) : std::nullopt;
#else
  const auto value = to_number<double>(text);
#endif
  return value && std::isfinite(*value) ? value : std::nullopt;
}

std::int64_t parse_integer(std::string_view what, std::string_view text, std::int64_t min, std::int64_t max) {
  const auto value = to_integer(text);
  if (!value || *value < min || *value > max)
    throw Error("{} must be a whole number from {} to {}, not {}", what, min, max, in_quotes(text));
  return *value;
}

double parse_real(std::string_view what, std::string_view text, double min, double max) {
  const auto value = to_real(text);
  if (!value || *value < min || *value > max)
    throw Error("{} must be a number from {} to {}, not {}", what, min, max, in_quotes(text));
  return *value;
}

bool parse_boolean(std::string_view what, std::string_view text) {
  const std::string word = lower_case(text);
  if (word == "true" || word == "on" || word == "yes" || word == "1") return true;
  if (word == "false" || word == "off" || word == "no" || word == "0") return false;
  throw Error("{} must be true or false, not {}", what, in_quotes(text));
}

std::size_t parse_choice(std::string_view what, std::string_view text, std::span<const std::string_view> choices) {
  const auto found = std::ranges::find(choices, lower_case(text));
  if (found == choices.end()) throw Error("{} must be one of {}, not {}", what, join(choices, ", "), in_quotes(text));
  return static_cast<std::size_t>(found - choices.begin());
}

}  // namespace damier
