#pragma once

#include "engine/endgames/solver/solved_slices.hpp"
#include "engine/endgames/solver/working_table.hpp"

namespace damier {

// Fills in a block of `draft` and its turned twin in `mirror`, the draft with the other side to move, which may be the
// same one. The stages before the block's must be finished. Different threads may solve different blocks of a stage.
void solve_block(const Block& block, WorkingTable& draft, WorkingTable& mirror, const SolvedSlices& solved);

}  // namespace damier
