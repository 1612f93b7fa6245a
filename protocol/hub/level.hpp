#pragma once

#include "engine/search/limits.hpp"
#include "protocol/hub/line.hpp"

namespace damier::hub {

// The limits of a `level` line, which are none for `level infinite`. Throws an Error that names the fault.
[[nodiscard]] Limits read_level(const Line& line);

}  // namespace damier::hub
