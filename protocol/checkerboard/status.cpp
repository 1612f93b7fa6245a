#include "protocol/checkerboard/status.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/notation/move_text.hpp"
#include "engine/support/text.hpp"

namespace damier::checkerboard {

void StatusLine::add(const Report& report) {
  if (report.line.empty()) return;
  // A move that has changed its rank must not be listed twice while the other ranks catch up.
  std::erase_if(lines_, [&](const Report& old) { return old.rank == report.rank || old.line[0] == report.line[0]; });
  lines_.insert(std::ranges::upper_bound(lines_, report.rank, {}, &Report::rank), report);
}

std::string StatusLine::text() const {
  constexpr std::size_t kPliesShown = 12;
  if (lines_.empty()) return "thinking";
  const Report& best = lines_.front();
  std::string text =
      concat(to_text(best.line[0]), "  value ", value_text(best.score), "  depth ", best.depth, '/', best.longest_line,
             "  ", fixed(Seconds(best.elapsed).count(), 2), " s  ", best.nodes_per_second() / 1000, " kN/s");
  if (best.table_hits > 0) text += concat("  db ", best.table_hits);
  if (lines_.size() == 1)
    return concat(text, "  pv ", to_text(std::span(best.line).first(std::min(best.line.size(), kPliesShown))));
  for (const Report& other : std::span(lines_).subspan(1))
    text += concat("  ", to_text(other.line[0]), ' ', value_text(other.score));
  return text;
}

std::string StatusLine::text_for(Move played) const {
  return !lines_.empty() && lines_.front().line[0] == played ? text() : to_text(played);
}

std::string value_text(Score score) {
  const std::string_view result = score > 0 ? "win" : "loss";
  if (counts_plies(score)) return concat(result, " in ", std::abs(moves_to_end(score)));
  if (is_decisive(score)) return concat("table ", result);
  return concat(score > 0 ? "+" : "", score);
}

}  // namespace damier::checkerboard
