#include "engine/proof/proof_lines.hpp"

#include <algorithm>
#include <utility>

namespace damier {
namespace {

constexpr std::size_t kMaxPliesOfDraw = 24;   // Of a draw that is in the tables from the start.
constexpr std::size_t kPliesOfVariation = 6;  // It then ends once no capture is left to make.
constexpr int kMinPliesOfSeriousDefence = 4;
constexpr std::uint64_t kNodesForAdvice = 600;
constexpr int kMaxKingStepsOnAdvice = 12;
// A part of a proof that the table has lost was cheap, or it would have been kept.
constexpr std::uint64_t kNodesToProveAgain = 5000;

bool is_in_tables(const Prover& prover, const Game& game) {
  return prover.tables().own_outcome(game.position()).has_value();
}

}  // namespace

Verdict verdict_of(Prover& prover, const Game& game) {
  const Colour mover = game.position().side;
  if (game.ending() || is_in_tables(prover, game))
    if (const std::optional<Result> result = result_by_tables(prover.tables(), game))
      return {outcome_for(mover, *result), outcome_for(mover, *result)};
  Verdict verdict;
  for (const Claim claim : all_claims(mover))
    if (prover.proof_length(game, claim)) verdict = verdict & Verdict::of(claim, mover);
  return verdict;
}

// By the tables, the best defence against a draw is the one that leaves the most wrong answers.
int ProofLines::length_in_tables(const Game& game, const RankedMove& ranked) const {
  if (claim_.at_least == Outcome::win) return ranked.worth.in_game.distance();
  if (game.position().side == claim_.prover) return ranked.move.is_jump() ? 0 : 1;
  const Game next = after(game, ranked.move);
  int wrong_answers = 0;
  for (const RankedMove& answer : rank_moves(prover_.tables(), next, legal_moves(next.position())))
    wrong_answers += answer.worth.in_game.outcome() == Outcome::loss ? 1 : 0;
  return ranked.worth.in_game.outcome() == Outcome::loss ? 0 : 1 + kMinPliesOfSeriousDefence * wrong_answers;
}

std::vector<ProofLines::Option> ProofLines::options_in(const Game& game) {
  const MoveList moves = legal_moves(game.position());
  const std::vector<RankedMove> ranked =
      is_in_tables(prover_, game) ? rank_moves(prover_.tables(), game, moves) : std::vector<RankedMove>();
  std::vector<Option> options;
  for (const Move move : moves) {
    const Game next = after(game, move);
    const Verdict verdict = verdict_of(prover_, next);
    const bool keeps = verdict.proves(claim_, next.position().side);
    const auto in_tables = std::ranges::find(ranked, move, &RankedMove::move);
    options.push_back({move, keeps, !keeps && !verdict.refutes(claim_, next.position().side),
                       in_tables != ranked.end() ? length_in_tables(game, *in_tables)
                                                 : prover_.proof_length(next, claim_).value_or(0)});
  }
  return options;
}

// A proof takes the way that was cheapest to prove, which may be long and odd. So the usual search is asked first, for
// as long as it makes progress.
std::optional<Move> ProofLines::advice_in(const Game& game) {
  const bool is_slow = game.king_steps() - start_.king_steps() >= kMaxKingStepsOnAdvice;
  if (is_slow || !repeated_positions(game).empty() || (claim_.at_least == Outcome::draw && is_in_tables(prover_, game)))
    return std::nullopt;
  const std::uint64_t hash = game.position().hash();
  if (!advice_.contains(hash) && !must_stop_()) advice_[hash] = prover_.ask_search(game, kNodesForAdvice, {}).best;
  return advice_.contains(hash) ? advice_[hash] : std::nullopt;
}

// If a winner's line has come back to one of its positions, drops the advice that led there, and says if there was any.
bool ProofLines::drop_circular_advice(const Game& game) {
  if (claim_.at_least != Outcome::win) return false;
  const std::span<const Position> line = game.positions().subspan(start_.moves().size());
  bool has_dropped = false;
  for (const Position& position : std::span(std::ranges::find(line, game.position()), line.end() - 1))
    has_dropped |= std::exchange(advice_[position.hash()], std::nullopt).has_value();
  return has_dropped;
}

// After the advice, the prover's shortest move or the defender's longest. A winner avoids a repetition, and so does
// the side that plays against a draw.
std::optional<Move> ProofLines::choose(const Game& game) {
  const bool is_prover = game.position().side == claim_.prover;
  std::vector<Option> options = options_in(game);
  const auto has_a_move = [&] { return !is_prover || std::ranges::any_of(options, &Option::keeps_claim); };
  if (!has_a_move() && prover_.prove(game, claim_, kNodesToProveAgain)) options = options_in(game);
  if (!has_a_move()) return std::nullopt;
  const Move advice = options.size() > 1 ? advice_in(game).value_or(Move{}) : Move{};
  const auto cost = [&](const Option& option) {
    const bool repeats = std::ranges::count(game.positions(), game.position().after(option.move)) > 0;
    return std::tuple(is_prover && !option.keeps_claim, repeats && is_prover == (claim_.at_least == Outcome::win),
                      option.move != advice, is_prover ? option.length : -option.length);
  };
  return std::ranges::min(options, {}, cost).move;
}

// A line has done its work when it reaches the tables or, if it begins in them, a smaller ending. A draw has also when
// a position comes again.
bool ProofLines::ends_line(const Game& game) const {
  const std::size_t plies = game.moves().size() - start_.moves().size();
  const bool is_draw = claim_.at_least == Outcome::draw;
  if (game.ending() || (is_draw && std::ranges::count(game.positions().last(plies + 1), game.position()) > 1))
    return true;
  if (must_capture(game.position())) return false;
  if (!is_in_tables(prover_, start_)) return is_in_tables(prover_, game);
  return game.position().occupied().count() < start_.position().occupied().count() ||
         (is_draw && plies >= kMaxPliesOfDraw);
}

ProofLines::MainLine ProofLines::main_line() {
  MainLine line;
  for (Game game = start_; !ends_line(game); game.play(line.plies.back().move)) {
    if (drop_circular_advice(game)) return main_line();
    const std::optional<Move> move = choose(game);
    if (!move) break;
    line.plies.push_back({*move});
    if (game.position().side != claim_.prover) continue;
    std::vector<Option> others = options_in(game);
    std::erase_if(others, [&](const Option& option) { return option.move.same_effect(*move); });
    for (const Option& other : others)
      if (other.is_open) line.open.push_back(after(game, other.move));
    line.plies.back().is_only_move = !others.empty() && std::ranges::none_of(others, [](const Option& other) {
      return other.keeps_claim || other.is_open;
    });
  }
  return line;
}

std::vector<Move> ProofLines::variation(Game game, Move defence) {
  std::vector<Move> moves;
  for (std::optional<Move> move = defence; move; move = choose(game)) {
    moves.push_back(*move);
    game.play(*move);
    const bool is_answered = game.position().side != claim_.prover && !must_capture(game.position());
    if (ends_line(game) || (is_answered && moves.size() >= kPliesOfVariation)) break;
  }
  return moves;
}

std::vector<SolutionPly> ProofLines::with_variations(std::vector<SolutionPly> line) {
  Game game = start_;
  for (std::size_t ply = 0; ply + 1 < line.size(); game.play(line[ply++].move)) {
    if (game.position().side == claim_.prover) continue;
    std::vector<Option> defences = options_in(game);
    std::ranges::stable_sort(defences, std::greater{}, &Option::length);
    const int min_length = std::max(defences.front().length * 3 / 4, kMinPliesOfSeriousDefence);
    for (const Option& defence : defences) {
      if (defence.length < min_length || defence.move.same_effect(line[ply].move)) continue;
      // The first answers are always wanted. Later, a defence that the line's own answer meets is no news.
      const Game next = after(game, defence.move);
      if (const Move answer = line[ply + 1].move;
          ply > 1 && legal_moves(next.position()).contains(answer) &&
          verdict_of(prover_, after(next, answer)).proves(claim_, game.position().side))
        continue;
      std::vector<Move> moves = variation(game, defence.move);
      const bool only_gives_away = moves.size() > 2 && !moves[0].is_jump() && moves[1].is_jump() && !moves[2].is_jump();
      if (moves.size() > 1 && (ply <= 1 || !only_gives_away)) line[ply].variations.push_back(std::move(moves));
    }
  }
  return line;
}

}  // namespace damier
