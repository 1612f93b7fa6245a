#include "training/studies/rook/playout.hpp"

#include <algorithm>

#include "engine/search/plain/plain_search.hpp"
#include "training/studies/rook/heuristic.hpp"

namespace damier::studies::rook {
namespace {

// The search plays the first of equal moves, so shuffling those at the root makes it play any.
struct ShuffledRoot : RookEnding {
  Moves root_moves;

  [[nodiscard]] Moves moves(const State& state) const { return state.ply == 0 ? root_moves : RookEnding::moves(state); }
};

Position move_of(Player player, const MateTable& table, const Position& position, int depth, Random& random) {
  if (player == Player::perfect) return table.best_move(position);
  ShuffledRoot game{{player == Player::quick}, legal_moves(position)};
  if (player == Player::random) return random.pick(game.root_moves);
  if (player != Player::paper) random.shuffle(game.root_moves);
  return plain::alpha_beta(game, {position}, depth).best.value();
}

std::optional<Ending> ending_of(const std::vector<Position>& positions) {
  const Position& last = positions.back();
  if (last.rook == kTaken) return Ending::rook_taken;
  if (legal_moves(last).empty()) return black_in_check(last) ? Ending::mate : Ending::stalemate;
  if (std::ranges::count(positions, last) == 3) return Ending::repetition;
  if (positions.size() > 100) return Ending::fifty_moves;
  return std::nullopt;
}

}  // namespace

Playout play_out(const MateTable& table, const Position& start, Player white, Player black, int depth, Random random) {
  for (std::vector positions{start};;) {
    if (const std::optional<Ending> ending = ending_of(positions)) return {std::move(positions), *ending};
    const Position position = positions.back();
    positions.push_back(move_of(position.white_to_move ? white : black, table, position, depth, random));
  }
}

}  // namespace damier::studies::rook
