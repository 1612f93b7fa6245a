#pragma once

#include <array>
#include <cstdint>
#include <string>

#include "engine/rules/game.hpp"

namespace damier::play {

enum class Look : std::uint8_t { plain, coloured };

struct BoardView {
  Look look = Look::plain;
  Colour at_bottom = Colour::black;
};

// The present position, with the numbers of the squares, the last move marked, and each player's name at their end.
[[nodiscard]] std::string board_text(const Game& game, const BoardView& view, const std::array<std::string, 2>& names);

}  // namespace damier::play
