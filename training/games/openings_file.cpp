#include "training/games/openings.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/notation/pdn/reader.hpp"
#include "engine/notation/pdn/shapes.hpp"
#include "engine/storage/text_file.hpp"

namespace damier {
namespace {

using pdn::Token;

struct BallotSet {
  std::string_view name;
  std::vector<Game> (*make)();
};
constexpr std::array<BallotSet, 4> kBallotSets{{{"3move", three_move_ballots},
                                                {"2move", two_move_ballots},
                                                {"11man", eleven_man_ballots},
                                                {"11man-acf", acf_eleven_man_ballots}}};

Game playable(Game opening, std::optional<std::size_t> max_plies) {
  while (max_plies && opening.moves().size() > *max_plies) opening.undo();
  if (opening.ending()) throw Error("the game is already over");
  return opening;
}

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

// The moves of a line, and its position as a FEN tag, are PDN once these have gone: a counter, a spreadsheet's quotes
// around the line, and a # comment.
std::string take_line_as_pdn(std::string_view& text) {
  if (text.empty()) return "";
  std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  line = unquoted(trim(line));
  line = trim(line.find('{') == line.npos ? line.substr(0, line.find('#')) : line);
  // The first square of a move such as "9 - 13" is no counter.
  if (const std::size_t counter = pdn::counter_length(line);
      counter < line.size() && pdn::shape_of(line).kind != Token::Kind::move)
    line.remove_prefix(counter);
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

bool names_ballots(std::string_view name) { return std::ranges::count(kBallotSets, name, &BallotSet::name) > 0; }

OpeningList load_opening_list(const std::string& name, std::optional<std::size_t> max_plies) {
  if (const auto* const set = std::ranges::find(kBallotSets, name, &BallotSet::name); set != kBallotSets.end()) {
    OpeningList ballots;
    for (Game& ballot : set->make()) ballots.push_back(playable(std::move(ballot), max_plies));
    return ballots;
  }
  const std::string text = read_text_file(path_from(name), kMaxOpeningsBytes);
  OpeningList openings =
      lower_case(name).ends_with(".pdn") ? read_games(name, text, max_plies) : read_lines(name, text, max_plies);
  if (openings.empty()) throw Error("{}: it holds no opening", name);
  return openings;
}

}  // namespace damier
