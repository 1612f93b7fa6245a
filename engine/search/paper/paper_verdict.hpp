#pragma once

#include "engine/search/limits.hpp"
#include "engine/search/paper/paper_search.hpp"
#include "engine/search/time_manager.hpp"

namespace damier {

// The paper's search as the engine offers it: to the depth asked for, or else the paper's own. If a deeper search is
// stopped, the answer is that of the paper's depth. The candidates are legal moves, and at least one.
[[nodiscard]] SearchResult run_paper_search(const PackedNetwork& network, const Position& position,
                                            const MoveList& candidates, const Limits& limits, TimeManager& time,
                                            const Observer& observer);

}  // namespace damier
