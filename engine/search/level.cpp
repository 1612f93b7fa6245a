#include "engine/search/level.hpp"

#include <algorithm>
#include <array>

namespace damier {
namespace {

constexpr std::array<Level, kFullStrength - 1> kLevels{{
    {.depth = 1, .nodes = 1'000, .haste = 0, .oversight = 0.7, .misjudgement = 50},
    {.depth = 2, .nodes = 1'000, .haste = 0.5, .oversight = 0.3, .misjudgement = 40},
    {.depth = 2, .nodes = 1'000, .haste = 0.3, .oversight = 0.1, .misjudgement = 32},
    {.depth = 3, .nodes = 1'500, .haste = 0.3, .oversight = 0.04, .misjudgement = 25},
    {.depth = 4, .nodes = 2'000, .haste = 0.25, .oversight = 0.01, .misjudgement = 19},
    {.depth = 5, .nodes = 3'000, .haste = 0.2, .oversight = 0, .misjudgement = 14},
    {.depth = 7, .nodes = 6'000, .haste = 0.15, .oversight = 0, .misjudgement = 10},
    {.depth = 9, .nodes = 15'000, .haste = 0.1, .oversight = 0, .misjudgement = 6},
    {.depth = 12, .nodes = 40'000, .haste = 0.05, .oversight = 0, .misjudgement = 3},
}};

int pieces_taken(const SearchInfo& report) { return report.line.front().captured().count(); }

// To one who does not see the capture that answers it, the move looks as good as the best.
bool is_tempting(const SearchInfo& report, const SearchInfo& best) {
  const bool allows_capture = report.line.size() > 1 && report.line[1].is_jump();
  return allows_capture && pieces_taken(report) >= pieces_taken(best) && !is_decisive(best.score);
}

}  // namespace

Level level_numbered(int number) { return kLevels.at(number - 1); }

std::size_t favourite(const Level& level, std::span<const SearchInfo> lines, Random random) {
  std::vector<double> opinions;
  for (const SearchInfo& report : lines) {
    const bool overlooks = is_tempting(report, lines.front()) && random.chance(level.oversight);
    const Score seen = overlooks ? lines.front().score : report.score;
    // A win in sight is no matter of opinion; an error here would put it off for ever.
    opinions.push_back(seen + (is_decisive(seen) ? 0 : level.misjudgement * random.normal()));
  }
  return std::ranges::max_element(opinions) - opinions.begin();
}

SearchResult search_at_level(const Level& level, const LineSearch& search, std::size_t move_count, Limits limits,
                             const Observer& observer, const Random& random) {
  const int depth = random.fork("haste").chance(level.haste) ? (level.depth + 1) / 2 : level.depth;
  limits.depth = std::min(depth, limits.depth.value_or(depth));
  limits.nodes = std::min(level.nodes, limits.nodes.value_or(level.nodes));

  // Only the scores of one depth can be compared, so a depth counts once it has them all.
  std::vector<SearchInfo> lines, under_way;
  Observer collector = observer;
  collector.on_info = [&](const SearchInfo& report) {
    if (report.rank == 1) under_way.clear();
    under_way.push_back(report);
    if (under_way.size() == move_count) lines = under_way;
  };
  const SearchResult searched = search(limits, static_cast<int>(move_count), collector);
  if (lines.empty()) return searched;

  SearchInfo& chosen = lines[favourite(level, lines, random.fork("opinions"))];
  chosen.rank = 1;
  chosen.nodes = searched.nodes;
  if (observer.on_info) observer.on_info(chosen);
  return {.best = chosen.line.front(),
          .reply = chosen.line.size() > 1 ? std::optional(chosen.line[1]) : std::nullopt,
          .score = chosen.score,
          .nodes = searched.nodes};
}

}  // namespace damier
