#pragma once

#include <string>
#include <vector>

#include "engine/endgames/solver/draft.hpp"

namespace damier {

// The compressed pages of a finished draft, each expanded again to check it.
[[nodiscard]] std::vector<std::string> packed_pages(const Draft& draft, int threads);

}  // namespace damier
