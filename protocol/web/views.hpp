#pragma once

#include <nlohmann/json.hpp>

#include "engine/book/packed_book.hpp"
#include "engine/network/wdl.hpp"
#include "protocol/web/game_tree.hpp"

// The game's things as the page gets them. page/engine/calls.ts has their types.
namespace damier::web {

using Json = nlohmann::json;

// "black", as the page names it.
[[nodiscard]] std::string colour_view(Colour colour);
[[nodiscard]] Json move_view(Move move);
[[nodiscard]] Json moves_view(std::span<const Move> moves);
// A score of the side to move, turned to Black's side, with each side's chances.
[[nodiscard]] Json score_view(Score score, const Position& position, const WdlModel& wdl);
// The score of a draw that the tables know.
[[nodiscard]] Json known_draw_view();
// All that the board shows of the game's present position.
[[nodiscard]] Json position_view(const Game& game, const PackedBook& book);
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

// All JSON leaves through this. Bytes that are not UTF-8 are replaced, where they would otherwise throw.
[[nodiscard]] inline std::string text_of(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}
[[nodiscard]] inline std::string text_in(const Json& request, const char* key) { return request.at(key); }

}  // namespace damier::web
