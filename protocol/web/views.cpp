#include "protocol/web/views.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "engine/analysis/annotation.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/web/comments.hpp"
#include "protocol/web/opening_names.hpp"
#include "protocol/web/tree_pdn.hpp"

namespace damier::web {
namespace {

Json ending_view(const Game& game) {
  const std::optional<Ending> ending = game.ending();
  if (!ending) return nullptr;
  const Position& position = game.position();
  std::string reason = "Forty moves each without a capture or a move of a man";
  if (ending->cause == Ending::Cause::repetition) reason = "The same position came for the third time";
  if (ending->cause == Ending::Cause::no_move)
    reason =
        fmt::format("{} {}", colour_name(position.side), position.own.any() ? "cannot move" : "has no pieces left");
  return {{"result", pdn::result_text(ending->result)}, {"reason", reason}};
}

Json book_view(const Position& position, const std::optional<PackedBook>& book) {
  std::vector<BookMove> moves = book ? book->moves_in(position) : std::vector<BookMove>();
  std::ranges::stable_sort(moves, std::greater{}, &BookMove::score);
  Json view = Json::array();
  for (const BookMove& each : moves)
    view.push_back({{"move", move_view(each.move)}, {"score", score_view(each.score, position, WdlModel())}});
  return view;
}

// The first moves of the variations that leave the line after this move.
std::span<const NodeId> variations_after(const GameTree& tree, NodeId id) {
  return std::span(tree[id].children).subspan(tree.next(id) ? 1 : 0);
}

// How the page and its links name a move, as "4.0.2": its index in the main line, and then for each variation that is
// entered, that variation's index and the move's index in it. The root's place is empty.
using Places = std::map<NodeId, std::string>;

// Names the moves of a line that follow `last`, and their variations.
void add_places(Places& places, const GameTree& tree, NodeId last, const std::string& prefix, std::size_t index) {
  for (std::optional id = last; id; ++index) {
    std::size_t rank = 0;
    for (const NodeId first : variations_after(tree, *id)) {
      const std::string its_prefix = fmt::format("{}{}.{}.", prefix, index, rank++);
      places[first] = its_prefix + "0";
      add_places(places, tree, first, its_prefix, 1);
    }
    id = tree.next(*id);
    if (id) places[*id] = prefix + std::to_string(index);
  }
}

Places places_in(const GameTree& tree) {
  Places places{{NodeId::root, ""}};
  add_places(places, tree, NodeId::root, "", 0);
  return places;
}

class LineViews {
 public:
  explicit LineViews(const GameTree& tree) : tree_(tree), places_(places_in(tree)) {}

  [[nodiscard]] Json main_line() const {
    const auto [plies, number] = plies_from(tree_.next(NodeId::root), 1, true);
    return {{"preface", parts_of(tree_[NodeId::root].notes.comments).words},
            {"plies", plies},
            {"postscript", ""},
            {"tries", variations(tree_.end(), number)}};
  }

 private:
  [[nodiscard]] Json variations(NodeId after, int number) const {
    Json lines = Json::array();
    for (const NodeId first : variations_after(tree_, after))
      lines.push_back({{"preface", parts_of(tree_[first].notes.preface).words},
                       {"plies", plies_from(first, number, false).first},
                       {"postscript", parts_of(tree_[first].notes.postscript).words},
                       {"tries", Json::array()}});
    return lines;
  }

  // With the number of the move after them. A variation's first ply leaves its siblings to the ply that it replaces.
  [[nodiscard]] std::pair<Json, int> plies_from(std::optional<NodeId> id, int number, bool is_main) const {
    Json plies = Json::array();
    for (; id; id = tree_.next(*id)) {
      const GameTree::Node& node = tree_[*id];
      const bool is_set_up = node.step.before != tree_.position_after(node.parent);
      plies.push_back({{"place", places_.at(*id)},
                       {"previous", places_.at(node.parent)},
                       {"setUp", is_set_up ? to_fen(node.step.before) : ""},
                       {"number", number},
                       {"mover", colour_view(node.step.before.side)},
                       {"text", to_text(node.step.move)},
                       {"mark", node.notes.shown_mark()},
                       {"isOnlyMove", node.notes.is_only_move()},
                       {"comment", parts_of(node.notes.comments).words},
                       {"variations", is_main || !plies.empty() ? variations(node.parent, number) : Json::array()}});
      if (node.step.before.side == Colour::white) ++number;
    }
    return {std::move(plies), number};
  }

  const GameTree& tree_;
  Places places_;
};

bool has_notes(const GameTree& tree) {
  for (std::optional id = NodeId::root; id; id = tree.next(*id))
    if (tree[*id].notes != Notes{} || !variations_after(tree, *id).empty()) return true;
  return false;
}

}  // namespace

std::string colour_view(Colour colour) { return lower_case(colour_name(colour)); }

Json move_view(Move move) {
  std::vector<int> path, captured;
  for (const Square square : move.path()) path.push_back(number(square));
  for (const Square square : move.jumped()) captured.push_back(number(square));
  return {{"text", to_text(move)}, {"path", path}, {"captured", captured}};
}

Json moves_view(std::span<const Move> moves) {
  Json view = Json::array();
  for (const Move move : moves) view.push_back(move_view(move));
  return view;
}

Json score_view(Score score, const Position& position, const WdlModel& wdl, bool is_known) {
  if (position.side == Colour::white) score = -score;
  const Chances chances = wdl.chances(score, position, is_known);
  std::string text = is_known && score == kDraw ? "Draw" : analysis::score_text(score);
  if (is_decisive(score) && !counts_plies(score))
    text = pdn::result_text(win_for(score > 0 ? Colour::black : Colour::white));
  return {{"text", text},
          {"value", score},
          {"chances", {{"black", chances.win}, {"draw", chances.draw}, {"white", chances.loss}}}};
}

Json position_view(const Game& game, const std::optional<PackedBook>& book) {
  const Position& position = game.position();
  const MoveList moves = legal_moves(position);
  Json last;
  if (!game.moves().empty())
    last = {{"move", move_view(game.moves().back())}, {"before", letters_of(game.positions().last(2).front(), '.')}};
  return {{"fen", to_fen(position)},
          {"side", colour_view(position.side)},
          {"pieces", letters_of(position, '.')},
          {"moves", moves_view({moves.begin(), moves.end()})},
          {"last", last},
          {"ending", ending_view(game)},
          {"opening", opening_name(game)},
          {"book", book_view(position, book)}};
}

Json heading_view(const GameTree& tree) {
  const pdn::Record& header = tree.header();
  return {{"black", header.tag("Black")},
          {"white", header.tag("White")},
          {"event", header.tag("Event")},
          {"date", header.tag("Date")},
          {"result", pdn::result_text(header.result())},
          {"termination", header.tag("Termination")},
          {"opening", opening_name(tree.game_at(tree.end()))},
          {"firstMover", colour_view(header.start.side)},
          {"plies", tree.path_to(tree.end()).size()},
          {"hasNotes", has_notes(tree)}};
}

Json record_view(const GameTree& tree) {
  Json tags = Json::object();
  for (const pdn::Tag& tag : tree.header().tags) tags[tag.name] = tree.header().tag(tag.name);
  return {{"heading", heading_view(tree)},
          {"tags", std::move(tags)},
          {"start", to_fen(tree.header().start)},
          {"line", LineViews(tree).main_line()}};
}

Json cursor_view(const Cursor& cursor) {
  return {{"pdn", pdn_of(cursor.tree)}, {"place", places_in(cursor.tree).at(cursor.at)}};
}

Cursor cursor_in(const Json& request) {
  GameTree tree = tree_in(request);
  if (request.value("isInPlay", false)) tree.fix_main_line();
  const std::string wanted = text_in(request, "place");
  for (const auto& [id, place] : places_in(tree))
    if (place == wanted) return {std::move(tree), id};
  throw Error("the game has no move at {}", in_quotes(wanted));
}

GameTree tree_in(const Json& request, const char* key) { return tree_of(read_record(text_in(request, key))); }

Game game_in(const Json& request) {
  if (request.contains("pdn")) return cursor_in(request).game();
  Game game(request.contains("fen") ? parse_fen(text_in(request, "fen")) : Position::start());
  for (const Json& move : request.at("moves")) game.play(parse_move(game.position(), as_text(move, "a move")));
  return game;
}

std::string as_text(const Json& value, std::string_view what) {
  if (!value.is_string()) throw Error("{} must be a string, not {}", what, in_quotes(text_of(value)));
  return value;
}

}  // namespace damier::web
