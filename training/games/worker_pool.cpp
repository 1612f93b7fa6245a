#include "training/games/worker_pool.hpp"

namespace damier {

std::vector<std::string> WorkerPool::gather(std::string own) const {
  return ranks_ != nullptr ? ranks_->gather(own) : std::vector{std::move(own)};
}

std::string WorkerPool::from_leader(const std::function<std::string()>& make) const {
  return std::move(gather(leads() ? make() : std::string()).front());
}

}  // namespace damier
