#pragma once

#include <string>
#include <vector>

#include "engine/endgames/solver/working_table.hpp"

namespace damier {

// The compressed pages of a finished draft, each expanded again to check it.
[[nodiscard]] std::vector<std::string> packed_pages(const WorkingTable& draft, int threads);

}  // namespace damier
