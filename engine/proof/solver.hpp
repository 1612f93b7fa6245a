#pragma once

#include <functional>

#include "engine/proof/prover.hpp"
#include "engine/proof/solution.hpp"

namespace damier {

// Proves the position's result, and spends what time is left on the moves beside its main line. It returns when all of
// them are settled, its nodes are spent, or `must_stop` says so.
[[nodiscard]] Solution solve(Prover& prover, const Game& game, std::uint64_t max_nodes,
                             const std::function<bool()>& must_stop);

}  // namespace damier
