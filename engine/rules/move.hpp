#pragma once

#include <array>
#include <cassert>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "engine/rules/squares.hpp"

namespace damier {

// A step, or a whole jump with its path. Move{} is no move of any position.
class Move {
 public:
  Move() = default;

  [[nodiscard]] static constexpr Move step(Square from, Square to) { return {from, to, 0, Squares()}; }

  // A jump is built hop by hop from the piece standing still.
  [[nodiscard]] static constexpr Move standing_on(Square square) { return step(square, square); }
  [[nodiscard, gnu::always_inline]] constexpr Move with_hop(Direction direction) const {
    const Square over = neighbour(to(), direction);
    return with_hop(direction, Squares(over), neighbour(over, direction));
  }
  [[nodiscard, gnu::always_inline]] constexpr Move with_hop(Direction direction, Squares over, Square onto) const {
    return {from(), onto, hops() << 2 | static_cast<std::uint32_t>(index(direction)), captured() | over};
  }

  [[nodiscard]] constexpr Square from() const { return square_at(static_cast<int>(route_ & 31)); }
  [[nodiscard]] constexpr Square to() const { return square_at(static_cast<int>(route_ >> 5 & 31)); }
  [[nodiscard]] constexpr Squares captured() const { return Squares(captured_); }
  [[nodiscard]] constexpr bool is_jump() const { return captured_ != 0; }

  // The starting square and then every landing square.
  [[nodiscard]] std::vector<Square> path() const;
  // The captured squares, in the order of the hops.
  [[nodiscard]] std::vector<Square> jumped() const;

  // Whether the two lead to one position, as a king's round trip does in either direction.
  [[nodiscard]] constexpr bool same_effect(Move other) const {
    return from() == other.from() && to() == other.to() && captured_ == other.captured_;
  }

  constexpr bool operator==(const Move&) const = default;

 private:
  constexpr Move(Square from, Square to, std::uint32_t hops, Squares captured)
      : route_(static_cast<std::uint32_t>(index(from) | index(to) << 5) | hops << 10), captured_(captured.bits()) {}

  // Two bits of direction for each of at most nine hops, the last one lowest.
  [[nodiscard]] constexpr std::uint32_t hops() const { return route_ >> 10; }

  // No default values, so that a MoveList costs nothing to make.
  std::uint32_t route_;
  std::uint32_t captured_;
};

class MoveList {
 public:
  // Twelve kings have at most 48 steps; a test finds the bound for jumps by trying every case.
  static constexpr std::size_t kCapacity = 72;

  MoveList() {}  // Not "= default", with which MoveList{} would clear every slot.

  void push_back(Move move) {
    assert(size_ < kCapacity);
    moves_[size_++] = move;
  }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] Move& operator[](std::size_t place) {
    assert(place < size_);
    return moves_[place];
  }
  [[nodiscard]] const Move& operator[](std::size_t place) const {
    assert(place < size_);
    return moves_[place];
  }
  [[nodiscard]] Move* begin() { return moves_.data(); }
  [[nodiscard]] Move* end() { return begin() + size_; }
  [[nodiscard]] const Move* begin() const { return moves_.data(); }
  [[nodiscard]] const Move* end() const { return begin() + size_; }

  [[nodiscard]] bool contains(Move move) const {
    for (const Move listed : *this)
      if (listed == move) return true;
    return false;
  }

 private:
  std::array<Move, kCapacity> moves_;
  std::size_t size_ = 0;
};

}  // namespace damier
