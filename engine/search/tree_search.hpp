#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <span>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/search/eval_cache.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/search_parameters.hpp"
#include "engine/search/table_probe.hpp"
#include "engine/search/transposition_table.hpp"

namespace damier {

struct RootMove {
  Move move;
  Score score = -kInfinite;  // From when it was last the best move.
  std::vector<Move> line;    // It starts with the move.
};

// One thread's principal-variation search.
class TreeSearch {
 public:
  // `threads` is how many there are of its kind, which have to share the memory.
  TreeSearch(const PackedNetwork& network, TranspositionTable& table, const SearchParameters& tuning, int threads = 1);

  void begin(const Game& game, std::uint64_t max_nodes, const EndgameTables* endgames);
  // It is asked every few hundred nodes.
  void stop_when(std::function<bool()> must_stop) { must_stop_ = std::move(must_stop); }

  // Brings the best of the moves to the front. If the search is stopped on the way, the front holds the best of
  // those that were finished, or else is as it was.
  void search_root(std::span<RootMove> moves, int depth);

  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] int seldepth() const { return seldepth_; }
  // Any thread may ask.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::uint64_t tb_hits() const { return probe_.hits(); }

 private:
  // A position of the game or of the line being searched.
  struct Visit {
    Position position;
    std::uint64_t hash;
    int king_steps;
  };
  struct Line {
    std::array<Move, kMaxPlies + 1> moves;
    int length = 0;
  };

  [[nodiscard]] Score search_root(std::span<RootMove> moves, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search(int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search_past_tables(Score known, Squares jumping, int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search_open_game(Squares jumping, int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search_only_move(Move move, int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search_moves(MoveList& moves, int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search_move(Move move, bool first, int ply, int depth, int reduction, Score alpha, Score beta);
  [[nodiscard]] std::optional<Score> shortcut(Score standing, int ply, int depth, Score beta);
  [[nodiscard]] int reduction_for(const Position& position, Move move, int place, int depth, int extra) const;
  [[nodiscard]] bool count_node(int ply);
  [[nodiscard]] bool is_drawn(int ply) const;
  void extend_line(int ply, Move move);
  [[nodiscard]] const Visit& visit(int ply) const { return visits_[root_ + ply]; }

  EvalCache scores_;
  TranspositionTable& table_;
  const SearchParameters tuning_;
  TableProbe probe_;
  History order_;
  std::array<Visit, kKingStepsToDraw + 1 + kMaxPlies> visits_;
  int root_ = 0;
  std::array<Line, kMaxPlies + 2> lines_;

  std::function<bool()> must_stop_;
  std::uint64_t max_nodes_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0;
  int seldepth_ = 0;
  bool stopped_ = false;
};

}  // namespace damier
