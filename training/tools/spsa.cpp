#include "training/tools/spsa.hpp"

#include <algorithm>
#include <cmath>

namespace damier {
namespace {

double within_limits(const SearchParameter& constant, double value) {
  return std::clamp<double>(value, constant.min, constant.max);
}

}  // namespace

Spsa::Spsa(const SearchParameters& start) : start_(start) {
  for (const SearchParameter& constant : search_parameter_table()) values_.push_back(start.*constant.field);
}

Spsa::Trial Spsa::trial(Random random) const {
  Trial trial;
  auto value = values_.begin();
  for (const SearchParameter& constant : search_parameter_table()) {
    // Rounded at random, so that a constant of a few plies feels a change of less than one.
    const double centre = std::floor(*value++ + random.uniform());
    const int step = constant.is_in_use == nullptr || (start_.*constant.is_in_use)() ? constant.step : 0;
    const int nudge = random.chance(0.5) ? step : -step;
    trial.one.*constant.field = static_cast<int>(within_limits(constant, centre + nudge));
    trial.other.*constant.field = static_cast<int>(within_limits(constant, centre - nudge));
  }
  return trial;
}

void Spsa::learn(const Trial& trial, int lead, double rate) {
  auto value = values_.begin();
  for (const SearchParameter& constant : search_parameter_table()) {
    *value =
        within_limits(constant, *value + rate * lead * (trial.one.*constant.field - trial.other.*constant.field) / 2);
    ++value;
  }
}

SearchParameters Spsa::best() const {
  SearchParameters tuning;
  auto value = values_.begin();
  for (const SearchParameter& constant : search_parameter_table())
    tuning.*constant.field = static_cast<int>(std::lround(*value++));
  return tuning;
}

}  // namespace damier
