#pragma once

#include <array>
#include <atomic>
#include <functional>
#include <span>
#include <vector>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/network/evaluator.hpp"
#include "engine/search/move_picker.hpp"
#include "engine/search/outcome_search.hpp"
#include "engine/search/search_parameters.hpp"
#include "engine/search/transposition_table.hpp"

namespace damier {

// A win by the endgame tables that is that many plies off; likewise a loss.
[[nodiscard]] constexpr Score table_score(Outcome outcome, int plies) { return sign(outcome) * (kTableWin - plies); }

struct RootMove {
  Move move;
  Score score = -kInfinite;  // From when it was last the best move.
  std::vector<Move> pv;      // The principal variation, which starts with the move.
};

[[nodiscard]] std::vector<RootMove> root_moves(const MoveList& moves);

// One thread's principal variation search.
class TreeSearch {
 public:
  // `threads` is how many there are of its kind, which have to share the memory.
  TreeSearch(const PackedNetwork& network, TranspositionTable& table, const SearchParameters& parameters,
             int threads = 1);

  // Nothing stops the new search until one of the next two is called.
  void begin(const Game& game, const EndgameTables* endgames);
  void stop_at(std::uint64_t max_nodes);
  // It is asked every few hundred nodes.
  void stop_when(std::function<bool()> must_stop) { must_stop_ = std::move(must_stop); }

  // Brings the best of the moves to the front. If the search is stopped on the way, the front holds the best of
  // those that were finished, or else is as it was.
  void search_root(std::span<RootMove> moves, int depth);

  // Until the next search begins, a move to a position with one of these hashes is never reduced, and costs no depth.
  void extend(std::span<const std::uint64_t> hashes);

  [[nodiscard]] bool stopped() const { return stopped_; }
  [[nodiscard]] int seldepth() const { return seldepth_; }
  // Any thread may ask.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_.load(std::memory_order_relaxed); }
  [[nodiscard]] std::uint64_t tb_hits() const { return tb_hits_.load(std::memory_order_relaxed); }

 private:
  static constexpr int kExtendedBits = 12;

  // An entry of the search stack: a position of the game or of the line being searched.
  struct StackEntry {
    Position position;
    std::uint64_t hash;
    int king_steps;
  };

  [[nodiscard]] Score search_root(std::span<RootMove> moves, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search(int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search_past_tables(Score known, Squares jumping, int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search_open_game(Squares jumping, int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score evaluate(int ply, Score alpha, Score beta);
  [[nodiscard]] std::optional<Score> score_by_material(int ply, int depth, Score alpha, Score beta) const;
  [[nodiscard]] Score search_steps(int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search_jumps(Squares jumping, int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search_only_move(Move move, int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search_moves(const MoveList& moves, int ply, int depth, Score alpha, Score beta);
  [[nodiscard]] Score search_move(Move move, bool first, int ply, int depth, int reduction, Score alpha, Score beta);
  [[nodiscard]] int late_move_reduction(const Position& position, Move move, int place, int depth, bool pv_node,
                                        int for_eval) const;
  [[nodiscard]] int reduction_for_eval(int ply, int depth, Score alpha);
  void make_move(Move move, int ply, int depth);
  [[nodiscard]] bool count_node(int ply);
  [[nodiscard]] bool may_go_on();
  [[nodiscard]] bool is_drawn(int ply) const;
  [[nodiscard, gnu::always_inline]] bool is_extended(int ply) const {
    return !extended_.empty() && extended_[extended_place(stack_at(ply).hash)] == stack_at(ply).hash;
  }
  [[nodiscard]] static std::size_t extended_place(std::uint64_t hash) { return hash >> (64 - kExtendedBits); }
  void update_pv(int ply, Move move);
  [[nodiscard]] const StackEntry& stack_at(int ply) const { return stack_[root_ + ply]; }

  EvalCache eval_cache_;
  TranspositionTable& table_;
  const SearchParameters parameters_;
  const bool trusts_material_;  // An evolved paper network need not value a piece at about a man.
  bool prunes_by_material_ = false;
  Score root_material_ = 0;
  const EndgameTables* endgames_ = nullptr;  // Null for none.
  OutcomeProbe outcome_probe_;
  History history_;
  std::vector<std::uint64_t> extended_;  // A hash table, or empty for none.
  std::array<StackEntry, kKingStepsToDraw + 1 + kMaxPlies> stack_;
  int root_ = 0;
  std::array<std::array<Move, kMaxPlies + 1>, kMaxPlies + 2> pv_;  // The triangular PV table.
  std::array<int, kMaxPlies + 2> pv_lengths_{};

  std::function<bool()> must_stop_;
  std::uint64_t max_nodes_ = 0, next_check_ = 0;
  std::atomic<std::uint64_t> nodes_ = 0, tb_hits_ = 0;
  int seldepth_ = 0;
  bool stopped_ = false;
};

}  // namespace damier
