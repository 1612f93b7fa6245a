#pragma once

#include <string>
#include <string_view>

#include "training/studies/rook/chess.hpp"

namespace damier::studies::rook {

// A chess FEN. Whatever follows the side to move is ignored. An Error names the rank or the piece at fault.
[[nodiscard]] Position read_fen(std::string_view text);
[[nodiscard]] std::string fen_of(const Position& position);

// Standard algebraic notation: "Kb6", "Kxc8", "Rc8#".
[[nodiscard]] std::string move_text(const Position& before, const Position& after);

}  // namespace damier::studies::rook
