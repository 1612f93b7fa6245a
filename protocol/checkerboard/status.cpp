#include "protocol/checkerboard/status.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/notation/move_text.hpp"
#include "engine/support/text.hpp"

namespace damier::checkerboard {

void StatusLine::add(const SearchInfo& info) {
  if (info.line.empty()) return;
  // A move that has changed its rank must not be listed twice while the other ranks catch up.
  std::erase_if(lines_, [&](const SearchInfo& old) { return old.rank == info.rank || old.line[0] == info.line[0]; });
  lines_.insert(std::ranges::upper_bound(lines_, info.rank, {}, &SearchInfo::rank), info);
}

std::string StatusLine::text() const {
  constexpr std::size_t kPliesShown = 12;
  if (lines_.empty()) return "thinking";
  const SearchInfo& best = lines_.front();
  std::string text =
      fmt::format("{}  value {}  depth {}/{}  {:.2f} s  {} kN/s", to_text(best.line[0]), value_text(best.score),
                  best.depth, best.seldepth, Seconds(best.elapsed).count(), best.nodes_per_second() / 1000);
  if (best.tb_hits > 0) text += fmt::format("  db {}", best.tb_hits);
  if (lines_.size() == 1)
    return fmt::format("{}  pv {}", text, to_text(std::span(best.line).first(std::min(best.line.size(), kPliesShown))));
  for (const SearchInfo& other : std::span(lines_).subspan(1))
    text += fmt::format("  {} {}", to_text(other.line[0]), value_text(other.score));
  return text;
}

std::string StatusLine::text_for(Move played) const {
  return !lines_.empty() && lines_.front().line[0] == played ? text() : to_text(played);
}

std::string value_text(Score score) {
  const std::string_view result = score > 0 ? "win" : "loss";
  if (counts_plies(score)) return fmt::format("{} in {}", result, std::abs(moves_to_end(score)));
  if (is_decisive(score)) return fmt::format("table {}", result);
  return fmt::format("{}{}", score > 0 ? "+" : "", score);
}

}  // namespace damier::checkerboard
