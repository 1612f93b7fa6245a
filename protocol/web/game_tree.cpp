#include "protocol/web/game_tree.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "engine/support/error.hpp"
#include "engine/support/text.hpp"
#include "protocol/web/comments.hpp"

namespace damier::web {
namespace {

constexpr std::array<std::string_view, 6> kMarksOfGlyphs{"!", "?", "!!", "??", "!?", "?!"};  // From $1.
constexpr int kOnlyMoveGlyph = 7;

bool is_mark(int glyph) { return glyph >= 1 && glyph <= std::ssize(kMarksOfGlyphs); }

std::vector<NodeId> children_with(const GameTree& tree, NodeId parent, const Step& step) {
  std::vector<NodeId> found = tree[parent].children;
  std::erase_if(found, [&](NodeId child) { return tree[child].step != step; });
  return found;
}

}  // namespace

std::string_view Notes::shown_mark() const {
  const auto glyph = std::ranges::find_if(glyphs, is_mark);
  return mark.empty() && glyph != glyphs.end() ? kMarksOfGlyphs[*glyph - 1] : mark;
}

void Notes::set_mark(std::string_view text) {
  if (!text.empty() && std::ranges::count(kMarksOfGlyphs, text) == 0) throw Error("{} is no mark", in_quotes(text));
  mark = text;
  std::erase_if(glyphs, is_mark);
}

bool Notes::is_only_move() const { return std::ranges::count(glyphs, kOnlyMoveGlyph) > 0; }

void Notes::mark_as_only_move() {
  if (!is_only_move()) glyphs.push_back(kOnlyMoveGlyph);
}

void Notes::set_comment(std::string_view text) {
  comments = comments_of({std::string(trim(text)), parts_of(comments).commands});
}

GameTree::GameTree(std::vector<pdn::Tag> tags, const Position& start)
    : header_{.tags = std::move(tags), .start = start} {}

std::optional<NodeId> GameTree::next(NodeId id) const {
  const std::vector<NodeId>& children = (*this)[id].children;
  return id == end_ || children.empty() ? std::nullopt : std::optional(children.front());
}

NodeId GameTree::last_from(NodeId id) const {
  while (!(*this)[id].children.empty()) id = (*this)[id].children.front();
  return id;
}

std::vector<NodeId> GameTree::path_to(NodeId id) const {
  std::vector<NodeId> path;
  for (; id != NodeId::root; id = (*this)[id].parent) path.push_back(id);
  std::ranges::reverse(path);
  return path;
}

Position GameTree::position_after(NodeId id) const {
  const Step& step = (*this)[id].step;
  return id == NodeId::root ? header_.start : step.before.after(step.move);
}

Game GameTree::game_at(NodeId id) const {
  Game game(header_.start);
  for (const NodeId each : path_to(id)) {
    const Step& step = (*this)[each].step;
    if (step.before != game.position()) game = Game(step.before);
    game.play(step.move);
  }
  return game;
}

std::optional<NodeId> GameTree::counterpart(NodeId parent, const GameTree& other, NodeId its_move) const {
  const Node& wanted = other[its_move];
  const std::vector<NodeId> own = children_with(*this, parent, wanted.step);
  const std::vector<NodeId> others = children_with(other, wanted.parent, wanted.step);
  const auto rank = std::ranges::find(others, its_move) - others.begin();
  return rank < std::ssize(own) ? std::optional(own[rank]) : std::nullopt;
}

NodeId GameTree::nearest_to(const GameTree& other, NodeId its_move) const {
  NodeId nearest = NodeId::root;
  for (const NodeId each : other.path_to(its_move)) {
    const std::optional<NodeId> child = counterpart(nearest, other, each);
    if (!child) break;
    nearest = *child;
  }
  return nearest;
}

NodeId GameTree::add(NodeId parent, const Step& step, Notes notes) {
  const NodeId id{nodes_.size()};
  nodes_.push_back({.step = step, .notes = std::move(notes), .parent = parent});
  node(parent).children.push_back(id);
  return id;
}

void GameTree::end_main_line_at(NodeId id) {
  for (const NodeId each : path_to(id)) put_first(each);
  end_ = id;
}

NodeId GameTree::play(NodeId at, Move move) {
  const Step step{position_after(at), move};
  const std::vector<NodeId> known = children_with(*this, at, step);
  const NodeId played = known.empty() ? add(at, step) : known.front();
  if (at == end_ && !is_fixed()) end_main_line_at(played);
  return played;
}

NodeId GameTree::cut(NodeId at) {
  if (at == NodeId::root) throw Error("no move is chosen");
  const bool is_main = is_in_main_line(at);
  if (is_main) require_open_main_line();
  remove(at);
  if (is_main) end_ = last_from(node(at).parent);
  return node(at).parent;
}

NodeId GameTree::promote(NodeId at) {
  NodeId first = at;
  while (first != NodeId::root && next(node(first).parent) == first) first = node(first).parent;
  if (first == NodeId::root) throw Error("this is already the main line");
  if (is_in_main_line(node(first).parent)) {
    // A problem has a result but no moves, and may be given its solution.
    if (is_in_play_ || end_ != NodeId::root) require_open_main_line();
    end_main_line_at(last_from(first));
  }
  put_first(first);
  return at;
}

NodeId GameTree::take_back(NodeId at) {
  if (at == NodeId::root || !is_in_main_line(at)) throw Error("there is no move to take back");
  require_open_main_line();
  NodeId last = std::exchange(end_, node(at).parent);
  for (; last != end_ && node(last).children.empty() && node(last).notes == Notes{}; last = node(last).parent)
    remove(last);
  return end_;
}

bool GameTree::is_in_main_line(NodeId id) const {
  return id == NodeId::root || std::ranges::count(path_to(end_), id) > 0;
}

void GameTree::require_open_main_line() const {
  if (header_.result()) throw Error("this game has a result, so its moves stay as they were played");
  if (is_in_play_) throw Error("this game is still being played, so its moves change only under Play");
}

void GameTree::put_first(NodeId id) {
  std::vector<NodeId>& siblings = node(node(id).parent).children;
  const auto found = std::ranges::find(siblings, id);
  std::rotate(siblings.begin(), found, found + 1);
}

void GameTree::remove(NodeId id) { std::erase(node(node(id).parent).children, id); }

}  // namespace damier::web
