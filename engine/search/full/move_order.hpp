#pragma once

#include <algorithm>
#include <array>
#include <span>

#include "engine/rules/position.hpp"
#include "engine/search/full/transposition_table.hpp"

namespace damier {

class MoveOrder;

// Hands out a position's moves, the most promising first. Most positions need only one, so nothing is sorted.
class MovePicker {
 public:
  // There must be one left.
  [[nodiscard]] Move next() {
    // A rank carries its move's place in its low bits, so that a plain maximum finds both.
    int best = ranks_[0];
    for (std::size_t place = 1; place < moves_.size(); ++place) best = std::max(best, ranks_[place]);
    ranks_[best & kPlaceMask] = kTaken;
    return picked_[count_++] = moves_[best & kPlaceMask];
  }

  [[nodiscard]] std::span<const Move> picked() const { return {picked_.data(), count_}; }

 private:
  friend MoveOrder;
  static constexpr int kPlaceMask = 127, kTaken = -(1 << 30);

  template <typename Promise>
  MovePicker(const MoveList& moves, Promise promise) : moves_(moves) {
    int place = 0;
    for (const Move move : moves) {
      ranks_[place] = promise(move) * (kPlaceMask + 1) + place;
      ++place;
    }
  }

  const MoveList& moves_;
  std::array<int, MoveList::kCapacity> ranks_;
  std::array<Move, MoveList::kCapacity> picked_;
  std::size_t count_ = 0;
};

// What one thread has learned about which moves tend to refute.
class MoveOrder {
 public:
  static constexpr int kHistoryLimit = 1 << 14;

  // The table's move, then the largest captures, then by history.
  [[nodiscard]] MovePicker picker(const MoveList& moves, const Position& position, MoveKey from_table) const {
    return {moves, [&](Move move) {
              int promise = history(position, move) + (key_of(move) == from_table ? 64 * kHistoryLimit : 0);
              if (move.is_jump())
                promise += 2 * kHistoryLimit * (move.captured().count() + (move.captured() & position.kings).count());
              return promise;
            }};
  }

  // Within kHistoryLimit either way.
  [[nodiscard]] int history(const Position& position, Move move) const { return history_[slot(position, move)]; }

  // The last of `tried` caused a cut-off, after the others had not.
  void reward(const Position& position, std::span<const Move> tried, int bonus);

 private:
  [[nodiscard]] static std::size_t slot(const Position& position, Move move) {
    return (index(position.side) * 2 + (position.kings.has(move.from()) ? 1 : 0)) * 1024 + key_of(move);
  }

  std::array<std::int16_t, 4 * 1024> history_{};
};

}  // namespace damier
