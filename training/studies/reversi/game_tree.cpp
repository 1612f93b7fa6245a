#include "training/studies/reversi/game_tree.hpp"

#include <algorithm>
#include <tuple>

#include "engine/search/plain/plain_search.hpp"

namespace damier::studies::reversi {
namespace {

constexpr int kLongRun = 3;

// A position of the tree, with all the lines that transpose to it.
struct Node {
  Squares mover, other;
  std::uint64_t lines;
  float chance;  // That random play takes one of them.
  Side side;
  std::uint8_t first_run;  // How many of the last discs the first player placed, up to kLongRun.

  [[nodiscard]] auto key() const { return std::tie(mover, other, side, first_run); }
};

Node canonical(Node node) {
  const std::array<Squares, 8> movers = images(node.mover), others = images(node.other);
  for (int image = 1; image < 8; ++image) {
    if (std::tie(movers[image], others[image]) >= std::tie(node.mover, node.other)) continue;
    node.mover = movers[image];
    node.other = others[image];
  }
  return node;
}

void merge_transpositions(std::vector<Node>& nodes) {
  std::sort(nodes.begin(), nodes.end(), [](const Node& a, const Node& b) { return a.key() < b.key(); });
  std::size_t kept = 0;
  for (const Node& node : nodes) {
    if (kept > 0 && nodes[kept - 1].key() == node.key()) {
      nodes[kept - 1].lines += node.lines;
      nodes[kept - 1].chance += node.chance;
    } else {
      nodes[kept++] = node;
    }
  }
  nodes.resize(kept);
}

// The shorter games come first.
void count_ending(const Board& board, const Position& end, const Node& node, GameCounts& counts) {
  if (counts.games() == 0) counts.shortest = std::popcount(end.discs() & ~kStart.discs());
  const int lead = end.lead_of(Side::first);
  if (lead == 0) {
    counts.draws += node.lines;
    if (!counts.lowest_drawn_score) counts.lowest_drawn_score = end.count(Side::first);
  } else {
    (lead > 0 ? counts.first_wins : counts.second_wins) += node.lines;
    (lead > 0 ? counts.first_chance : counts.second_chance) += node.chance;
  }
  if (end.discs() != board.squares) counts.blocked += node.lines;
  if (node.first_run == kLongRun) counts.first_ends_alone += node.lines;
}

std::vector<Node> next_layer(const Board& board, const std::vector<Node>& layer, GameCounts& counts) {
  std::vector<Node> next;
  for (const Node& node : layer) {
    Position position{node.mover, node.other, node.side};
    Moves moves = legal_moves(board, position);
    if (moves.empty()) {
      count_ending(board, position, node, counts);
      continue;
    }
    if (moves.front() == kPass) {
      position = position.passed();
      moves = legal_moves(board, position);
    }
    const float chance = node.chance / static_cast<float>(moves.size());
    const int run = position.side == Side::first ? std::min(node.first_run + 1, kLongRun) : 0;
    for (const Square move : moves) {
      const Position child = position.after(move);
      next.push_back(
          canonical({child.mover, child.other, node.lines, chance, child.side, static_cast<std::uint8_t>(run)}));
    }
  }
  merge_transpositions(next);
  return next;
}

// The sets that a disc on `square` may have turned, the empty one first: in each direction, the start of its run of
// own discs, short of the last one, which closed the run.
std::vector<Squares> possible_turns(Squares own, Square square) {
  std::vector<Squares> turns{0};
  for (int direction = 0; direction < kDirections; ++direction) {
    const std::size_t before = turns.size();
    Squares run = 0;
    for (Squares next = shifted(only(square), direction) & own; (shifted(next, direction) & own) != 0;
         next = shifted(next, direction)) {
      run |= next;
      for (std::size_t turn = 0; turn < before; ++turn) turns.push_back(turns[turn] | run);
    }
  }
  return turns;
}

}  // namespace

GameCounts count_games(const Board& board, const Position& root,
                       const std::function<void(int, std::size_t)>& on_layer) {
  GameCounts counts;
  std::vector<Node> layer{{root.mover, root.other, 1, 1, root.side, 0}};
  for (int empty = std::popcount(board.squares & ~root.discs()); !layer.empty(); --empty) {
    if (on_layer) on_layer(empty, layer.size());
    layer = next_layer(board, layer, counts);
  }
  return counts;
}

PerfectPlay perfect_play(const Board& board, const Position& root) {
  const Reversi game{board};
  plain::Result<Reversi> result = plain::alpha_beta(game, root, plain::kToTheEnd);
  PerfectPlay play{{}, root, result.nodes};
  while (result.best) {
    play.line.push_back(*result.best);
    play.end = play.end.after(*result.best);
    // The value is known from here on, so the narrowest window around it finds the move.
    const int value = -result.value;
    result = plain::alpha_beta(game, play.end, plain::kToTheEnd, value - 1, value + 1);
  }
  return play;
}

Predecessors predecessors(const Position& position, Side placer) {
  const Position target = position.side == placer ? position.passed() : position;
  Predecessors found;
  for (Squares left = target.other & ~kStart.discs(); left != 0; left &= left - 1) {
    const Square square = std::countr_zero(left);
    for (const Squares turned : possible_turns(target.other, square)) {
      if (turned == 0) continue;
      ++found.by_formula;
      const Position before{target.other ^ turned ^ only(square), target.mover | turned, placer};
      if (before.after(square) == target) found.legal.push_back(before);
    }
  }
  return found;
}

std::set<Position> reachable_positions(const Board& board) {
  std::set<Position> reached{kStart};
  for (std::vector<Position> waiting{kStart}; !waiting.empty();) {
    const Position position = waiting.back();
    waiting.pop_back();
    for (const Square move : legal_moves(board, position))
      if (reached.insert(position.after(move)).second) waiting.push_back(position.after(move));
  }
  return reached;
}

}  // namespace damier::studies::reversi
