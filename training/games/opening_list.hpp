#pragma once

#include <cstdint>
#include <deque>

#include "engine/rules/game.hpp"
#include "engine/support/random.hpp"

namespace damier {

// Openings packed into fewer bytes than their text, as a file may hold millions. Each is unpacked when it is asked for.
class OpeningList {
 public:
  void push_back(const Game& opening);
  // Into the order that Random::shuffle gives a vector.
  void shuffle(Random random) { random.shuffle(offsets_); }

  [[nodiscard]] std::size_t size() const { return offsets_.size(); }
  [[nodiscard]] bool empty() const { return offsets_.empty(); }
  [[nodiscard]] Game operator[](std::size_t place) const;

  struct Iterator {
    const OpeningList* list;
    std::size_t place;

    Game operator*() const { return (*list)[place]; }
    void operator++() { ++place; }
    bool operator==(const Iterator&) const = default;
  };
  [[nodiscard]] Iterator begin() const { return {this, 0}; }
  [[nodiscard]] Iterator end() const { return {this, size()}; }

 private:
  // A vector would need twice the room while it grows.
  std::deque<std::uint8_t> bytes_;
  std::deque<std::uint32_t> offsets_;
};

}  // namespace damier
