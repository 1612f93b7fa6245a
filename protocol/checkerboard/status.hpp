#pragma once

#include <string>
#include <vector>

#include "engine/search/limits.hpp"

namespace damier::checkerboard {

// The line that a host shows under the board, and may keep as a comment on the move.
class StatusLine {
 public:
  void add(const SearchInfo& info);

  // "11-15  value +12  depth 14/21  0.35 s  4100 kN/s  pv 11-15 23-19". With several lines of play, each one's first
  // move and value take the place of the pv.
  [[nodiscard]] std::string text() const;
  // The same once the search is over: it starts with the move that is played.
  [[nodiscard]] std::string text_for(Move played) const;

 private:
  std::vector<SearchInfo> lines_;  // The latest of each rank.
};

// "+12" in hundredths of a man, "win in 3" in moves, or "table loss".
[[nodiscard]] std::string value_text(Score score);

}  // namespace damier::checkerboard
