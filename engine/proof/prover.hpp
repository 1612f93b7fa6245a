#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/proof/proof_search.hpp"
#include "engine/search/full_search.hpp"

namespace damier {

// Proves claims about one game's position and those that follow it, on several threads, and keeps what it has proved.
class Prover {
 public:
  // Its tables take that many bytes. Throws an Error if they cannot be had.
  Prover(const PackedNetwork& network, const EndgameTables& tables, std::uint64_t bytes, int threads);

  [[nodiscard]] std::uint64_t bytes() const { return bytes_; }
  [[nodiscard]] const EndgameTables& tables() const { return tables_; }

  // Forgets all. The games of the other calls are this one, or go on from it.
  void begin(const Game& game);

  // Works on the claim for up to that many nodes on each thread. The game must not be over. `must_stop` is asked on
  // the caller's thread.
  bool prove(const Game& game, Claim claim, std::uint64_t nodes, const std::function<bool()>& must_stop = {});
  // The plies of the longest line of the claim's proof, if there is one already.
  [[nodiscard]] std::optional<int> proof_length(const Game& game, Claim claim);

  // The usual search's opinion, which proves nothing, but from then on guides the proofs.
  SearchResult ask_search(const Game& game, std::uint64_t nodes, const std::function<bool()>& must_stop);

  // Since `begin`. Eight of the usual search's count as one, as they take as long.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

 private:
  const PackedNetwork& network_;
  const EndgameTables& tables_;
  std::uint64_t bytes_;
  TranspositionTable guide_;
  ProofTable table_;
  std::vector<Position> repeated_;
  std::optional<FullSearch> search_;
  std::vector<std::unique_ptr<ProofSearch>> threads_;
  std::uint64_t nodes_ = 0;
  std::uint64_t overspent_ = 0;  // On draws that were not confirmed. The next claims to draw get so many nodes less.
};

}  // namespace damier
