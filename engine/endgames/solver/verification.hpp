#pragma once

#include "engine/endgames/solver/draft.hpp"
#include "engine/endgames/solver/solved_slices.hpp"

namespace damier {

// Checks that each position of the block has the outcome and distance of its best move, and counts them. It works
// forwards, with the moves of the game itself, and so shares none of the solver's. Throws an Error at a wrong one.
[[nodiscard]] Census verify_block(const Block& block, const Draft& draft, const Draft& mirror,
                                  const SolvedSlices& solved);

}  // namespace damier
