#include "training/studies/reversi/game_tree.hpp"

#include <algorithm>
#include <tuple>

#include "engine/search/plain/plain_search.hpp"

namespace damier::studies::reversi {
namespace {

constexpr int kLongRun = 3;

// All the lines that lead to one position.
struct Bundle {
  Squares mover, other;
  std::uint64_t lines;
  float chance;  // That random play takes one of them.
  Side side;
  std::uint8_t first_run;  // How many of the last discs the first player placed, up to kLongRun.

  [[nodiscard]] auto key() const { return std::tie(mover, other, side, first_run); }
};

Bundle least_image(Bundle bundle) {
  const std::array<Squares, 8> movers = images(bundle.mover), others = images(bundle.other);
  for (int image = 1; image < 8; ++image) {
    if (std::tie(movers[image], others[image]) >= std::tie(bundle.mover, bundle.other)) continue;
    bundle.mover = movers[image];
    bundle.other = others[image];
  }
  return bundle;
}

void merge_equals(std::vector<Bundle>& bundles) {
  std::sort(bundles.begin(), bundles.end(), [](const Bundle& a, const Bundle& b) { return a.key() < b.key(); });
  std::size_t kept = 0;
  for (const Bundle& bundle : bundles) {
    if (kept > 0 && bundles[kept - 1].key() == bundle.key()) {
      bundles[kept - 1].lines += bundle.lines;
      bundles[kept - 1].chance += bundle.chance;
    } else {
      bundles[kept++] = bundle;
    }
  }
  bundles.resize(kept);
}

// The shorter games come first.
void count_ending(const Board& board, const Position& end, const Bundle& bundle, Census& census) {
  if (census.games() == 0) census.shortest = std::popcount(end.discs() & ~kStart.discs());
  const int lead = end.lead_of(Side::first);
  if (lead == 0) {
    census.draws += bundle.lines;
    if (!census.lowest_drawn_score) census.lowest_drawn_score = end.count(Side::first);
  } else {
    (lead > 0 ? census.first_wins : census.second_wins) += bundle.lines;
    (lead > 0 ? census.first_chance : census.second_chance) += bundle.chance;
  }
  if (end.discs() != board.squares) census.blocked += bundle.lines;
  if (bundle.first_run == kLongRun) census.first_ends_alone += bundle.lines;
}

std::vector<Bundle> next_layer(const Board& board, const std::vector<Bundle>& layer, Census& census) {
  std::vector<Bundle> next;
  for (const Bundle& bundle : layer) {
    Position position{bundle.mover, bundle.other, bundle.side};
    Moves moves = legal_moves(board, position);
    if (moves.empty()) {
      count_ending(board, position, bundle, census);
      continue;
    }
    if (moves.front() == kPass) {
      position = position.passed();
      moves = legal_moves(board, position);
    }
    const float chance = bundle.chance / static_cast<float>(moves.size());
    const int run = position.side == Side::first ? std::min(bundle.first_run + 1, kLongRun) : 0;
    for (const Square move : moves) {
      const Position child = position.after(move);
      next.push_back(
          least_image({child.mover, child.other, bundle.lines, chance, child.side, static_cast<std::uint8_t>(run)}));
    }
  }
  merge_equals(next);
  return next;
}

}  // namespace

Census take_census(const Board& board, const Position& root, const std::function<void(int, std::size_t)>& on_layer) {
  Census census;
  std::vector<Bundle> layer{{root.mover, root.other, 1, 1, root.side, 0}};
  for (int empty = std::popcount(board.squares & ~root.discs()); !layer.empty(); --empty) {
    if (on_layer) on_layer(empty, layer.size());
    layer = next_layer(board, layer, census);
  }
  return census;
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

}  // namespace damier::studies::reversi
