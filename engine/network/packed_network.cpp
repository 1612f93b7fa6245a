#include "engine/network/packed_network.hpp"

namespace damier {

PackedNetwork::PackedNetwork(const Network& network, const Kernel& kernel) {
  if (const auto* paper = std::get_if<PaperNetwork>(&network))
    paper_.emplace(*paper, kernel);
  else
    strong_.emplace(std::get<StrongNetwork>(network), kernel);
}

Accumulators PackedNetwork::empty_accumulators() const {
  Accumulators boards{};
  if (paper_) boards.paper.fill(paper_->empty_board());
  if (strong_) boards.strong.fill(strong_->empty_board());
  return boards;
}

}  // namespace damier
