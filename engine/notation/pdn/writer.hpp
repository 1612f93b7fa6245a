#pragma once

#include <string>

#include "engine/notation/pdn/record.hpp"

namespace damier::pdn {

// The game as PDN 3.0, ending in an empty line so that games can be joined. Any text may be in a tag's value or a
// comment, and stays text there: what PDN cannot hold, such as a closing brace, is replaced by something near it.
[[nodiscard]] std::string to_pdn(const Record& record);

}  // namespace damier::pdn
