#include "engine/wdl.hpp"

#include <algorithm>
#include <cmath>

namespace damier {
namespace {

constexpr WdlModel kBuiltInWdlModel{.midpoint = {0.501, -0.121, 0.534}, .width = {-0.955, 0.329, 0.743}};

// Below this no game is fitted, since the built-in tables know the result.
constexpr int kFewestFittedPieces = 5;

double wdl_parameter(const WdlModel::Terms& terms, int pieces) {
  const int fitted = std::max(pieces, kFewestFittedPieces);
  return std::exp(terms[0] + terms[1] * (fitted - 14) / 10 + terms[2] / (fitted - 4));
}

}  // namespace

double WdlModel::win_rate(Score score, int pieces) const {
  return 1 /
         (1 + std::exp((wdl_parameter(midpoint, pieces) - std::asinh(score / 10.0)) / wdl_parameter(width, pieces)));
}

Chances WdlModel::chances(Score score, int pieces) const {
  if (score < 0) return chances(-score, pieces).for_opponent();
  if (is_decisive(score)) return {Chances::kCertain, 0, 0};
  const auto thousandths = [&](Score its_score) {
    return static_cast<int>(std::lround(Chances::kCertain * win_rate(its_score, pieces)));
  };
  const int win = thousandths(score), loss = std::min(thousandths(-score), Chances::kCertain - win);
  return {win, Chances::kCertain - win - loss, loss};
}

const WdlModel& built_in_wdl_model() { return kBuiltInWdlModel; }

Chances chances_of(Score score, const Position& position) {
  const int pieces = position.occupied().count();
  return score == kDraw && pieces < kFewestFittedPieces ? Chances{} : kBuiltInWdlModel.chances(score, pieces);
}

}  // namespace damier
