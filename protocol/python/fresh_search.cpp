#include <algorithm>

#include "engine/search/full_search.hpp"
#include "protocol/python/bindings.hpp"

namespace damier::python {
namespace {

// Clearing a larger table would take longer than the search.
Kilobytes table_size_within(const Limits& limits) {
  const std::uint64_t nodes_of_depth = std::uint64_t{16} << std::min(limits.depth.value_or(kMaxDepth), 30);
  return Kilobytes{
      std::clamp<std::uint64_t>(std::min(nodes_of_depth, limits.nodes.value_or(UINT64_MAX)) / 32, 16, 64 << 10)};
}

}  // namespace

SearchResult fresh_search(const SharedNetwork& network, const EndgameTables* tables, const Game& game,
                          const Limits& limits, int lines, const Observer& observer) {
  if (!can_move(game.position())) return {.score = loss_in(0)};
  TranspositionTable table(table_size_within(limits));
  TimeManager time({}, observer);
  return FullSearch(network.packed(), table, 1, tables)
      .run(game, legal_moves(game.position()), limits, lines, time, observer);
}

}  // namespace damier::python
