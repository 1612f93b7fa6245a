#include "engine/search/search_parameters.hpp"

#include <algorithm>
#include <array>

#include "engine/support/error.hpp"

namespace damier {

std::span<const SearchParameter> search_parameter_table() {
  static constexpr auto kConstants = std::to_array<SearchParameter>({
      {"aspiration-window", &SearchParameters::aspiration_window, 1, 30000, 5},
      {"history-bonus", &SearchParameters::history_bonus, 0, 2000, 150},
      {"forced-extension", &SearchParameters::forced_extension, 0, 1, 0},
      {"hearsay-plies", &SearchParameters::hearsay_plies, 0, 100, 1},
      {"hearsay-margin", &SearchParameters::hearsay_margin, 0, 1000, 5},
      {"standing-depth", &SearchParameters::standing_depth, 0, 100, 1, &SearchParameters::stands},
      {"standing-margin", &SearchParameters::standing_margin, -100, 1000, 8, &SearchParameters::stands},
      {"standing-margin-a-ply", &SearchParameters::standing_margin_a_ply, 0, 1000, 5, &SearchParameters::stands},
      {"probe-depth", &SearchParameters::probe_depth, 2, 1000, 1, &SearchParameters::probes},
      {"probe-margin", &SearchParameters::probe_margin, -100, 1000, 8, &SearchParameters::probes},
      {"probe-margin-a-ply", &SearchParameters::probe_margin_a_ply, 0, 100, 1, &SearchParameters::probes},
      {"probe-percent", &SearchParameters::probe_percent, 0, 90, 10, &SearchParameters::probes},
      {"stranger-depth", &SearchParameters::stranger_depth, 2, 1000, 1},
      {"reduction", &SearchParameters::reduction, -1000, 1000, 35},
      {"reduction-growth", &SearchParameters::reduction_growth, 0, 300, 15},
      {"principal-relief", &SearchParameters::principal_relief, 0, 1000, 45},
      {"history-relief", &SearchParameters::history_relief, 0, 1000, 45},
      {"hopeless-margin", &SearchParameters::hopeless_margin, 0, 1000, 20, &SearchParameters::reduces_hopeless},
      {"hopeless-reduction", &SearchParameters::hopeless_reduction, 0, 1000, 45, &SearchParameters::reduces_hopeless},
  });
  return kConstants;
}

std::string SearchParameters::text() const {
  std::vector<std::string> pairs;
  for (const SearchParameter& constant : search_parameter_table())
    pairs.push_back(fmt::format("{}={}", constant.name, this->*constant.field));
  return join(pairs, ",");
}

SearchParameters SearchParameters::parse(std::string_view text) {
  SearchParameters tuning;
  if (trim(text).empty()) return tuning;
  for (const std::string_view pair : split(text, ',')) {
    const std::vector<std::string_view> parts = split(pair, '=');
    if (parts.size() != 2) throw Error("expected NAME=VALUE for a constant of the search, not {}", in_quotes(pair));
    const auto constants = search_parameter_table();
    const auto constant = std::ranges::find(constants, trim(parts[0]), &SearchParameter::name);
    if (constant == constants.end()) throw Error("the search has no constant {}", in_quotes(parts[0]));
    tuning.*constant->field =
        static_cast<int>(parse_integer(constant->name, trim(parts[1]), constant->min, constant->max));
  }
  return tuning;
}

}  // namespace damier
