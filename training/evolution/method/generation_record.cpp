#include "training/evolution/method/generation_record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace damier {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) { return std::round(value * 1e6) / 1e6; }

Json json_of(const Measurement& measurement) {
  Json json = results_of(measurement);
  json["seconds"] = rounded(measurement.seconds);
  return json;
}

Json json_of(const Standing& standing) {
  Json json{{"id", number(standing.lineage.id)}, {"born", standing.lineage.born}};
  if (standing.lineage.parent != PlayerId::none) json["parent"] = number(standing.lineage.parent);
  if (standing.lineage.mate != PlayerId::none) json["mate"] = number(standing.lineage.mate);
  json["points"] = standing.points;
  json["wins"] = standing.outcomes.wins;
  json["draws"] = standing.outcomes.draws;
  json["losses"] = standing.outcomes.losses;
  json["survives"] = standing.survives;
  return json;
}

std::string name_at(const GenerationRecord& record, std::size_t place_in_field) {
  const auto standing = std::ranges::find(record.standings, place_in_field, &Standing::place_in_field);
  return fmt::format("Player {}", number(standing->lineage.id));
}

}  // namespace

Json results_of(const Measurement& measurement) {
  const Tally& tally = measurement.tally;
  const Estimate score = estimate_score(tally), elo = estimate_elo(tally);
  return {{"opponent", measurement.opponent},
          {"games", tally.games()},
          {"wins", tally.wins},
          {"draws", tally.draws},
          {"losses", tally.losses},
          {"score", rounded(score.value)},
          {"low", rounded(score.low)},
          {"high", rounded(score.high)},
          {"elo", rounded(elo.value)},
          {"elo_low", rounded(elo.low)},
          {"elo_high", rounded(elo.high)}};
}

void GenerationRecord::add_games(const Tournament& tournament) {
  for (const PlayedGame& played : tournament.games) counts.add(played);
  const std::size_t first = standings.front().place_in_field;
  for (const bool drawn : {false, true})
    for (std::size_t game = 0; game < tournament.games.size(); ++game) {
      const auto [black, white] = tournament.pairings[game];
      const PlayedGame& played = tournament.games[game];
      if ((black == first || white == first) && (played.result == Result::draw) == drawn &&
          std::ssize(samples) < kMaxSampleGames)
        samples.push_back({name_at(*this, black), name_at(*this, white), played});
    }
}

std::string log_line(const GenerationRecord& record) {
  Json json{{"generation", record.number},
            {"games", record.counts.games()},
            {"seconds", rounded(record.seconds)},
            {"black_wins", record.counts.black_wins},
            {"white_wins", record.counts.white_wins},
            {"draws", record.counts.draws},
            {"plies", record.counts.plies},
            {"champion", number(record.standings.front().lineage.id)},
            {"points", record.standings.front().points},
            {"best", record.is_best}};
  for (const auto& [name, value] : record.metrics) json[name] = value;
  if (record.initial_measurement) json["initial_measurement"] = json_of(*record.initial_measurement);
  if (record.measurement) json["measurement"] = json_of(*record.measurement);
  return json.dump() + '\n';
}

std::string standings_line(const GenerationRecord& record) {
  Json players = Json::array();
  for (const Standing& standing : record.standings) players.push_back(json_of(standing));
  return Json{{"generation", record.number}, {"players", players}}.dump() + '\n';
}

std::string sample_of_games(const GenerationRecord& record, int count) {
  std::string text;
  for (const NamedGame& game : std::span(record.samples).first(std::min<std::size_t>(count, record.samples.size())))
    text += to_pdn(game, fmt::format("Generation {}", record.number), record.number);
  return text;
}

}  // namespace damier
