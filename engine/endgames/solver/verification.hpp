#pragma once

#include "engine/endgames/solver/solved_slices.hpp"
#include "engine/endgames/solver/working_table.hpp"

namespace damier {

// Checks that each position of the block has the outcome and distance of its best move, and counts them. It works
// forwards, with the moves of the game itself, and so shares none of the solver's. Throws an Error at a wrong one.
[[nodiscard]] OutcomeCounts verify_block(const Block& block, const WorkingTable& draft, const WorkingTable& mirror,
                                         const SolvedSlices& solved);

}  // namespace damier
