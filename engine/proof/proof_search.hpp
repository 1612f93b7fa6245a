#pragma once

#include <functional>
#include <span>
#include <vector>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/network/evaluator.hpp"
#include "engine/proof/claim.hpp"
#include "engine/proof/proof_table.hpp"
#include "engine/search/transposition_table.hpp"

namespace damier {

// One thread's depth-first proof-number search (df-pn), which tries to prove a claim by the rules and the tables. The
// network only says where to look. There are no disproof numbers, as king steps transpose so often that their sums
// overflow: the defender tries its hardest move first, and a claim is refuted by proving the opponent's.
//
// A line that comes back to a position fails a claim to win, and that is not stored, since another line may lead there.
// It meets a claim to draw only if that position holds too, so such a result is marked until `confirm` has checked it.
class ProofSearch {
 public:
  struct Shared {
    const EndgameTables& tables;
    ProofTable& table;
    const TranspositionTable& guide;        // The usual search's, whose scores correct the network's.
    const std::vector<Position>& repeated;  // Those that the game has had twice.
  };

  // Threads with different numbers try the defender's moves in different orders.
  ProofSearch(const PackedNetwork& network, Shared shared, int thread);

  void set_claim(Claim claim);
  // `must_stop` is asked every few hundred nodes.
  void begin(std::uint64_t max_nodes, std::function<bool()> must_stop);
  // Until the claim is settled, or the search has to stop. The game must not be over.
  [[nodiscard]] ProofNumber search(const Position& position, int king_steps);
  // What is known without a search.
  [[nodiscard]] ProofNumber look_up(const Position& position, int king_steps);

  // For a draw that rests on repetitions. True if the positions that the prover keeps to form a closed set, and they
  // are then proved. Otherwise those that do not hold are open again.
  bool confirm(const Position& position);

  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] bool stopped() const { return stopped_; }

 private:
  static constexpr int kMaxPly = 200;

  struct Node {
    Position position;
    std::uint64_t hash;
    int king_steps;
    ProofNumber value;

    [[nodiscard]] Node after(Move move) const;
  };
  // A node is searched for as long as its number stays within these.
  struct Thresholds {
    float low = 0, high = ProofNumber::kInfinite;
  };

  [[nodiscard]] ProofNumber search(const Node& node, int ply, Thresholds thresholds);
  [[nodiscard]] std::span<Node> expand(const Node& node, int ply);
  [[nodiscard]] ProofNumber search_provers_moves(std::span<Node> children, int ply, Thresholds thresholds);
  [[nodiscard]] ProofNumber search_defences(std::span<Node> children, int ply, Thresholds thresholds);
  [[nodiscard]] std::optional<ProofNumber> known(const Node& node, int ply) const;
  [[nodiscard]] ProofNumber estimate(const Node& node, int ply);
  [[nodiscard]] ProofNumber value_of(const Node& node, int ply);
  [[nodiscard]] ProofNumber drawn_by_rule() const;
  [[nodiscard]] bool add_successors(const Node& node, std::uint64_t pass, std::vector<Position>& positions);
  [[nodiscard]] std::uint64_t key_of(std::uint64_t hash) const { return hash + claim_key_; }
  void count_node();

  Shared shared_;
  EvalCache eval_cache_;
  std::uint64_t noise_key_;
  Claim claim_;
  std::uint64_t claim_key_ = 0, passes_ = 0;
  std::vector<Node> children_;                   // Room for those of each ply.
  std::array<std::uint64_t, kMaxPly + 1> line_;  // The hashes of the line being searched.

  std::function<bool()> must_stop_;
  std::uint64_t nodes_ = 0, max_nodes_ = 0;
  bool stopped_ = false;
};

}  // namespace damier
