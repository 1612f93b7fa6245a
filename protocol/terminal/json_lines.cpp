#include "protocol/terminal/json_lines.hpp"

#include "engine/analysis/solution_text.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"

namespace damier {
namespace {

std::string json_word(std::string_view word) { return fmt::format("\"{}\"", word); }

std::string json_list(std::span<const Move> moves) {
  std::vector<std::string> texts;
  for (const Move move : moves) texts.push_back(json_word(to_text(move)));
  return fmt::format("[{}]", join(texts, ","));
}

// As UCI gives a score: for the side to move in the position.
std::string json_score(Score score, bool is_known, const Position& position, const WdlModel& wdl) {
  const Chances chances = wdl.chances(score, position, is_known);
  const std::string number = counts_plies(score) ? fmt::format(R"("cp":null,"mate":{})", moves_to_end(score))
                                                 : fmt::format(R"("cp":{},"mate":null)", score);
  return fmt::format(R"({},"wdl":[{},{},{}])", number, chances.win, chances.draw, chances.loss);
}

std::string json_ply(Move move, const analysis::MoveAnalysis& analysed) {
  const auto scored = [&](Score score, bool is_known) {
    return json_score(score, is_known, analysed.position, analysed.wdl);
  };
  std::vector<std::string> better;
  for (const SearchInfo& other : analysed.alternatives)
    better.push_back(
        fmt::format(R"({{{},"line":{}}})", scored(other.score, other.is_from_tables), json_list(other.line)));
  return fmt::format(R"({{"fen":"{}","move":"{}","grade":{},{},"better":[{}]}})", to_fen(analysed.position),
                     to_text(move), analysed.had_choice ? json_word(name_of(analysed.grade())) : "null",
                     scored(analysed.score, analysed.is_known_draw), join(better, ","));
}

std::string json_best_line(const Position& position, const analysis::BestLine& best) {
  return fmt::format(R"({{"fen":"{}",{},"line":{}}})", to_fen(position),
                     json_score(best.score, best.is_known_draw, position, best.wdl), json_list(best.line));
}

}  // namespace

std::string json_line(const std::optional<Game>& game, const Solution& solution, std::optional<Result> stated) {
  const std::optional<Outcome> result = solution.verdict.exact();
  const analysis::SolutionLists lists = analysis::lists_of(solution);
  return fmt::format(
      R"({{"fen":{},"result":"{}","at_least":"{}","at_most":"{}","stated":{},"moves":{},"open_moves":{},"line":{},)"
      R"("only_moves":[{}],"nodes":{}}})"
      "\n",
      game ? json_word(to_fen(game->position())) : "null", result ? outcome_name(*result) : "unknown",
      outcome_name(solution.verdict.at_least), outcome_name(solution.verdict.at_most),
      game && stated ? json_word(outcome_name(outcome_for(game->position().side, *stated))) : "null",
      json_list(lists.moves), json_list(lists.open_moves), json_list(lists.line), join(lists.only_moves, ","),
      solution.nodes);
}

std::string json_line(const pdn::Entry& game, const Findings& findings) {
  const auto& [review, best_line] = findings;
  std::vector<std::string> plies;
  for (std::size_t ply = 0; review && ply < review->moves.size(); ++ply)
    plies.push_back(json_ply(game.record.line.plies[ply].move, review->moves[ply]));
  const bool is_complete = (review || best_line) && game.errors.empty() && !game.record.has_unknown_turn();
  return fmt::format(R"({{"game":{},"complete":{},"moves":[{}],"losing_ply":{},"problem":{}}})"
                     "\n",
                     game.number, is_complete, join(plies, ","),
                     review && review->losing_ply ? fmt::format("{}", *review->losing_ply) : "null",
                     best_line ? json_best_line(game.record.start, *best_line) : "null");
}

}  // namespace damier
