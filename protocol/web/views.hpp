#pragma once

#include <nlohmann/json.hpp>

#include "engine/book/packed_book.hpp"
#include "engine/network/wdl.hpp"
#include "protocol/web/game_tree.hpp"

// The game's things as JavaScript gets them. binding/calls.ts has their types.
namespace damier::web {

using Json = nlohmann::json;

// "black", as the page names it.
[[nodiscard]] std::string colour_view(Colour colour);
[[nodiscard]] Json move_view(Move move);
[[nodiscard]] Json moves_view(std::span<const Move> moves);
// A score of the side to move, turned to Black's side, with each side's chances. `is_known` says that the endgame
// tables gave it.
[[nodiscard]] Json score_view(Score score, const Position& position, const WdlModel& wdl, bool is_known = false);
// All that the board shows of the game's present position.
[[nodiscard]] Json position_view(const Game& game, const std::optional<PackedBook>& book);
// The tags, and the moves with their variations and comments.
[[nodiscard]] Json record_view(const GameTree& tree);
// The players, the result and so on, for a list of games.
[[nodiscard]] Json heading_view(const GameTree& tree);

// The page holds a game as a cursor: its PDN, and a place in it.
struct Cursor {
  GameTree tree;
  NodeId at = NodeId::root;

  [[nodiscard]] Game game() const { return tree.game_at(at); }
};
[[nodiscard]] Json cursor_view(const Cursor& cursor);
[[nodiscard]] Cursor cursor_in(const Json& request);
[[nodiscard]] GameTree tree_in(const Json& request, const char* key = "pdn");
// Up to a cursor, or else from a list of moves and the FEN before them, which is much quicker to read.
[[nodiscard]] Game game_in(const Json& request);

// All JSON leaves through this. Bytes that are not UTF-8 are replaced, where they would otherwise throw.
[[nodiscard]] inline std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}
// Throws an Error that names `what`, for anything but a string.
[[nodiscard]] std::string as_text(const Json& value, std::string_view what);
[[nodiscard]] inline std::string text_in(const Json& request, const char* key) { return as_text(request.at(key), key); }

}  // namespace damier::web
