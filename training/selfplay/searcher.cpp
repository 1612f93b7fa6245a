#include "training/selfplay/searcher.hpp"

#include <algorithm>

namespace damier {
namespace {

Kilobytes table_size_for(std::uint64_t nodes) { return Kilobytes{std::clamp<std::uint64_t>(nodes / 8, 32, 64 << 10)}; }

}  // namespace

Searcher::Searcher(const PackedNetwork& network, const EndgameTables& tables, std::uint64_t nodes, Stop stop,
                   const Tuning& tuning)
    : table_(table_size_for(nodes)),
      search_(network, table_, 1, &tables, tuning),
      limits_{.nodes = stop == Stop::at_once ? nodes : 8 * nodes + 100, .enough_nodes = nodes} {}

Verdict Searcher::search(const Game& game) {
  const Observer nobody;
  Timekeeper time({}, nobody);
  return search_.run(game, legal_moves(game.position()), limits_, 1, time, nobody);
}

}  // namespace damier
