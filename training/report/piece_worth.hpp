#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/rules/position.hpp"

namespace damier::report {

// Positions to question a network with: quiet, near to level, from every stage of random games, and the same on every
// call. Black is to move, and has room for one more piece.
[[nodiscard]] std::vector<Position> probe_positions();

enum class Piece : std::uint8_t { man, king };

// For each square, the mean rise in the mover's lead when it is given that piece there. A square has no value if it is
// vacant in none of the positions, or would crown the man.
using SquareValues = std::array<std::optional<double>, kSquareCount>;
[[nodiscard]] SquareValues piece_worth(Piece piece, std::span<const Position> positions,
                                       const std::function<double(const Position&)>& lead);

}  // namespace damier::report
