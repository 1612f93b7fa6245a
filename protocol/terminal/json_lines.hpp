#pragma once

#include <optional>
#include <string>

#include "engine/analysis/review.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "engine/proof/solution.hpp"

// What --json writes for one problem or game. It holds none of the user's text, whose encoding is unknown.
namespace damier {

[[nodiscard]] std::string json_line(const std::optional<Game>& game, const Solution& solution,
                                    std::optional<Result> stated);

// A game has a review, and a problem a best line. One that was interrupted has neither.
struct Findings {
  std::optional<analysis::GameReview> review;
  std::optional<analysis::BestLine> best_line;
};

[[nodiscard]] std::string json_line(const pdn::Entry& game, const Findings& findings);

}  // namespace damier
