#include "engine/notation/pdn/tag_text.hpp"

#include <algorithm>
#include <array>

#include "engine/notation/pdn/token.hpp"
#include "engine/support/text.hpp"

namespace damier::pdn {
namespace {

constexpr std::array<std::string_view, 9> kUsualNames{"Event", "Site",   "Date", "Round",   "Black",
                                                      "White", "Result", "FEN",  "GameType"};

std::size_t past_spaces(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(" \t", at), text.size());
}

bool is_name_letter(char letter) { return is_letter(letter) || is_digit(letter) || letter == '_'; }

// A name starts with a capital.
std::string strict_name(std::string name) {
  for (const std::string_view usual : kUsualNames)
    if (lower_case(usual) == lower_case(name)) return std::string(usual);
  std::ranges::replace_if(
      name, [](char letter) { return !is_name_letter(letter); }, '_');
  if (!name.empty() && name[0] >= 'a' && name[0] <= 'z') name[0] = static_cast<char>(name[0] - 'a' + 'A');
  return !name.empty() && name[0] >= 'A' && name[0] <= 'Z' ? name : "Tag" + name;
}

// A value ends at a quote with the bracket after it, which lets in quotes that nobody escaped. An escaped one will do
// if there is no other: [Site "C:\games\"].
WrittenTag with_value(std::string_view name, std::string_view text, std::size_t start, std::string_view quote) {
  WrittenTag written{{std::string(name), ""}};
  std::string_view value;
  bool escaped = false;
  for (std::size_t at = start; at < text.size() && text[at] != '\n'; escaped = text[at++] == '\\' && !escaped) {
    if (!text.substr(at).starts_with(quote)) continue;
    const std::size_t bracket = quote.empty() ? at : past_spaces(text, at + quote.size());
    if (!text.substr(bracket).starts_with(']')) continue;
    value = text.substr(start, at - start);
    written.length = bracket + 1;
    if (!escaped) break;
  }
  // The one escape of PDN is \". Any other backslash is itself.
  for (; !value.empty(); value.remove_prefix(1))
    if (!value.starts_with("\\\"")) written.tag.value += value.front();
  return written;
}

}  // namespace

std::optional<WrittenTag> read_tag(std::string_view text, bool needs_quotes) {
  constexpr std::array<std::array<std::string_view, 2>, 6> kQuotes{
      {{"\"", "\""}, {"“", "”"}, {"„", "“"}, {"\x93", "\x94"}, {"\x84", "\x93"}, {"'", "'"}}};
  if (!text.starts_with('[')) return std::nullopt;
  const std::string_view head = text.substr(0, kMaxWordBytes);
  const std::size_t name_start = past_spaces(head, 1);
  std::size_t name_end = name_start;
  while (name_end < head.size() && is_name_letter(head[name_end])) ++name_end;
  const std::string_view name = head.substr(name_start, name_end - name_start);
  const std::size_t value_start = past_spaces(head, name_end);
  if (name.empty()) return std::nullopt;
  for (const auto& [opening, closing] : kQuotes)
    if (head.substr(value_start).starts_with(opening) && (opening != "'" || value_start > name_end))
      return with_value(name, text, value_start + opening.size(), closing);
  // A name of several words: [Black Rating "1500"].
  const std::size_t quote = head.find('"');
  const std::string_view words = trim(head.substr(name_start, quote - name_start));
  const std::size_t closing = quote == head.npos ? quote : head.find_first_of("\"\n", quote + 1);
  if (closing != head.npos && head.substr(closing).starts_with("\"]") &&
      std::ranges::all_of(words, [](char letter) { return is_name_letter(letter) || letter == ' '; }))
    return with_value(words, text, quote + 1, "\"");
  if (!needs_quotes && std::ranges::count(kUsualNames, name) > 0) return with_value(name, text, value_start, "");
  return std::nullopt;
}

std::string tag_text(const Tag& tag) {
  // Readers disagree on a backslash before a quote, so a space keeps the two apart.
  std::string value;
  for (const char letter : printable(tag.value)) {
    if (letter == '"') value += value.ends_with('\\') ? " \\" : "\\";
    value += letter;
  }
  // In Shift JIS, GBK and Big5 that byte may be the second half of a letter.
  const bool ends_a_letter = value.size() > 1 && static_cast<unsigned char>(value[value.size() - 2]) >= 0x80;
  if (value.ends_with('\\') && !ends_a_letter) value += ' ';
  return fmt::format("[{} \"{}\"]\n", strict_name(tag.name), value);
}

}  // namespace damier::pdn
