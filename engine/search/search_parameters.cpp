#include "engine/search/search_parameters.hpp"

#include <algorithm>
#include <array>

#include "engine/support/error.hpp"

namespace damier {

std::span<const SearchParameter> search_parameter_table() {
  static constexpr auto kParameters = std::to_array<SearchParameter>({
      {"aspiration-window", &SearchParameters::aspiration_window, 1, 30000, 5},
      {"history-bonus", &SearchParameters::history_bonus, 0, 2000, 150},
      {"forced-extension", &SearchParameters::forced_extension, 0, 1, 0},
      {"tt-margin-depth", &SearchParameters::tt_margin_depth, 0, 100, 1},
      {"tt-margin", &SearchParameters::tt_margin, 0, 1000, 5},
      {"iir-depth", &SearchParameters::iir_depth, 2, 1000, 1},
      {"lmr-base", &SearchParameters::lmr_base, -1000, 1000, 35},
      {"lmr-scale", &SearchParameters::lmr_scale, 0, 300, 15},
      {"lmr-pv", &SearchParameters::lmr_pv, 0, 1000, 45},
      {"lmr-history", &SearchParameters::lmr_history, 0, 1000, 45},
      {"lmr-eval", &SearchParameters::lmr_eval, 0, 100, 1},
      {"lmr-ending", &SearchParameters::lmr_ending, 0, 24, 0},
      {"tuple-margin", &SearchParameters::tuple_margin, 0, 30000, 0},
      {"lazy-margin", &SearchParameters::lazy_margin, 0, 30000, 30},
      {"rfp-depth", &SearchParameters::rfp_depth, -1, 100, 1},
      {"rfp-margin", &SearchParameters::rfp_margin, 0, 1000, 20},
      {"rfp-scale", &SearchParameters::rfp_scale, 0, 1000, 10},
      {"shot-share", &SearchParameters::shot_share, 0, 100, 0},
  });
  return kParameters;
}

std::string SearchParameters::text() const {
  std::vector<std::string> pairs;
  for (const SearchParameter& parameter : search_parameter_table())
    pairs.push_back(fmt::format("{}={}", parameter.name, this->*parameter.field));
  return join(pairs, ",");
}

SearchParameters SearchParameters::parse(std::string_view text) {
  SearchParameters parameters;
  if (trim(text).empty()) return parameters;
  for (const std::string_view pair : split(text, ',')) {
    const std::vector<std::string_view> parts = split(pair, '=');
    if (parts.size() != 2) throw Error("expected NAME=VALUE for a parameter of the search, not {}", in_quotes(pair));
    const auto table = search_parameter_table();
    const auto known = std::ranges::find(table, trim(parts[0]), &SearchParameter::name);
    if (known == table.end()) throw Error("the search has no parameter {}", in_quotes(parts[0]));
    parameters.*known->field = static_cast<int>(parse_integer(known->name, trim(parts[1]), known->min, known->max));
  }
  return parameters;
}

}  // namespace damier
