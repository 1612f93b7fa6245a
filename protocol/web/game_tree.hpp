#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/notation/pdn/record.hpp"

namespace damier::web {

// Of a node in one GameTree. A parent's is less than its children's.
enum class NodeId : std::size_t { root };

// All that is written about one move. The root's comments come before the game.
struct Notes {
  std::string mark;
  std::vector<int> glyphs;
  std::vector<std::string> comments;
  std::vector<std::string> preface, postscript;  // Of the variation that the move starts.

  // The mark, or the one that the glyphs stand for.
  [[nodiscard]] std::string_view shown_mark() const;
  // Throws an Error for text that is no mark.
  void set_mark(std::string_view text);
  // The page shows a star for it.
  [[nodiscard]] bool is_only_move() const;
  void mark_as_only_move();
  // Replaces the words of the comments, and keeps their commands.
  void set_comment(std::string_view text);

  bool operator==(const Notes&) const = default;
};

// A move, and the position that it is played in. After a set-up that is not where the move before led.
struct Step {
  Position before;
  Move move{};

  bool operator==(const Step& other) const { return before == other.before && move.same_effect(other.move); }
};

// A game's moves and variations. The main line follows the first children, and may end before they do: what is tried
// after the end of a game is a variation too.
class GameTree {
 public:
  struct Node {
    Step step;
    Notes notes;
    NodeId parent = NodeId::root;
    std::vector<NodeId> children;
  };

  // It has no moves.
  GameTree(std::vector<pdn::Tag> tags, const Position& start);

  // The tags and the first position, with no moves.
  [[nodiscard]] const pdn::Record& header() const { return header_; }
  [[nodiscard]] pdn::Record& header() { return header_; }
  [[nodiscard]] const Node& operator[](NodeId id) const { return nodes_[static_cast<std::size_t>(id)]; }
  [[nodiscard]] Notes& notes(NodeId id) { return node(id).notes; }

  [[nodiscard]] NodeId end() const { return end_; }
  // The move that goes on with this one's line.
  [[nodiscard]] std::optional<NodeId> next(NodeId id) const;
  // The moves from the first to this one.
  [[nodiscard]] std::vector<NodeId> path_to(NodeId id) const;
  [[nodiscard]] Position position_after(NodeId id) const;
  // The moves that lead here, from the last set-up.
  [[nodiscard]] Game game_at(NodeId id) const;
  // The child that stands for a move of another version of the game. Two variations may start with the same move, and
  // are then told apart by their order.
  [[nodiscard]] std::optional<NodeId> counterpart(NodeId parent, const GameTree& other, NodeId its_move) const;
  // The same move as in another version of the game, or else the last one before it that this version has.
  [[nodiscard]] NodeId nearest_to(const GameTree& other, NodeId its_move) const;

  // As the last child.
  NodeId add(NodeId parent, const Step& step, Notes notes = {});
  void end_main_line_at(NodeId id);

  // The main line of a game that has a result is fixed. This fixes that of one which is still being played.
  void fix_main_line() { is_in_play_ = true; }
  [[nodiscard]] bool is_in_play() const { return is_in_play_; }

  // Each of these edits returns the move to show next, or throws an Error that says why it is refused.

  // Goes on by a legal move, which is added unless it is there.
  NodeId play(NodeId at, Move move);
  // Removes this move and all after it. Its first variation takes its place.
  NodeId cut(NodeId at);
  // Puts the variation that this move is in before the line that it leaves.
  NodeId promote(NodeId at);
  // Ends the main line before this move. What has notes stays, as a variation.
  NodeId take_back(NodeId at);

 private:
  [[nodiscard]] Node& node(NodeId id) { return nodes_[static_cast<std::size_t>(id)]; }
  // Where the first children lead.
  [[nodiscard]] NodeId last_from(NodeId id) const;
  [[nodiscard]] bool is_in_main_line(NodeId id) const;
  [[nodiscard]] bool is_fixed() const { return is_in_play_ || header_.result(); }
  void require_open_main_line() const;
  void put_first(NodeId id);
  void remove(NodeId id);

  pdn::Record header_;
  std::vector<Node> nodes_{1};  // A removed one stays here, with no parent that lists it.
  NodeId end_ = NodeId::root;
  bool is_in_play_ = false;
};

}  // namespace damier::web
