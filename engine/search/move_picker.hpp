#pragma once

#include <algorithm>
#include <array>
#include <cstdlib>
#include <span>

#include "engine/rules/position.hpp"
#include "engine/search/transposition_table.hpp"

namespace damier {

// The history heuristic: what one thread has learned about which moves cause cut-offs. That depends on the pieces
// around a move, so it has three records: in any position, among the same neighbours, and among the same pieces within
// two steps.
class History {
 public:
  static constexpr int kHistoryLimit = 1 << 14;

  // Within kHistoryLimit either way.
  [[nodiscard]] int history(const Position& position, Move move) const {
    const auto [anywhere, adjacent, around] = slots(position, move);
    return (records_[anywhere] + records_[adjacent] + records_[around]) / 3;
  }

  // The last of `tried` caused a cut-off, after the others had not.
  void reward(const Position& position, std::span<const Move> tried, int bonus) {
    // History gravity: the nearer a record is to its limit the less it grows, so that old results fade.
    const auto adjust = [&](Move move, int change) {
      for (const std::size_t slot : slots(position, move)) {
        std::int16_t& record = records_[slot];
        record = static_cast<std::int16_t>(record + change - record * std::abs(change) / kHistoryLimit);
      }
    };
    bonus = std::min(bonus, kHistoryLimit / 8);
    for (const Move failed : tried.first(tried.size() - 1)) adjust(failed, -bonus);
    adjust(tried.back(), bonus);
  }

 private:
  static constexpr int kSlotBits = 14;
  static constexpr std::size_t kSlots = 1 << kSlotBits;  // For each of the three.

  struct Surroundings {
    Squares adjacent, around;
  };
  static constexpr auto kSurroundings = [] {
    const auto grown = [](Squares squares) {
      Squares wider = squares;
      for (const Direction direction : kDirections) wider |= squares.shifted(direction);
      return wider;
    };
    std::array<Surroundings, kSquareCount> all{};
    for (const Square square : kAllSquares)
      all[index(square)] = {grown(Squares(square)), grown(grown(Squares(square)))};
    return all;
  }();

  [[nodiscard]] static std::array<std::size_t, 3> slots(const Position& position, Move move) {
    const std::size_t plain =
        (index(position.side) * 2 + (position.kings.has(move.from()) ? 1 : 0)) * 1024 + key_of(move);
    const auto among = [&](Squares area) {
      const std::uint64_t pieces = std::uint64_t{(position.own & area).bits()} << 32 | (position.other & area).bits();
      return static_cast<std::size_t>(pieces * 0x9e3779b97f4a7c15 >> (64 - kSlotBits)) ^ plain;
    };
    const auto [adjacent, around] = kSurroundings[index(move.to())];
    return {plain, kSlots + among(adjacent), 2 * kSlots + among(around)};
  }

  std::array<std::int16_t, 3 * kSlots> records_{};
};

// Move ordering: the transposition table's move, then the largest captures, then by history. Most positions need only
// one move, so nothing is sorted, and the others are not even ranked until the table's move has failed.
class MovePicker {
 public:
  MovePicker(const MoveList& moves, const Position& position, const History& history, MoveKey tt_move)
      : moves_(moves), position_(position), history_(history) {
    const Move* const found = tt_move == 0 ? moves.end() : std::ranges::find(moves, tt_move, key_of);
    if (found != moves.end()) table_place_ = static_cast<int>(found - moves.begin());
  }

  // There must be one left.
  [[nodiscard]] Move next() {
    const std::size_t tt_moves = table_place_ == kNowhere ? 0 : 1;
    if (count_ < tt_moves) return picked_[count_++] = moves_[table_place_];
    if (count_ == tt_moves) rank();
    int best = ranks_[0];
    for (std::size_t place = 1; place < moves_.size(); ++place) best = std::max(best, ranks_[place]);
    ranks_[best & kPlaceMask] = kTaken;
    return picked_[count_++] = moves_[best & kPlaceMask];
  }

  [[nodiscard]] std::span<const Move> picked() const { return {picked_.data(), count_}; }

 private:
  static constexpr int kPlaceMask = 127, kTaken = -(1 << 30), kNowhere = -1;

  // A rank carries its move's place in its low bits, so that a plain maximum finds both.
  void rank() {
    int place = 0;
    for (const Move move : moves_) {
      int score = history_.history(position_, move);
      if (move.is_jump())
        score += 3 * History::kHistoryLimit * (move.captured().count() + (move.captured() & position_.kings).count());
      ranks_[place] = place == table_place_ ? kTaken : score * (kPlaceMask + 1) + place;
      ++place;
    }
  }

  const MoveList& moves_;
  const Position& position_;
  const History& history_;
  int table_place_ = kNowhere;
  std::array<int, MoveList::kCapacity> ranks_;
  std::array<Move, MoveList::kCapacity> picked_;
  std::size_t count_ = 0;
};

}  // namespace damier
