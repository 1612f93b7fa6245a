#include "engine/storage/settings_file.hpp"

#include <array>

#include "engine/storage/paths.hpp"
#include "engine/storage/text_file.hpp"

namespace damier {
namespace {

constexpr auto kNowhere = std::string_view::npos;
constexpr std::string_view kNoBreakSpace = "\u00a0";  // Text that is copied from a web page has these.

std::string_view without_spaces(std::string_view text) {
  for (text = trim(text); text.starts_with(kNoBreakSpace);) text = trim(text.substr(kNoBreakSpace.size()));
  while (text.ends_with(kNoBreakSpace)) text = trim(text.substr(0, text.size() - kNoBreakSpace.size()));
  return text;
}

bool is_comment_or_empty(std::string_view text) {
  text = without_spaces(text);
  return text.empty() || text.starts_with('#') || text.starts_with(';');
}

// The curled quotes are those that a word processor types.
std::optional<std::string_view> quoted_value(std::string_view text) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 4> kQuotes{
      {{"\"", "\""}, {"'", "'"}, {"“", "”"}, {"‘", "’"}}};
  for (const auto& [opening, closing] : kQuotes) {
    if (!text.starts_with(opening)) continue;
    for (std::size_t end = text.find(closing, opening.size()); end != kNowhere; end = text.find(closing, end + 1))
      if (is_comment_or_empty(text.substr(end + closing.size())))
        return text.substr(opening.size(), end - opening.size());
    throw Error("the value {} begins with a quote, and does not end with one", in_quotes(text));
  }
  return std::nullopt;
}

// A # or ; after a blank begins a comment. Only a path can hold a #, so in any other value it needs no blank.
std::string_view without_comment(std::string_view text, bool is_path) {
  if (is_path && text.substr(0, text.find_first_of("#;")).find(" // ") != kNowhere)
    throw Error("the // in {} begins no comment; use #, or put the path in quotes", in_quotes(trim(text)));
  for (std::size_t mark = text.find_first_of("#;"); mark != kNowhere; mark = text.find_first_of("#;", mark + 1)) {
    const bool after_blank = mark > 0 && trim(text.substr(mark - 1, 1)).empty();
    const std::string_view next = trim(text.substr(mark + 1, 1));
    const bool is_hash = text[mark] == '#';
    if (is_hash && is_path && (after_blank ? !next.empty() && is_digit(next.front()) : next.empty()))
      throw Error("the # in {} may be part of the path or begin a comment; put the path in quotes",
                  in_quotes(trim(text)));
    if (after_blank || (is_hash && !is_path)) return trim(text.substr(0, mark));
  }
  return trim(text);
}

// "0,5" has a decimal comma, but that of "1,000" may as well stand between thousands.
std::string with_decimal_point(const std::string& value) {
  const std::size_t comma = value.find(',');
  if (comma == kNowhere) return value;
  const bool may_group = value.size() == comma + 4 && to_integer(value.substr(0, comma)).value_or(0) != 0;
  const std::string number = std::string(value).replace(comma, 1, ".");
  return !may_group && to_real(number) ? number : value;
}

}  // namespace

std::string Setting::key() const {
  std::string typed(line.substr(0, line.find('=')));
  for (std::size_t at = 0; (at = typed.find(kNoBreakSpace, at)) != kNowhere;)
    typed.replace(at, kNoBreakSpace.size(), " ");
  return join(split_words(typed), " ");
}

std::string_view Setting::rest() const {
  const std::size_t equals = line.find('=');
  if (equals == kNowhere || key().empty()) throw Error("expected 'key = value', not {}", in_quotes(trim(line)));
  require_utf8(key());
  return line.substr(equals + 1);
}

std::vector<Setting> settings_in(std::string_view text) {
  std::vector<Setting> settings;
  std::size_t number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    const std::string_view heading = trim(line.substr(0, line.find_first_of("#;")));
    const bool is_heading = heading.starts_with('[') && heading.ends_with(']');
    if (!is_heading && !is_comment_or_empty(line)) settings.push_back({number, line});
  }
  return settings;
}

std::string setting_value(std::string_view rest, Fields::Kind kind) {
  const bool is_path = kind == Fields::Kind::path;
  const std::optional<std::string_view> quoted = quoted_value(without_spaces(rest));
  const std::string value(quoted ? *quoted : without_spaces(without_comment(rest, is_path)));
  require_utf8(value);
  if (is_path) return with_home_expanded(value);
  return kind == Fields::Kind::real ? with_decimal_point(value) : value;
}

std::string to_setting_value(const std::string& value) {
  std::string line = printable(value, '?');
  if (line.find_first_of("#;\"' ") == kNowhere) return line;
  return fmt::format("{0}{1}{0}", line.find('"') == kNowhere ? '"' : '\'', line);
}

}  // namespace damier
