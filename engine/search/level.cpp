#include "engine/search/level.hpp"

#include <algorithm>
#include <array>
#include <cassert>

namespace damier {
namespace {

constexpr std::array<Level, kFullStrength - 1> kLevels{{
    {.depth = 1, .nodes = 1'000, .shallow_chance = 0, .blunder_chance = 0.7, .eval_noise = 50},
    {.depth = 2, .nodes = 1'000, .shallow_chance = 0.5, .blunder_chance = 0.3, .eval_noise = 40},
    {.depth = 2, .nodes = 1'000, .shallow_chance = 0.3, .blunder_chance = 0.1, .eval_noise = 32},
    {.depth = 3, .nodes = 1'500, .shallow_chance = 0.3, .blunder_chance = 0.04, .eval_noise = 25},
    {.depth = 4, .nodes = 2'000, .shallow_chance = 0.25, .blunder_chance = 0.01, .eval_noise = 19},
    {.depth = 5, .nodes = 3'000, .shallow_chance = 0.2, .blunder_chance = 0, .eval_noise = 14},
    {.depth = 7, .nodes = 6'000, .shallow_chance = 0.15, .blunder_chance = 0, .eval_noise = 10},
    {.depth = 9, .nodes = 15'000, .shallow_chance = 0.1, .blunder_chance = 0, .eval_noise = 6},
    {.depth = 12, .nodes = 40'000, .shallow_chance = 0.05, .blunder_chance = 0, .eval_noise = 3},
}};

int pieces_taken(const SearchInfo& info) { return info.line.front().captured().count(); }

// To one who does not see the capture that answers it, the move looks as good as the best.
bool is_tempting(const SearchInfo& info, const SearchInfo& best) {
  const bool allows_capture = info.line.size() > 1 && info.line[1].is_jump();
  return allows_capture && pieces_taken(info) >= pieces_taken(best) && !is_decisive(best.score);
}

}  // namespace

Level level_numbered(int number) { return kLevels.at(number - 1); }

std::size_t pick_move(const Level& level, std::span<const SearchInfo> lines, Random random) {
  std::vector<double> noisy_scores;
  for (const SearchInfo& info : lines) {
    const bool overlooks = is_tempting(info, lines.front()) && random.chance(level.blunder_chance);
    const Score seen = overlooks ? lines.front().score : info.score;
    // A win in sight gets no noise, which would put it off for ever.
    noisy_scores.push_back(seen + (is_decisive(seen) ? 0 : level.eval_noise * random.normal()));
  }
  return std::ranges::max_element(noisy_scores) - noisy_scores.begin();
}

SearchResult search_at_level(const Level& level, const LineSearch& search, std::size_t move_count, Limits limits,
                             const Observer& observer, const Random& random) {
  const int depth = random.fork("haste").chance(level.shallow_chance) ? (level.depth + 1) / 2 : level.depth;
  limits.depth = std::min(depth, limits.depth.value_or(depth));
  limits.nodes = std::min(level.nodes, limits.nodes.value_or(level.nodes));

  SearchResult searched = with_lines({.wants_stop = observer.wants_stop, .is_pondering = observer.is_pondering},
                                     std::bind_front(search, limits, static_cast<int>(move_count)));
  assert(searched.lines.size() == move_count);

  SearchInfo& chosen = searched.lines[pick_move(level, searched.lines, random.fork("opinions"))];
  chosen.rank = 1;
  chosen.nodes = searched.nodes;
  if (observer.on_info) observer.on_info(chosen);
  return SearchResult::of(chosen.line, chosen.score, searched.nodes);
}

}  // namespace damier
