#include "training/games/openings_file.hpp"

#include <algorithm>
#include <utility>

#include "engine/notation/pdn/reader.hpp"
#include "engine/storage/text_file.hpp"
#include "training/games/openings.hpp"

namespace damier {
namespace {

using pdn::Token;

Game opening_of(const pdn::Record& record, std::optional<std::size_t> max_plies) {
  if (record.has_unknown_turn()) throw Error("the side to move is unknown");
  return playable(record.game(), max_plies);
}

OpeningList read_games(const std::string& name, std::string_view text, std::optional<std::size_t> max_plies) {
  OpeningList openings;
  pdn::Reader reader(name, pdn::Scanner::source_of(text));
  bool has_tags = false;
  while (const auto entry = reader.next()) {
    if (!entry->errors.empty()) throw Error(entry->errors.front());
    has_tags |= std::ranges::any_of(entry->record.tags,
                                    [](const pdn::Tag& tag) { return tag.name != "Result" && tag.name != "FEN"; });
    naming_file(path_from(fmt::format("{}: game {}", name, entry->number)),
                [&] { openings.push_back(opening_of(entry->record, max_plies)); });
  }
  // Between games with tags, such a line is a heading.
  if (const auto line = reader.skipped_play(); line && !has_tags)
    throw Error("{}:{}: the line holds moves, but is no PDN game; if it is a comment, start it with #", name, *line);
  return openings;
}

// Printed lists count their openings, as "12) 9-13 21-17", "12. 9-13 21-17" or "012 9-13 21-17".
std::string_view without_counter(std::string_view line) {
  const std::size_t digits = line.find_first_not_of("0123456789");
  if (digits == 0 || digits == line.npos || line.find_first_of(".) \t") != digits) return line;
  const std::string_view rest = trim(line.substr(digits + 1));
  return !rest.empty() && (is_digit(rest.front()) || (is_letter(rest.front()) && rest.front() != 'x')) ? rest : line;
}

// The moves of a line, and its position as a FEN tag, are PDN once these have gone: a counter, a spreadsheet's quotes
// around the line, and a # comment.
std::string take_line_as_pdn(std::string_view& text) {
  if (text.empty()) return "";
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  line = without_counter(trim(unquoted(trim(line))));
  if (line.find('{') == line.npos) line = line.substr(0, line.find('#'));
  return std::string(line) + '\n';
}

// The tokens of the next line, less its comments and the words of UCI's position command.
std::vector<Token> take_opening(pdn::Scanner& scanner) {
  using enum Token::Kind;
  std::vector<Token> tokens;
  do {
    Token token = scanner.take();
    if (tokens.empty() && token.kind == word && token.text == "startpos")
      token = {.kind = tag, .text = "FEN", .value = "startpos", .line = token.line};
    if (token.kind == tag && !tokens.empty()) throw Error("a position or a tag stands inside an opening");
    const bool is_keyword = token.kind == word && token.text == "moves" && tokens.size() == 1 && tokens[0].kind == tag;
    if (is_keyword || token.kind == comment || token.kind == remark) continue;
    if (!tokens.empty() && tokens.back().kind == result) throw Error("{} follows a result", in_quotes(token.text));
    if (tokens.size() == pdn::kMaxGameTokens) throw Error("longer than the limit of {} items", pdn::kMaxGameTokens);
    tokens.push_back(std::move(token));
  } while (scanner.peek().kind != end && scanner.peek().line_ends_before == 0);
  return tokens;
}

OpeningList read_lines(const std::string& name, std::string_view text, std::optional<std::size_t> max_plies) {
  if (text.starts_with('[') || text.find("\n[") != text.npos)
    throw Error("{}: it has tags, and the name of a PDN file must end in .pdn", name);
  OpeningList openings;
  pdn::Scanner scanner([&text] { return take_line_as_pdn(text); });
  bool last_had_result = true;
  while (scanner.peek().kind != Token::Kind::end) {
    const std::size_t line = scanner.peek().line;
    try {
      std::vector<Token> tokens = take_opening(scanner);
      if (tokens.empty()) continue;
      const bool has_result = tokens.back().kind == Token::Kind::result;
      if (!std::exchange(last_had_result, has_result) && has_result)
        throw Error("a game seems to run on over lines, as in PDN; the name of a PDN file must end in .pdn");
      if (has_result) tokens.pop_back();
      const pdn::Replayed replayed = pdn::replay(tokens);
      if (!replayed.faults.empty())
        throw Error("{} (each line is an opening or a # comment, unless the file's name ends in .pdn)",
                    replayed.faults.front().message);
      if (replayed.record.tags.empty() && replayed.record.line.plies.empty()) throw Error("the line holds no opening");
      openings.push_back(opening_of(replayed.record, max_plies));
    } catch (const Error& error) {
      throw Error("{}:{}: {}", name, line, error.what());
    }
  }
  return openings;
}

}  // namespace

Game playable(Game opening, std::optional<std::size_t> max_plies) {
  while (max_plies && opening.moves().size() > *max_plies) opening.undo();
  if (opening.ending()) throw Error("the game is already over");
  return opening;
}

OpeningList read_openings_file(const std::string& name, std::optional<std::size_t> max_plies) {
  const std::string text = read_text_file(path_from(name), kMaxOpeningsBytes);
  OpeningList openings =
      lower_case(name).ends_with(".pdn") ? read_games(name, text, max_plies) : read_lines(name, text, max_plies);
  if (openings.empty()) throw Error("{}: it holds no opening", name);
  return openings;
}

}  // namespace damier
