#include "protocol/web/solution_view.hpp"

#include "engine/analysis/solution_text.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "engine/support/text.hpp"
#include "protocol/web/comments.hpp"

namespace damier::web {
namespace {

std::optional<Result> result_of(Verdict verdict, Colour mover) {
  const std::optional<Outcome> outcome = verdict.exact();
  if (!outcome) return std::nullopt;
  return outcome == Outcome::draw ? Result::draw : win_for(outcome == Outcome::win ? mover : opponent(mover));
}

// The summary has only what is proved. Its opinion would be a score for the mover, where the board's are for Black.
std::string solution_pdn(Solution solution, const Position& position) {
  solution.best.reset();
  pdn::Record record{.start = position, .line = analysis::solution_line(solution, position.side)};
  record.set_result(result_of(solution.verdict, position.side));
  return pdn::to_pdn(record);
}

void add_moves(GameTree& tree, NodeId at, const GameTree& solution, NodeId from) {
  for (const NodeId child : solution[from].children) {
    const NodeId played = tree.play(at, solution[child].step.move);
    if (solution[child].notes.is_only_move()) tree.notes(played).mark_as_only_move();
    add_moves(tree, played, solution, child);
  }
}

}  // namespace

Json solution_view(const Solution& solution, const Position& position, const WdlModel& wdl) {
  const Verdict verdict = solution.verdict;
  Json opinion;
  if (!verdict.exact() && solution.best)
    opinion = {{"move", move_view(*solution.best)}, {"score", score_view(solution.score, position, wdl)}};
  return {{"verdict", analysis::verdict_in_words(verdict, position.side)},
          {"result", pdn::result_text(result_of(verdict, position.side))},
          {"atLeast", outcome_name(verdict.at_least)},
          {"atMost", outcome_name(verdict.at_most)},
          {"keeping", verdict.at_least == Outcome::loss ? Json::array() : moves_view(solution.keeping_moves())},
          {"open", moves_view(solution.open_moves())},
          {"pdn", solution.line.empty() ? "" : solution_pdn(solution, position)},
          {"opinion", opinion},
          {"nodes", solution.nodes}};
}

void add_solution(Cursor& cursor, const GameTree& solution) {
  GameTree& tree = cursor.tree;
  const std::optional<NodeId> first = solution.next(NodeId::root);
  if (!first || solution.header().start != tree.position_after(cursor.at))
    throw Error("that is no solution of this position");
  const std::optional<Result> result = tree.header().result();
  const bool is_the_answer = cursor.at == NodeId::root && tree.end() == NodeId::root && result &&
                             result == solution.header().result() && !tree.is_in_play();

  const std::string words = parts_of(tree[cursor.at].notes.comments).words;
  const std::string summary = join(split_words(parts_of(solution[NodeId::root].notes.comments).words), " ");
  if (join(split_words(words), " ").find(summary) == std::string::npos)
    tree.notes(cursor.at).set_comment(words + " " + summary);
  add_moves(tree, cursor.at, solution, NodeId::root);
  if (is_the_answer) tree.end_main_line_at(tree.nearest_to(solution, solution.end()));
  cursor.at = tree.play(cursor.at, solution[*first].step.move);
}

}  // namespace damier::web
