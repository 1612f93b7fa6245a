#pragma once

#include "engine/storage/files.hpp"
#include "training/arena/adjudicators.hpp"

namespace damier::arena {

// Gives the result of best play under the draw rules, once a game is in the built-in tables or those of the folder,
// whose name may be empty. Throws an Error if the folder has none. A bad table is named on standard error.
[[nodiscard]] Adjudicator result_by_endgame_tables(const Path& folder);

}  // namespace damier::arena
