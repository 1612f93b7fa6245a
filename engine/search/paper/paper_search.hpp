#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "engine/network/packed_network.hpp"
#include "engine/rules/legal_moves.hpp"

namespace damier {

// How far the paper's search looks. A move is forced when it is the only one; the first, third, fifth... such move
// along a line each add two plies, so that every line ends with the same side to move.
struct Horizon {
  int depth = 4;
  int most_forced = 16;  // Kings that shuttle can be forced for ever.
};

struct PaperChoice {
  Move move;
  Lead lead;

  // In [-1, 1], as the paper has it: a win is +1.
  [[nodiscard]] double value() const;
};

// The paper's fail-soft alpha-beta, with every shortcut that leaves its value and its move as they are.
class PaperSearch {
 public:
  PaperSearch(const PackedNetwork& network, Horizon horizon);

  // The best of the candidates, which are legal moves and at least one. Among equals it is the first in the order
  // of the mover's own square numbers. Gives nothing if `wants_stop` ended the search.
  [[nodiscard]] std::optional<PaperChoice> choose(const Position& position, const MoveList& candidates,
                                                  const std::function<bool()>& wants_stop = {});

  [[nodiscard]] Move best_move(const Position& position) { return choose(position, legal_moves(position))->move; }

  [[nodiscard]] std::uint64_t evaluations() const { return evaluations_; }
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  struct Remembered {
    Squares own, other, kings;
    Lead lead;
  };
  struct Stopped {};

  [[nodiscard]] Lead search(const Position& position, int depth, int forced, Lead alpha, Lead beta);
  [[nodiscard]] Lead evaluate(const Position& position, Lead alpha, Lead beta);
  [[nodiscard]] std::uint32_t& last_success(const Position& position, Move move);

  const PackedNetwork& network_;
  const Horizon horizon_;
  FirstLayer last_board_;
  std::vector<Remembered> leaves_;
  std::array<std::uint32_t, 2 * 32 * 32> successes_{};
  std::uint32_t clock_ = 0;
  const std::function<bool()>* wants_stop_ = nullptr;
  std::uint64_t evaluations_ = 0, nodes_ = 0;
};

}  // namespace damier
