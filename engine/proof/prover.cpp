#include "engine/proof/prover.hpp"

#include <atomic>

namespace damier {
namespace {

constexpr std::uint64_t kGuideShare = 16, kSearchNodesInOne = 8;
constexpr std::uint64_t kMinNodesForHelpers = 2000;  // Fewer would not pay for starting them.

}  // namespace

Prover::Prover(const PackedNetwork& network, const EndgameTables& tables, std::uint64_t bytes, int threads)
    : network_(network),
      tables_(tables),
      bytes_(bytes),
      guide_(Kilobytes{bytes / kGuideShare >> 10}),
      table_(bytes - bytes / kGuideShare) {
  for (int thread = 0; thread < threads; ++thread)
    threads_.push_back(
        std::make_unique<ProofSearch>(network, ProofSearch::Shared{tables, table_, guide_, repeated_}, thread));
}

void Prover::begin(const Game& game) {
  table_.clear();
  guide_.clear();
  search_.emplace(network_, guide_, 1, &tables_);
  repeated_ = repeated_positions(game);
  nodes_ = overspent_ = 0;
}

bool Prover::prove(const Game& game, Claim claim, std::uint64_t nodes, const std::function<bool()>& must_stop) {
  if (claim.at_least == Outcome::draw) {
    const std::uint64_t repaid = std::min(overspent_, nodes);
    overspent_ -= repaid;
    nodes -= repaid;
  }
  ProofSearch& first = *threads_.front();
  const auto threads = nodes < kMinNodesForHelpers ? 1 : static_cast<int>(threads_.size());
  for (std::uint64_t used = 0; used < nodes; used += first.nodes()) {
    std::atomic<bool> is_over = false, is_settled = false;
    bool is_stopped = false;
    parallel_for(threads, threads, [&](std::size_t thread, int worker) {
      ProofSearch& search = *threads_[thread];
      search.set_claim(claim);
      search.begin(nodes - used, [&] {
        if (worker == 0 && must_stop && must_stop()) is_over = is_stopped = true;
        return is_over.load(std::memory_order_relaxed);
      });
      if (!is_over && search.search(game.position(), game.king_steps()).number == 0) is_settled = true;
      is_over = true;
    });
    for (int thread = 0; thread < threads; ++thread) nodes_ += threads_[thread]->nodes();
    if (proof_length(game, claim)) return true;
    if (!is_settled || is_stopped || claim.at_least == Outcome::win) return false;

    // A check that is broken off is worth nothing, so it may go past the nodes.
    used += first.nodes();
    first.begin(UINT64_MAX, must_stop);
    const bool is_confirmed = first.confirm(game.position());
    nodes_ += first.nodes();
    if (is_confirmed || first.stopped()) return is_confirmed;
    overspent_ = used + first.nodes() - std::min(nodes, used + first.nodes());
  }
  return false;
}

std::optional<int> Prover::proof_length(const Game& game, Claim claim) {
  threads_.front()->set_claim(claim);
  const ProofNumber value = threads_.front()->look_up(game.position(), game.king_steps());
  return value.is_proved() ? std::optional<int>(value.plies) : std::nullopt;
}

SearchResult Prover::ask_search(const Game& game, std::uint64_t nodes, const std::function<bool()>& must_stop) {
  const Observer observer{.wants_stop = must_stop};
  TimeManager time({}, observer);
  SearchResult result =
      search_->run(game, legal_moves(game.position()), {.nodes = kSearchNodesInOne * nodes}, 1, time, observer);
  nodes_ += 1 + result.nodes / kSearchNodesInOne;
  return result;
}

}  // namespace damier
