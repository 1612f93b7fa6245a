#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/network/evaluator.hpp"
#include "engine/network/network_file.hpp"
#include "engine/network/reference/reference_output.hpp"
#include "engine/rules/legal_moves.hpp"
#include "engine/support/system.hpp"
#include "training/report/report.hpp"

namespace damier::report {
namespace {

// Each takes 91 passes of the slow reference network. The first positions have every stage equally, as all of them do.
constexpr std::size_t kImportancePositions = 64;

// More digits would only make the page larger.
template <typename Values>
Json to_five_places(const Values& values) {
  Json rounded = Json::array();
  for (const std::optional<double> value : values)
    rounded.push_back(value ? Json(std::round(*value * 1e5) / 1e5) : Json());
  return rounded;
}

Json heat_maps_of(int generation, const NetworkFile& champion, std::span<const Position> positions) {
  LeadEvaluator network(champion.network);
  const auto lead = [&](const Position& position) { return network.lead(position); };
  return {{"generation", generation},
          {"man", to_five_places(piece_values(Piece::man, positions, lead))},
          {"king", to_five_places(piece_values(Piece::king, positions, lead))},
          {"subBoards", to_five_places(sub_board_importance(champion.network, positions.first(kImportancePositions)))}};
}

constexpr std::size_t kSamplePositions = 200;

// The first position of a random game that will do, once the mover is down to that many pieces.
std::optional<Position> position_with(int pieces, Random& random) {
  constexpr int kMaxPlies = 200;
  Position position = Position::start();
  for (int ply = 0; ply < kMaxPlies && can_move(position); ++ply) {
    const bool is_level = std::abs(position.own.count() - position.other.count()) <= 1;
    if (position.own.count() == pieces && is_level && !must_capture(position)) return position.seen_by_mover();
    const MoveList moves = legal_moves(position);
    position = position.after(random.pick(moves));
  }
  return std::nullopt;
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

  const std::vector<Position> positions = sample_positions();
  std::vector<Json> maps(kept.size());
  parallel_for(kept.size(), threads, [&](std::size_t job, int /*worker*/) {
    maps[job] = heat_maps_of(kept[job], load_network(paths.champion(kept[job])), positions);
  });
  return maps;
}

std::vector<Position> sample_positions() {
  constexpr int kMinPieces = 4, kStages = kMaxPiecesASide - kMinPieces;
  Random random(1);
  std::vector<Position> positions;
  while (positions.size() < kSamplePositions) {
    const int pieces = kMinPieces + static_cast<int>(positions.size() % kStages);
    if (const auto position = position_with(pieces, random)) positions.push_back(*position);
  }
  return positions;
}

SquareValues piece_values(Piece piece, std::span<const Position> positions,
                          const std::function<double(const Position&)>& lead) {
  std::array<double, kSquareCount> rises{}, trials{};
  for (const Position& position : positions) {
    const double without = lead(position);
    for (const Square square : position.vacant() - (piece == Piece::man ? crowning_row(position.side) : Squares())) {
      Position given = position;
      given.own |= Squares(square);
      if (piece == Piece::king) given.kings |= Squares(square);
      rises[index(square)] += lead(given) - without;
      ++trials[index(square)];
    }
  }
  SquareValues values;
  for (int square = 0; square < kSquareCount; ++square)
    if (trials[square] > 0) values[square] = rises[square] / trials[square];
  return values;
}

}  // namespace damier::report
