#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/search/limits.hpp"
#include "engine/search/paper/leaf_evaluator.hpp"
#include "engine/search/paper/step_order.hpp"
#include "engine/search/time_manager.hpp"

namespace damier {

// How far the paper's search looks. A move is forced when it is the only one; the first, third, fifth... such move
// along a line each add two plies, so that every line ends with the same side to move.
struct Horizon {
  int depth = 4;
  int max_forced = 16;      // Kings that shuttle can be forced for ever.
  bool quiescence = false;  // Whether a line goes on while a jump is pending, which the paper's does not.
};

struct PaperChoice {
  Move move;
  Lead lead;
};

// The paper's fail-soft alpha-beta, with every shortcut that leaves its value and its move as they are: what it
// remembers only saves time. Its plain twin is plain::alpha_beta over PlainCheckers.
class PaperSearch {
 public:
  PaperSearch(const PackedNetwork& network, Horizon horizon) : horizon_(horizon), evaluator_(network) {}

  // The best of the candidates, which are legal moves and at least one. Among equals it is the first by the mover's
  // own numbers of the squares that it leaves, reaches and captures on. Gives nothing if `wants_stop` ended the search.
  [[nodiscard]] std::optional<PaperChoice> choose(const Position& position, const MoveList& candidates,
                                                  const std::function<bool()>& wants_stop = {});

  // The best of all legal moves. Kings often go round in circles, so a position is searched only the first time.
  [[nodiscard]] Move best_move(const Position& position);

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  // What is left of the horizon along one line.
  struct Line {
    int depth, forced;

    [[nodiscard]] Line next() const { return {depth - 1, forced}; }
  };
  struct Candidate {
    Move move;
    Position next;  // With the searcher as Black.
  };
  struct Decision {
    Position position;
    Move move;
  };
  struct Stopped {};

  [[nodiscard]] Line after_forced_move(Line line) const;
  void put_likeliest_first(std::span<Candidate> candidates, Line line);

  // The side to move is a template parameter, so that the directions of its men are constants.
  template <Colour kSide>
  [[nodiscard]] Lead search(Squares own, Squares other, Squares kings, Line line, Lead alpha, Lead beta);
  template <Colour kSide>
  [[nodiscard]] Lead worth_of(const Position& next, Line line, Lead alpha, Lead beta);
  template <Colour kSide>
  [[nodiscard]] Lead best_jump(const Position& position, Squares jumping, Line line, Lead alpha, Lead beta);
  template <Colour kSide>
  [[nodiscard]] Lead best_last_step(const Position& position, Lanes lanes, Line line, Lead alpha, Lead beta);
  template <typename Worth>
  [[nodiscard]] Lead best_step(const Position& position, Lanes lanes, Line line, Lead alpha, Lead beta, Worth worth);

  const Horizon horizon_;
  LeafEvaluator evaluator_;
  std::array<std::array<StepOrder, 2>, 2> orders_;  // For each side: near the horizon, and far from it.
  std::vector<Decision> decisions_;
  const std::function<bool()>* wants_stop_ = nullptr;
  std::uint64_t nodes_ = 0;
};

// The paper's search as the engine offers it: to the depth asked for, or else the paper's own. If a deeper search is
// stopped, the answer is that of the paper's depth. The candidates are legal moves, and at least one.
[[nodiscard]] SearchResult run_paper_search(const PackedNetwork& network, const Position& position,
                                            const MoveList& candidates, const Limits& limits, TimeManager& time,
                                            const Observer& observer);

}  // namespace damier
