#include "engine/analysis/score_text.hpp"

#include <cstdlib>

#include "engine/support/text.hpp"

namespace damier::analysis {

std::string score_text(Score score) {
  if (counts_plies(score)) return fmt::format("{}{}", score < 0 ? "#-" : "#", std::abs(moves_to_end(score)));
  if (is_decisive(score)) return score > 0 ? "won" : "lost";
  return fmt::format("{}{:.2f}", score > 0 ? "+" : "", score / 100.0);
}

std::string score_in_words(Score score) {
  if (!is_decisive(score)) return score_text(score);
  return fmt::format("{}{}", score > 0 ? "you win" : "you lose",
                     counts_plies(score) ? fmt::format(" in {}", std::abs(moves_to_end(score))) : "");
}

}  // namespace damier::analysis
