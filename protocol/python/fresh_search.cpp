#include "protocol/python/fresh_search.hpp"

#include <algorithm>

namespace damier::python {
namespace {

// Clearing a larger table would take longer than the search.
Kilobytes table_size_within(const Limits& limits) {
  const std::uint64_t nodes_of_depth = std::uint64_t{16} << std::min(limits.depth.value_or(kMaxDepth), 30);
  return Kilobytes{
      std::clamp<std::uint64_t>(std::min(nodes_of_depth, limits.nodes.value_or(UINT64_MAX)) / 32, 16, 64 << 10)};
}

SearchResult search_lines(const PackedNetwork& network, const EndgameTables* tables, const Game& game,
                          const Limits& limits, int lines, const Observer& observer) {
  TranspositionTable table(table_size_within(limits));
  TimeManager time({}, observer);
  return FullSearch(network, table, 1, tables).run(game, legal_moves(game.position()), limits, lines, time, observer);
}

}  // namespace

SearchResult FreshSearch::at_full_strength(const Game& game) const {
  if (!can_move(game.position())) return {.score = loss_in(0)};
  return search_lines(network, &tables, game, limits, 1, observer);
}

Move FreshSearch::move_at_level(int level, const Game& game, const Random& random) const {
  const MoveList moves = legal_moves(game.position());
  if (moves.size() == 1) return moves[0];
  if (level == kFullStrength) return *at_full_strength(game).best;
  const auto search = [&](const Limits& its_limits, int lines, const Observer& its_observer) {
    return search_lines(network, nullptr, game, its_limits, lines, its_observer);
  };
  return *search_at_level(level_numbered(level), search, moves.size(), limits, observer, random).best;
}

}  // namespace damier::python
