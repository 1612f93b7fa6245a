#include "protocol/python/actions.hpp"

#include <cassert>
#include <cstring>

namespace damier::python {
namespace {

constexpr auto kBitsAsBytes = [] {
  std::array<std::array<std::uint8_t, 8>, 256> table{};
  for (std::size_t bits = 0; bits < table.size(); ++bits)
    for (std::size_t bit = 0; bit < 8; ++bit) table[bits][bit] = bits >> bit & 1;
  return table;
}();

void write_planes(const std::array<Squares, Planes::kCount>& sets, Planes& planes) {
  std::uint8_t* bytes = planes.bytes.data();
  for (const Squares plane : sets)
    for (int shift = 0; shift < kSquareCount; shift += 8, bytes += 8)
      std::memcpy(bytes, kBitsAsBytes[plane.bits() >> shift & 255].data(), 8);
}

// From the board to a player's view, or back.
Square turned_for(Colour colour, Square square) { return colour == Colour::black ? square : rotated(square); }
Direction turned_for(Colour colour, Direction way) { return colour == Colour::black ? way : opposite(way); }

}  // namespace

std::vector<Action> actions_of(Move move, Colour mover) {
  const std::vector<Square> path = move.path();
  std::vector<Action> actions;
  for (std::size_t hop = 1; hop < path.size(); ++hop) {
    const Square from = turned_for(mover, path[hop - 1]), to = turned_for(mover, path[hop]);
    const int direction = (row(to) < row(from) ? 2 : 0) + (column(to) > column(from) ? 1 : 0);
    actions.push_back(direction * kSquareCount + index(from));
  }
  return actions;
}

void write_observation(const Position& view, Planes& planes) {
  write_planes({view.own - view.kings, view.own & view.kings, view.other - view.kings, view.other & view.kings},
               planes);
}

void ActionGame::start(const Game& opening) {
  game_ = opening;
  unfinished_jump_.reset();
  look();
}

void ActionGame::play(Move move) {
  game_.play(move);
  unfinished_jump_.reset();
  look();
}

bool ActionGame::allows(Action action) const {
  return action >= 0 && action < Action{kActions} &&
         movers_[action / kSquareCount].has(square_at(static_cast<int>(action % kSquareCount)));
}

void ActionGame::write_mask(Planes& planes) const { write_planes(movers_, planes); }

Action ActionGame::random_action(Random& random) const {
  std::array<std::uint8_t, kActions> allowed;
  std::size_t count = 0;
  for (const Direction direction : kDirections)
    for (const Square square : movers_[index(direction)])
      allowed[count++] = static_cast<std::uint8_t>(index(direction) * kSquareCount + index(square));
  assert(count > 0);
  return allowed[(random.bits() >> 32) * count >> 32];
}

bool ActionGame::act(Action action) {
  assert(allows(action));
  const Position& position = game_.position();
  const Square from = turned_for(position.side, square_at(static_cast<int>(action % kSquareCount)));
  const Direction way = turned_for(position.side, static_cast<Direction>(action / kSquareCount));
  if (!must_capture(position)) {
    play(Move::step(from, neighbour(from, way)));
    return true;
  }
  const Move jump = unfinished_jump_.value_or(Move::standing_on(from)).with_hop(way);
  if (legal_moves(position).contains(jump)) {
    play(jump);
    return true;
  }
  unfinished_jump_ = jump;
  look();
  return false;
}

void ActionGame::look() {
  const Position& position = game_.position();
  view_ = (unfinished_jump_ ? position.after(*unfinished_jump_).passed() : position).seen_by_mover();
  const Squares free = unfinished_jump_ ? Squares(turned_for(position.side, unfinished_jump_->to())) : kAllSquares;
  const bool jumps = must_capture(view_);
  for (const Direction direction : kDirections)
    movers_[index(direction)] = free & (jumps ? jumpers(view_, direction) : steppers(view_, direction));
}

}  // namespace damier::python
