#include "engine/search/full/tuning.hpp"

#include <algorithm>
#include <array>

#include "engine/support/error.hpp"

namespace damier {

std::span<const Constant> search_constants() {
  static constexpr auto kConstants = std::to_array<Constant>({
      {"aspiration-window", &Tuning::aspiration_window, 1, 30000, 5},
      {"history-bonus", &Tuning::history_bonus, 0, 2000, 150},
      {"forced-extension", &Tuning::forced_extension, 0, 1, 0},
      {"hearsay-plies", &Tuning::hearsay_plies, 0, 100, 1},
      {"hearsay-margin", &Tuning::hearsay_margin, 0, 1000, 5},
      {"standing-depth", &Tuning::standing_depth, 0, 100, 1, &Tuning::stands},
      {"standing-margin", &Tuning::standing_margin, -100, 1000, 8, &Tuning::stands},
      {"standing-margin-a-ply", &Tuning::standing_margin_a_ply, 0, 1000, 5, &Tuning::stands},
      {"probe-depth", &Tuning::probe_depth, 2, 1000, 1, &Tuning::probes},
      {"probe-margin", &Tuning::probe_margin, -100, 1000, 8, &Tuning::probes},
      {"probe-margin-a-ply", &Tuning::probe_margin_a_ply, 0, 100, 1, &Tuning::probes},
      {"probe-percent", &Tuning::probe_percent, 0, 90, 10, &Tuning::probes},
      {"stranger-depth", &Tuning::stranger_depth, 2, 1000, 1},
      {"reduction", &Tuning::reduction, -1000, 1000, 35},
      {"reduction-growth", &Tuning::reduction_growth, 0, 300, 15},
      {"principal-relief", &Tuning::principal_relief, 0, 1000, 45},
      {"history-relief", &Tuning::history_relief, 0, 1000, 45},
      {"hopeless-margin", &Tuning::hopeless_margin, 0, 1000, 20, &Tuning::reduces_hopeless},
      {"hopeless-reduction", &Tuning::hopeless_reduction, 0, 1000, 45, &Tuning::reduces_hopeless},
  });
  return kConstants;
}

std::string Tuning::text() const {
  std::vector<std::string> pairs;
  for (const Constant& constant : search_constants())
    pairs.push_back(concat(constant.name, '=', this->*constant.field));
  return join(pairs, ",");
}

Tuning Tuning::parse(std::string_view text) {
  Tuning tuning;
  if (trim(text).empty()) return tuning;
  for (const std::string_view pair : split(text, ',')) {
    const std::vector<std::string_view> parts = split(pair, '=');
    if (parts.size() != 2) throw Error("expected NAME=VALUE for a constant of the search, not ", in_quotes(pair));
    const auto constants = search_constants();
    const auto constant = std::ranges::find(constants, trim(parts[0]), &Constant::name);
    if (constant == constants.end()) throw Error("the search has no constant ", in_quotes(parts[0]));
    tuning.*constant->field =
        static_cast<int>(parse_integer(constant->name, trim(parts[1]), constant->min, constant->max));
  }
  return tuning;
}

}  // namespace damier
