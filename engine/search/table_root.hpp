#pragma once

#include <functional>
#include <optional>

#include "engine/endgames/table_play.hpp"
#include "engine/search/limits.hpp"

namespace damier {

// A search for one line among some moves, which does not probe the tables.
using SearchWithoutTables = std::function<SearchResult(const MoveList&, const Limits&, const Observer&)>;

// Plays a position that is in the tables, and is empty for any other. The tables' distance chooses the move, so
// winning needs no judgement at all. The search only picks among equals, or takes over where it sees to the end of
// the game.
[[nodiscard]] std::optional<SearchResult> search_with_tables(const EndgameTables& tables, const Game& game,
                                                             const MoveList& candidates, const Limits& limits,
                                                             int lines, const Observer& observer,
                                                             const SearchWithoutTables& search);

}  // namespace damier
