#include "engine/proof/main_line.hpp"

#include <algorithm>

#include "engine/endgames/table_play.hpp"

namespace damier {
namespace {

constexpr std::size_t kMaxPliesOfDraw = 24;   // Of a draw that is in the tables from the start.
constexpr std::size_t kPliesOfVariation = 6;  // It then ends once no capture is left to make.
constexpr int kMinPliesOfSeriousDefence = 4;
// A part of a proof that the table has lost was cheap, or it would have been kept.
constexpr std::uint64_t kNodesToProveAgain = 5000;

bool is_in_tables(const Prover& prover, const Game& game) {
  return prover.tables().own_outcome(game.position()).has_value();
}

struct Option {
  Move move;
  bool keeps_claim, is_open;
  int length;  // How long the game goes on, or how hard it is made. The prover wants the least.
};

// By the tables, the best defence against a draw is the one that leaves the fewest answers.
int length_in_tables(Prover& prover, const Game& game, Claim claim, const RankedMove& ranked) {
  if (claim.at_least == Outcome::win) return ranked.worth.in_game.distance();
  if (game.position().side == claim.prover) return ranked.move.is_jump() ? 0 : 1;
  const Game next = after(game, ranked.move);
  int wrong_answers = 0;
  for (const RankedMove& answer : rank_moves(prover.tables(), next, legal_moves(next.position())))
    wrong_answers += answer.worth.in_game.outcome() == Outcome::loss ? 1 : 0;
  return ranked.worth.in_game.outcome() == Outcome::loss ? 0 : 1 + kMinPliesOfSeriousDefence * wrong_answers;
}

std::vector<Option> options_in(Prover& prover, const Game& game, Claim claim) {
  const MoveList moves = legal_moves(game.position());
  const std::vector<RankedMove> ranked =
      is_in_tables(prover, game) ? rank_moves(prover.tables(), game, moves) : std::vector<RankedMove>();
  std::vector<Option> options;
  for (const Move move : moves) {
    const Game next = after(game, move);
    const Verdict verdict = verdict_of(prover, next);
    const bool keeps = verdict.proves(claim, next.position().side);
    const auto in_tables = std::ranges::find(ranked, move, &RankedMove::move);
    options.push_back({move, keeps, !keeps && !verdict.refutes(claim, next.position().side),
                       in_tables != ranked.end() ? length_in_tables(prover, game, claim, *in_tables)
                                                 : prover.proof_length(next, claim).value_or(0)});
  }
  return options;
}

// The prover's shortest move or the defender's longest, and of equals one that leads somewhere new.
std::optional<Move> best_of(std::span<const Option> options, const Game& game, Claim claim) {
  const bool is_prover = game.position().side == claim.prover;
  const auto cost = [&](const Option& option) {
    const bool repeats = std::ranges::count(game.positions(), game.position().after(option.move)) > 0;
    return std::tuple(is_prover && !option.keeps_claim, repeats && is_prover == (claim.at_least == Outcome::win),
                      is_prover ? option.length : -option.length);
  };
  const Option& best = *std::ranges::min_element(options, {}, cost);
  return !is_prover || best.keeps_claim ? std::optional(best.move) : std::nullopt;
}

struct Choice {
  std::optional<Move> move;
  std::vector<Option> options;
};

Choice choose(Prover& prover, const Game& game, Claim claim) {
  std::vector<Option> options = options_in(prover, game, claim);
  if (!best_of(options, game, claim) && prover.prove(game, claim, kNodesToProveAgain))
    options = options_in(prover, game, claim);
  return {best_of(options, game, claim), options};
}

// A line has done its work when it reaches the tables or, if it begins in them, a smaller ending.
bool ends_line(const Prover& prover, const Game& start, const Game& game, Claim claim) {
  const std::size_t plies = game.moves().size() - start.moves().size();
  if (game.ending()) return true;
  if (std::ranges::count(game.positions().last(plies + 1), game.position()) > 1) return true;
  if (must_capture(game.position())) return false;
  if (!is_in_tables(prover, start)) return is_in_tables(prover, game);
  return game.position().occupied().count() < start.position().occupied().count() ||
         (claim.at_least == Outcome::draw && plies >= kMaxPliesOfDraw);
}

bool keeps_claim(Prover& prover, const Game& game, Claim claim, Move move) {
  return legal_moves(game.position()).contains(move) &&
         verdict_of(prover, after(game, move)).proves(claim, opponent(game.position().side));
}

std::vector<Move> variation(Prover& prover, const Game& start, Game game, Claim claim, Move defence) {
  std::vector<Move> moves;
  for (std::optional<Move> move = defence; move; move = choose(prover, game, claim).move) {
    moves.push_back(*move);
    game.play(*move);
    const bool is_answered = game.position().side != claim.prover && !must_capture(game.position());
    if (ends_line(prover, start, game, claim) || (is_answered && moves.size() >= kPliesOfVariation)) break;
  }
  return moves;
}

}  // namespace

Game after(Game game, Move move) {
  game.play(move);
  return game;
}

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

MainLine main_line(Prover& prover, const Game& game, Claim claim) {
  MainLine line;
  for (Game ahead = game; !ends_line(prover, game, ahead, claim); ahead.play(line.plies.back().move)) {
    const auto [move, options] = choose(prover, ahead, claim);
    if (!move) break;
    line.plies.push_back({*move});
    if (ahead.position().side != claim.prover) continue;
    for (const Option& option : options)
      if (option.is_open) line.open.push_back(after(ahead, option.move));
    line.plies.back().is_only_move =
        options.size() > 1 && std::ranges::all_of(options, [&, chosen = *move](const Option& option) {
          return option.move.same_effect(chosen) || (!option.keeps_claim && !option.is_open);
        });
  }
  return line;
}

std::vector<SolutionPly> with_variations(Prover& prover, Game game, Claim claim, std::vector<SolutionPly> line) {
  const Game start = game;
  for (std::size_t ply = 0; ply + 1 < line.size(); game.play(line[ply++].move)) {
    if (game.position().side == claim.prover) continue;
    std::vector<Option> defences = options_in(prover, game, claim);
    std::ranges::stable_sort(defences, std::greater{}, &Option::length);
    const int min_length = std::max(defences.front().length * 3 / 4, kMinPliesOfSeriousDefence);
    for (const Option& defence : defences) {
      if (defence.length < min_length || defence.move.same_effect(line[ply].move)) continue;
      // The first answers are always wanted. Later, a defence that the line's own answer meets is no news.
      if (ply > 1 && keeps_claim(prover, after(game, defence.move), claim, line[ply + 1].move)) continue;
      if (std::vector<Move> moves = variation(prover, start, game, claim, defence.move); moves.size() > 1)
        line[ply].variations.push_back(std::move(moves));
    }
  }
  return line;
}

}  // namespace damier
