#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "training/studies/reversi/reversi.hpp"

// A diagram has a letter a square: O for the first player, X for the second, '.' if empty, '#' outside the board.
namespace damier::studies::reversi {

// "a1" is the top left corner.
[[nodiscard]] std::string name_of(const Board& board, Square move);
[[nodiscard]] std::vector<std::string> diagram_of(const Board& board, const Position& position);

// The rows with '/' between them, then a space and the letter of the side to move: ".O../.OO./.OX./.... X".
// An Error names the square at fault.
[[nodiscard]] Position read_position(const Board& board, std::string_view text);

}  // namespace damier::studies::reversi
