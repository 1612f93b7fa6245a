#include "engine/analysis/solution_text.hpp"

#include "engine/analysis/annotation.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/text.hpp"

namespace damier::analysis {
namespace {

constexpr int kOnlyMoveGlyph = 7;

bool is_set_up(const pdn::Record& record) { return record.start != Position::start(); }

// "9-13, 9-14 and 10-15"
std::string in_a_sentence(std::span<const Move> moves) {
  if (moves.size() == 1) return to_text(moves.front());
  const std::string others = to_text(moves.first(moves.size() - 1));
  return fmt::format("{} and {}", join(split_words(others), ", "), to_text(moves.back()));
}

std::string first_moves_text(const Solution& solution) {
  const std::vector<Move> keeping = solution.keeping_moves(), open = solution.open_moves();
  if (solution.verdict.at_least == Outcome::loss || keeping.empty()) return "";
  const std::string_view verb = solution.verdict.at_least == Outcome::win ? "win" : "hold";
  const std::string proved = fmt::format("{} {}{}", in_a_sentence(keeping), verb, keeping.size() == 1 ? "s" : "");
  if (open.empty()) return fmt::format(" {}{}.", keeping.size() < solution.moves.size() ? "Only " : "", proved);
  return fmt::format(" {}. Not settled: {}.", proved, in_a_sentence(open));
}

}  // namespace

Game problem_of(const pdn::Record& record) { return is_set_up(record) ? Game(record.start) : record.game(); }

Agreement agreement_of(Verdict verdict, Colour mover, Result stated) {
  if (!verdict.allows(outcome_for(mover, stated))) return Agreement::contradicts;
  return verdict.exact() ? Agreement::meets : Agreement::open;
}

std::optional<Move> refuted_answer(const pdn::Record& record, const Solution& solution) {
  if (!is_set_up(record) || record.line.plies.empty()) return std::nullopt;
  for (const auto& [move, verdict] : solution.moves)
    if (move == record.line.plies.front().move && verdict.at_most < solution.verdict.at_least) return move;
  return std::nullopt;
}

std::string verdict_in_words(Verdict verdict, Colour mover) {
  if (verdict.exact() == Outcome::draw) return "A draw";
  const std::optional<Claim> claim = verdict.best_claim(mover);
  if (!claim) return "No proof";
  return fmt::format("{} {}", colour_name(claim->prover), verdict.exact() ? "wins" : "has at least a draw");
}

std::string solution_summary(const Solution& solution, Colour mover) {
  std::string text = fmt::format("{}.{}", verdict_in_words(solution.verdict, mover), first_moves_text(solution));
  if (!solution.verdict.exact() && solution.best)
    text +=
        fmt::format(" The search prefers {}, and scores it {}.", to_text(*solution.best), score_text(solution.score));
  return text;
}

std::string solution_line_text(const Solution& solution) {
  std::vector<std::string> words;
  for (const SolutionPly& ply : solution.line) {
    words.push_back(to_text(ply.move) + (ply.is_only_move ? "*" : ""));
    for (const std::vector<Move>& variation : ply.variations) words.push_back(fmt::format("({})", to_text(variation)));
  }
  return join(words, " ");
}

SolutionLists lists_of(const Solution& solution) {
  if (!solution.verdict.exact()) return {};
  SolutionLists lists{solution.keeping_moves(), solution.open_moves()};
  for (const SolutionPly& ply : solution.line) {
    if (ply.is_only_move) lists.only_moves.push_back(lists.line.size());
    lists.line.push_back(ply.move);
  }
  return lists;
}

pdn::Line solution_line(const Solution& solution, Colour mover) {
  pdn::Line line{.preface = {solution_summary(solution, mover)}};
  for (const SolutionPly& ply : solution.line) {
    pdn::Ply& written = line.plies.emplace_back(pdn::Ply{.move = ply.move});
    if (ply.is_only_move) written.glyphs.push_back(kOnlyMoveGlyph);
    for (const std::vector<Move>& variation : ply.variations) written.variations.push_back(pdn::line_of(variation));
  }
  return line;
}

pdn::Record with_proof(pdn::Record record, const Solution& solution) {
  pdn::Line proof = solution_line(solution, problem_of(record).position().side);
  std::vector<pdn::Ply>& plies = record.line.plies;
  if (!is_set_up(record) || plies.empty()) {
    record.line.add_comment(proof.preface.front());
    plies.insert(plies.end(), proof.plies.begin(), proof.plies.end());
  } else if (proof.plies.empty()) {
    record.line.preface.push_back(proof.preface.front());
  } else {
    plies.front().variations.push_back(std::move(proof));
  }
  return record;
}

}  // namespace damier::analysis
