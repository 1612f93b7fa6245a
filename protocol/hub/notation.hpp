#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/rules/game.hpp"
#include "engine/rules/score.hpp"

// Hub is defined for the 10x10 game only. This is the notation that pydraughts uses for English checkers, in which
// a position has the board turned round and the colours exchanged, while a move has the usual square numbers.
namespace damier::hub {

// The start is "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww": the side to move, then squares 32 down to 1.
[[nodiscard]] std::string position_text(const Position& position);
// Throws an Error that names the fault.
[[nodiscard]] Position read_position(std::string_view text);

// "11-15", or a capture's two ends and then the captured squares: "10x26x14x22".
[[nodiscard]] std::string move_text(Move move);
[[nodiscard]] std::string moves_text(std::span<const Move> moves);
// Also reads PDN's forms of a capture, which cannot be mistaken for Hub's. Throws an Error that names the fault.
[[nodiscard]] Move read_move(const Position& position, std::string_view text);

// In men. Beyond 90 it counts plies, so that 99.95 is a win in five; a win by the endgame tables is 90.
[[nodiscard]] std::string score_text(Score score);

// The values of a `pos` command.
[[nodiscard]] Game read_game(std::string_view position, std::string_view moves);

}  // namespace damier::hub
