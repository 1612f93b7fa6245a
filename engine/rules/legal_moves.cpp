#include "engine/rules/legal_moves.hpp"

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

// What stays the same all along one piece's jump.
struct Jumper {
  Squares targets;
  Squares landings;     // The square that the piece left is among them: a king may come back to it.
  unsigned directions;  // A bit for each. A man stays a man until its move is over, so crowning ends the jump.

  [[nodiscard]] unsigned open_directions(Move so_far) const {
    const auto& hops = kHops[index(so_far.to())];
    const Squares left = targets - so_far.captured();
    const auto open = [&](int way) {
      return (unsigned{(hops[way].over & left).any()} & unsigned{(hops[way].onto & landings).any()}) << way;
    };
    return directions & (open(0) | open(1) | open(2) | open(3));
  }

  // A jump is played to its end.
  void extend(MoveList& moves, Move so_far) const {
    for (unsigned open = 0; (open = open_directions(so_far)) != 0;) {
      for (; (open & (open - 1)) != 0; open &= open - 1)
        extend(moves, so_far.with_hop(static_cast<Direction>(std::countr_zero(open))));
      so_far = so_far.with_hop(static_cast<Direction>(std::countr_zero(open)));
    }
    moves.push_back(so_far);
  }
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

void add_jumps(MoveList& moves, const Position& position, Squares jumping) {
  const unsigned forwards = position.side == Colour::black ? 0b0011 : 0b1100;
  for (const Square from : jumping) {
    const Jumper jumper{position.other, position.vacant() | Squares(from),
                        position.kings.has(from) ? 0b1111 : forwards};
    jumper.extend(moves, Move::standing_on(from));
  }
}

void add_steps(MoveList& moves, const Position& position) {
  add_steps_going<Direction::down_left>(moves, position);
  add_steps_going<Direction::down_right>(moves, position);
  add_steps_going<Direction::up_left>(moves, position);
  add_steps_going<Direction::up_right>(moves, position);
}

std::uint64_t perft(const Position& position, int depth) {
  if (depth == 0) return 1;
  const MoveList moves = legal_moves(position);
  if (depth == 1) return moves.size();
  std::uint64_t lines = 0;
  for (const Move move : moves) lines += perft(position.after(move), depth - 1);
  return lines;
}

}  // namespace damier
