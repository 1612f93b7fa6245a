#include "protocol/web/referee.hpp"

#include <algorithm>

#include "engine/analysis/review.hpp"
#include "engine/analysis/solution_text.hpp"

namespace damier::web {
namespace {

constexpr std::uint64_t kLongerLook = 4, kSearchNodesForOne = 2;
// Chances in thousandths. The search fails a move only if it takes the goal from likely to hopeless.
constexpr int kHopeless = 150, kLikely = 700, kAlmostCertain = 970;

Game before_last_move(Game game) {
  game.undo();
  return game;
}

bool settles(Verdict verdict, Claim claim, Colour mover) {
  return verdict.proves(claim, mover) || verdict.refutes(claim, mover);
}

Verdict verdict_on(const Solution& solution, Move move) {
  const auto found = std::ranges::find(solution.moves, move, &SolvedMove::move);
  return found == solution.moves.end() ? Verdict{} : found->verdict;
}

// Whether the player has shown the goal, if it still holds after the last move. The result alone cannot tell, as it
// may be known from the start. A win is shown once captures have left the player ahead, and a draw once they have left
// the player no worse than level, or when it has been held for long enough.
bool has_shown(const Game& game, Claim claim) {
  if (game.ending()) return true;
  const Position& position = game.position();
  if (must_capture(position)) return false;
  if (claim.at_least == Outcome::draw && game.moves().size() + 1 >= 2 * kMovesToHold) return true;
  const int lead = position.other.count() - position.own.count();
  return position.occupied().count() < game.start().occupied().count() && lead >= sign(claim.at_least);
}

}  // namespace

// A solution spends all its nodes on the moves beside its line, so they are given a few at a time.
Solution Referee::prove(const Game& game, std::uint64_t max_nodes,
                        const std::function<bool(const Solution&)>& is_enough) {
  engine_.set_game(game);
  for (std::uint64_t nodes = 1 + max_nodes / 16;; nodes *= 4)
    if (Solution solution = engine_.solve({.nodes = nodes}); nodes >= max_nodes || is_enough(solution)) return solution;
}

Solution Referee::settle(const Game& game, Claim claim) {
  return prove(game, nodes_, [&](const Solution& it) { return settles(it.verdict, claim, game.position().side); });
}

Referee::Opinion Referee::ask_search(const Game& game, Claim claim, std::uint64_t nodes) {
  const Position& position = game.position();
  const MoveList moves = legal_moves(position);
  engine_.new_game();
  engine_.set_game(game);
  const SearchInfo found =
      analysis::scored_lines(engine_, {moves.begin(), moves.end()}, {.nodes = kSearchNodesForOne * nodes}, {}).front();
  const Chances chances = engine_.wdl().chances(position.side == claim.prover ? found.score : -found.score, position);
  return {found.line.front(), chances.win + (claim.at_least == Outcome::draw ? chances.draw : 0)};
}

PosedProblem Referee::pose(const Position& start, std::optional<Result> stated) {
  const Game game(start);
  const Solution solution = prove(game, stated ? nodes_ : kLongerLook * nodes_,
                                  [](const Solution& it) { return it.verdict.exact().has_value(); });
  const bool refutes_stated =
      stated && analysis::agreement_of(solution.verdict, start.side, *stated) == analysis::Agreement::contradicts;
  const std::optional<Outcome> outcome =
      stated && !refutes_stated ? outcome_for(start.side, *stated) : solution.verdict.exact();
  if (outcome != Outcome::loss) return {{start.side, outcome}, refutes_stated};

  PosedProblem posed{{opponent(start.side), Outcome::win}, refutes_stated};
  if (!game.ending())
    posed.defence = solution.verdict.exact() && !solution.line.empty() ? solution.line.front().move
                                                                       : ask_search(game, {}, nodes_).best;
  return posed;
}

// For a task without a goal: no move may give up a win that can be seen, or lose.
Outcome Referee::goal_in(const Game& game) {
  const Claim win{game.position().side, Outcome::win};
  const Verdict verdict = settle(game, win).verdict;
  if (settles(verdict, win, win.prover)) return verdict.proves(win, win.prover) ? Outcome::win : Outcome::draw;
  return ask_search(game, win, nodes_).chance >= kAlmostCertain ? Outcome::win : Outcome::draw;
}

// A move that was let through without a proof may have left the player no right one.
Ruling Referee::refusal_by_proof(Game game, Claim claim) {
  Ruling ruling{Ruling::Kind::fails, Basis::proof, claim.at_least, 1};
  for (game.undo(); game.moves().size() >= 2 && settle(game, claim).verdict.refutes(claim, claim.prover);) {
    game = before_last_move(before_last_move(game));
    ruling.plies_back += 2;
  }
  return ruling;
}

// As far as the move keeps the claim. Where it does, the basis says how surely.
Ruling Referee::weigh(const Game& game, Claim claim, bool is_trusted, bool may_solve) {
  const Colour defender = game.position().side;
  const Solution solution = settle(game, claim);
  if (solution.verdict.refutes(claim, defender)) return refusal_by_proof(game, claim);
  Ruling keeps{.basis = Basis::proof, .goal = claim.at_least};
  if (solution.verdict.proves(claim, defender)) {
    // Against a win the proof has the longest defence. Against a draw it would only hold, where the search presses.
    if (claim.at_least == Outcome::win && !solution.line.empty()) keeps.defence = solution.line.front().move;
    if (!keeps.defence && !game.ending()) keeps.defence = ask_search(game, claim, nodes_).best;
    return keeps;
  }

  Opinion opinion = ask_search(game, claim, nodes_);
  if (opinion.chance <= kHopeless || may_solve) {
    // The solver works hardest for the side to move, so a sacrifice is best proved from the position before it.
    const Game before = before_last_move(game);
    const Move move = game.moves().back();
    const Solution earlier = prove(before, kLongerLook * nodes_, [&](const Solution& it) {
      return settles(verdict_on(it, move), claim, claim.prover);
    });
    if (verdict_on(earlier, move).refutes(claim, claim.prover)) return refusal_by_proof(game, claim);
    opinion = ask_search(game, claim, kLongerLook * nodes_);
    keeps.defence = opinion.best;
    if (verdict_on(earlier, move).proves(claim, claim.prover)) return keeps;
    const auto had_better = [&] {
      if (earlier.verdict.proves(claim, claim.prover)) return true;
      const Opinion of_before = ask_search(before, claim, kLongerLook * nodes_);
      return of_before.chance >= kLikely && !of_before.best.same_effect(move);
    };
    if (opinion.chance <= kHopeless && !is_trusted && had_better())
      return {Ruling::Kind::fails, Basis::search, claim.at_least, 1};
  }
  keeps.basis = opinion.chance >= kAlmostCertain ? Basis::search : Basis::none;
  keeps.defence = opinion.best;
  return keeps;
}

Ruling Referee::judge(const Game& game, const Task& task, bool is_trusted) {
  if (game.moves().empty() || game.position().side == task.player) throw Error("the last move is not the player's");
  const Claim claim{task.player, task.goal ? *task.goal : goal_in(before_last_move(game))};
  const bool is_for_the_goal = claim.at_least == task.goal.value_or(Outcome::win);
  const bool may_solve = is_for_the_goal && has_shown(game, claim);
  Ruling ruling = weigh(game, claim, is_trusted, may_solve);
  if (ruling.kind == Ruling::Kind::fails) return ruling;
  if (may_solve && ruling.basis != Basis::none) return {Ruling::Kind::solves, ruling.basis, claim.at_least};

  Game next = game;
  if (ruling.defence) next.play(*ruling.defence);
  if (const std::optional<Ending> ending = next.ending();
      ending && is_for_the_goal && claim.is_met_by(outcome_for(task.player, ending->result), task.player))
    return {Ruling::Kind::solves, Basis::proof, claim.at_least, 0, ruling.defence};
  return ruling;
}

}  // namespace damier::web
