#include "training/studies/rook/players.hpp"

#include <algorithm>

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

// Breadth first: White wins as soon as one move does, and Black loses when the last move has been found to lose.
MateTable::MateTable() : plies_(kPositionCount, kNever) {
  std::vector<std::uint8_t> escapes(kPositionCount);
  std::vector<Position> decided;
  for (const Position& position : legal_positions(false)) {
    escapes[position.index()] = static_cast<std::uint8_t>(legal_moves(position).size());
    if (!is_mate(position)) continue;
    plies_[position.index()] = 0;
    decided.push_back(position);
  }
  for (std::size_t next = 0; next < decided.size(); ++next) {
    const Position position = decided[next];
    for (const Position& earlier : earlier_positions(position)) {
      if (plies(earlier) != kNever || (!earlier.white_to_move && --escapes[earlier.index()] > 0)) continue;
      plies_[earlier.index()] = static_cast<std::uint8_t>(plies(position) + 1);
      decided.push_back(earlier);
    }
  }
}

int MateTable::plies(const Position& position) const {
  return position.rook == kTaken ? kNever : plies_[position.index()];
}

std::optional<int> MateTable::moves_to_mate(const Position& position) const {
  return plies(position) == kNever ? std::nullopt : std::optional((plies(position) + 1) / 2);
}

Position MateTable::best_move(const Position& position) const {
  const int sign = position.white_to_move ? 1 : -1;
  return std::ranges::min(legal_moves(position), {}, [&](const Position& next) { return sign * plies(next); });
}

int evaluate(const Position& position) {
  constexpr int kMate = -500, kCheck = -250, kDraw = 500;
  if (position.rook == kTaken) return kDraw;
  const Position for_black = position.white_to_move ? position.with_other_to_move() : position;
  const auto free_squares = static_cast<int>(legal_moves(for_black).size());
  if (black_in_check(position)) return free_squares == 0 ? kMate : kCheck + free_squares;
  // A king that cannot step is stalemated only if it is its turn.
  return free_squares == 0 && !position.white_to_move ? kDraw : free_squares;
}

Playout play_out(const MateTable& table, const Position& start, Player white, Player black, int depth, Random random) {
  for (std::vector positions{start};;) {
    if (const std::optional<Ending> ending = ending_of(positions)) return {std::move(positions), *ending};
    const Position position = positions.back();
    positions.push_back(move_of(position.white_to_move ? white : black, table, position, depth, random));
  }
}

}  // namespace damier::studies::rook
