#pragma once

#include <string_view>

#include "engine/rules/position.hpp"

namespace damier::play {

// A move as a person types it: "11-15", "11 15", "1115", "11 to 15", "3. 11-15!", or a capture by its two ends.
// Throws an Error that says why it is no legal move, or may be more than one.
[[nodiscard]] Move read_typed_move(const Position& position, std::string_view text);

}  // namespace damier::play
