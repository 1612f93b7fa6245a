#include "engine/rules/legal_moves.hpp"

#include <cassert>

namespace damier {
namespace {

// For each square and direction, the square jumped over and the one landed on; empty past the edge.
struct Hop {
  Squares over, onto;
};
constexpr auto kHops = [] {
  std::array<std::array<Hop, kDirections.size()>, kSquareCount> hops{};
  for (const Square square : kAllSquares)
    for (const Direction direction : kDirections) {
      const Squares over = Squares(square).shifted(direction);
      hops[index(square)][index(direction)] = {over, over.shifted(direction)};
    }
  return hops;
}();

// What stays the same all along one piece's jump. It may go kWays directions, from `first_way` on. A man stays a man
// until its move is over, so crowning ends the jump.
template <int kWays>
struct Jumper {
  Squares targets;
  Squares landings;  // The square that the piece left is among them: a king may come back to it.
  int first_way;

  // A bit for each of its ways.
  [[nodiscard, gnu::always_inline]] unsigned open_ways(Move so_far) const {
    const Hop* const hops = &kHops[index(so_far.to())][first_way];
    const Squares left = targets - so_far.captured();
    unsigned open = 0;
    for (int way = 0; way < kWays; ++way)
      open |= (unsigned{(hops[way].over & left).any()} & unsigned{(hops[way].onto & landings).any()}) << way;
    return open;
  }

  [[nodiscard, gnu::always_inline]] Move with_first_of(unsigned ways, Move so_far) const {
    const int way = first_way + std::countr_zero(ways);
    const Hop hop = kHops[index(so_far.to())][way];
    return so_far.with_hop(static_cast<Direction>(way), hop.over, hop.onto.first());
  }

  // A jump is played to its end.
  [[gnu::always_inline]] void extend(MoveList& moves, Move so_far) const {
    for (unsigned open = 0; (open = open_ways(so_far)) != 0;) {
      for (; (open & (open - 1)) != 0; open &= open - 1) fork(*this, moves, with_first_of(open, so_far));
      so_far = with_first_of(open, so_far);
    }
    moves.push_back(so_far);
  }

  [[gnu::noinline]] static void fork(Jumper jumper, MoveList& moves, Move so_far) { jumper.extend(moves, so_far); }
};

template <Direction kDirection>
void add_steps_going(MoveList& moves, const Position& position) {
  for (const Square from : steppers(position, kDirection))
    moves.push_back(Move::step(from, neighbour(from, kDirection)));
}

}  // namespace

std::vector<Square> Move::path() const {
  if (!is_jump()) return {from(), to()};
  std::vector<Square> squares{from()};
  for (int hop = captured().count() - 1; hop >= 0; --hop) {
    const auto direction = static_cast<Direction>(hops() >> 2 * hop & 3);
    squares.push_back(neighbour(neighbour(squares.back(), direction), direction));
  }
  return squares;
}

std::vector<Square> Move::jumped() const {
  const std::vector<Square> stops = path();
  std::vector<Square> squares;
  for (int hop = 0; hop < captured().count(); ++hop) {
    const Square from = stops[hop], to = stops[hop + 1];
    squares.push_back(square_at((row(from) + row(to)) / 2 * 4 + (column(from) + column(to)) / 4));
  }
  return squares;
}

void add_jumps(MoveList& moves, const Position& position, Squares jumping) {
  assert(jumping == jumpers(position));
  const int forwards = index(position.side == Colour::black ? Direction::down_left : Direction::up_left);
  for (const Square from : jumping) {
    const Squares landings = position.vacant() | Squares(from);
    if (position.kings.has(from))
      Jumper<4>{position.other, landings, 0}.extend(moves, Move::standing_on(from));
    else
      Jumper<2>{position.other, landings, forwards}.extend(moves, Move::standing_on(from));
  }
}

void add_steps(MoveList& moves, const Position& position) {
  add_steps_going<Direction::down_left>(moves, position);
  add_steps_going<Direction::down_right>(moves, position);
  add_steps_going<Direction::up_left>(moves, position);
  add_steps_going<Direction::up_right>(moves, position);
}

std::uint64_t perft(const Position& position, int depth) {
  assert(depth >= 0);
  if (depth == 0) return 1;
  const MoveList moves = legal_moves(position);
  if (depth == 1) return moves.size();
  std::uint64_t lines = 0;
  for (const Move move : moves) lines += perft(position.after(move), depth - 1);
  return lines;
}

}  // namespace damier
