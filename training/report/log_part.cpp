#include <nlohmann/json.hpp>

#include "training/report/parts.hpp"

namespace damier::report {
namespace {

Json measurement_in(int generation, const Json& logged) {
  Json measurement{{"generation", generation}};
  for (const char* key : {"wins", "draws", "losses"}) measurement[key] = count_at(logged, key);
  for (const char* key : {"score", "low", "high"}) measurement[key] = number_at(logged, key);
  return measurement;
}

}  // namespace

Json log_part(const RunPaths& paths, Warnings& warnings) {
  Json figures{{"generation", Json::array()}}, measurements = Json::array();
  std::size_t row = 0;
  read_generations(paths.log(), warnings, [&](int generation, const Json& line) {
    figures["games"][row] = count_at(line, "games");
    figures["seconds"][row] = number_at(line, "seconds");
    // Each preset logs figures of its own. Where a line lacks one, its column has null.
    for (const auto& item : line.items())
      if (item.value().is_number()) figures[item.key()][row] = item.value();
    if (figures.size() > kMaxFigures) throw Error("the log has more than the limit of {} figures", kMaxFigures);
    if (row == 0 && line.contains("initial_measurement"))
      measurements.push_back(measurement_in(0, line["initial_measurement"]));
    if (line.contains("measurement")) measurements.push_back(measurement_in(generation, line["measurement"]));
    ++row;
  });
  return {{"figures", std::move(figures)}, {"measurements", std::move(measurements)}};
}

}  // namespace damier::report
