#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/network/evaluator.hpp"

namespace damier {

// Looks for a shot: a line in which the attacker gives men away, and every reply is a capture. Such lines are long but
// few, and the usual search, which reduces a side that is behind, never reaches their end. It only names the lines to
// extend, so a mistake here costs time and cannot make a score wrong.
class ShotSearch {
 public:
  ShotSearch(const PackedNetwork& network, const EndgameTables* endgames);

  // Searches the positions of the principal variation, each for its side to move, until it has used `max_nodes` in
  // all. What it has finished is not searched again. Returns the hashes of the positions of the shots that gain on
  // `score`, which is the root's.
  [[nodiscard]] std::vector<std::uint64_t> find(Position root, std::span<const Move> pv, Score score,
                                                std::uint64_t max_nodes, std::function<bool()> must_stop);

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  [[nodiscard]] bool succeeds(const Position& position, int quiet_moves);
  [[nodiscard]] bool attack(const Position& position, int quiet_moves);
  [[nodiscard]] bool defend(const Position& position, int quiet_moves);
  [[nodiscard]] bool has_gained(const Position& position);
  [[nodiscard]] std::uint32_t& finished(std::uint64_t key) { return finished_[(key >> 32) % finished_.size()]; }

  Evaluator evaluator_;
  const EndgameTables* endgames_;        // Null for none.
  std::vector<std::uint32_t> finished_;  // The keys of positions in which the attacker has nothing more to find.
  Score score_of_finished_ = kDraw;
  std::vector<std::uint64_t> line_;
  Colour attacker_ = Colour::black;
  int material_ = 0;  // The attacker's surplus at the start.
  Score target_ = 0;
  std::function<bool()> must_stop_;
  std::uint64_t nodes_ = 0, max_nodes_ = 0;
};

}  // namespace damier
