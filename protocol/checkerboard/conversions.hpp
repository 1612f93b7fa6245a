#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/rules/game.hpp"
#include "engine/search/limits.hpp"
#include "protocol/checkerboard/api.hpp"

// Positions, moves, games and time limits, between our types and those of the plug-in interface.
namespace damier::checkerboard {

[[nodiscard]] constexpr int colour_code(Colour colour) { return colour == Colour::black ? kBlack : kWhite; }
[[nodiscard]] constexpr Cell cell_of(Square square) { return {7 - column(square), row(square)}; }

// Throws an Error for an unknown code or an impossible position.
[[nodiscard]] Position read_board(const Board& board, int colour);
// Leaves the light cells as they are.
void write_board(Board& board, const Position& position);

[[nodiscard]] MoveRecord record_of(const Position& position, Move move);
// The legal move that leaves this board, which is how a host learns what an engine played.
[[nodiscard]] std::optional<Move> move_leading_to(const Position& position, const Board& board);

// What follows "set gamehist": the position after the last capture or man's move, and the king steps since.
[[nodiscard]] std::string history_text(const Game& game);
// Throws an Error that names the fault.
[[nodiscard]] Game read_history(std::string_view text);

// The three arguments of getmove that say how long to think.
struct Timing {
  double seconds = 0;
  int info = 0;
  int more_info = 0;

  bool operator==(const Timing&) const = default;
};

// A clock, an exact time or an average time; no limit at all for the host's "infinite" level.
[[nodiscard]] Limits limits_of(const Timing& timing);

// The reverse, for a host. The interface has no limit of depth or nodes, so those are left out.
[[nodiscard]] Timing timing_of(const Limits& limits);

}  // namespace damier::checkerboard
