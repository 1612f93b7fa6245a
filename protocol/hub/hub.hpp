#pragma once

#include "protocol/hub/line.hpp"
#include "protocol/stream/connection.hpp"

namespace damier::hub {

// The engine's side of Hub, version 2.
[[nodiscard]] Protocol protocol();

// The limits of a `level` line, which are none for `level infinite`. Throws an Error that names the fault.
[[nodiscard]] Limits read_level(const Line& line);

}  // namespace damier::hub
