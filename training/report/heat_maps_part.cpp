#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/network/evaluator.hpp"
#include "engine/network/network_file.hpp"
#include "engine/network/reference/reference_output.hpp"
#include "engine/support/system.hpp"
#include "training/report/parts.hpp"
#include "training/report/piece_worth.hpp"

namespace damier::report {
namespace {

// Each takes 91 passes of the slow reference network. The first probes have every stage equally, as all of them do.
constexpr std::size_t kImportanceProbes = 64;

// More digits would only make the page larger.
template <typename Values>
Json to_five_places(const Values& values) {
  Json rounded = Json::array();
  for (const std::optional<double> value : values)
    rounded.push_back(value ? Json(std::round(*value * 1e5) / 1e5) : Json());
  return rounded;
}

Json heat_maps_of(int generation, const NetworkFile& champion, std::span<const Position> probes) {
  LeadEvaluator judge(champion.network);
  const auto lead = [&](const Position& position) { return judge.lead(position); };
  return {{"generation", generation},
          {"man", to_five_places(piece_worth(Piece::man, probes, lead))},
          {"king", to_five_places(piece_worth(Piece::king, probes, lead))},
          {"subBoards", to_five_places(sub_board_importance(champion.network, probes.first(kImportanceProbes)))}};
}

}  // namespace

Json heat_maps_part(const RunPaths& paths, const std::vector<int>& generations, int threads, Warnings& warnings) {
  // Champions are most of a folder's size, so people delete them.
  std::vector<int> kept, deleted;
  for (const int generation : generations) {
    std::error_code error;
    const bool is_deleted = !std::filesystem::exists(paths.champion(generation), error) && !error;
    (is_deleted ? deleted : kept).push_back(generation);
  }
  if (!deleted.empty())
    warnings.push_back(fmt::format("{} is missing; heat maps left out: {} of {}",
                                   paths.champion(deleted.front()).string(), deleted.size(), generations.size()));

  const std::vector<Position> probes = probe_positions();
  std::vector<Json> maps(kept.size());
  parallel_for(kept.size(), threads, [&](std::size_t job, int /*worker*/) {
    maps[job] = heat_maps_of(kept[job], load_network(paths.champion(kept[job])), probes);
  });
  return maps;
}

}  // namespace damier::report
