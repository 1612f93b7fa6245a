#include "training/run/generation_record.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "engine/notation/pdn/writer.hpp"
#include "training/statistics/elo.hpp"

namespace damier {
namespace {

using Json = nlohmann::ordered_json;

double rounded(double value) { return std::round(value * 1e6) / 1e6; }

Json json_of(const Measurement& measurement) {
  const Tally& tally = measurement.tally;
  const Estimate score = estimate_score(tally);
  return {{"opponent", "piece counter"}, {"games", tally.games()},      {"wins", tally.wins},
          {"draws", tally.draws},        {"losses", tally.losses},      {"score", rounded(score.value)},
          {"low", rounded(score.low)},   {"high", rounded(score.high)}, {"seconds", rounded(measurement.seconds)}};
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
  return concat("Player ", number(standing->lineage.id));
}

}  // namespace

std::string log_line(const GenerationRecord& record) {
  const std::vector<PlayedGame>& games = record.tournament.games;
  const auto count = [&](Result result) { return std::ranges::count(games, result, &PlayedGame::result); };
  std::size_t plies = 0;
  for (const PlayedGame& played : games) plies += played.game.moves().size();
  Json json{{"generation", record.number},
            {"games", games.size()},
            {"seconds", rounded(record.seconds)},
            {"black_wins", count(Result::black_wins)},
            {"white_wins", count(Result::white_wins)},
            {"draws", count(Result::draw)},
            {"plies", plies},
            {"champion", number(record.standings.front().lineage.id)},
            {"points", record.standings.front().points}};
  for (const Figure& figure : record.figures) json[figure.name] = figure.value;
  if (record.measurement) json["measurement"] = json_of(*record.measurement);
  return json.dump() + '\n';
}

std::string standings_line(const GenerationRecord& record) {
  Json players = Json::array();
  for (const Standing& standing : record.standings) players.push_back(json_of(standing));
  return Json{{"generation", record.number}, {"players", players}}.dump() + '\n';
}

std::string sample_of_games(const GenerationRecord& record, int count) {
  const Tournament& tournament = record.tournament;
  const std::size_t champion = record.standings.front().place_in_field;
  std::string text;
  for (const bool drawn : {false, true})
    for (std::size_t game = 0; game < tournament.games.size() && count > 0; ++game) {
      const Pairing pairing = tournament.pairings[game];
      const PlayedGame& played = tournament.games[game];
      if ((pairing.black != champion && pairing.white != champion) || (played.result == Result::draw) != drawn)
        continue;
      pdn::Record sample = pdn::record_of(played.game);
      sample.set_tag("Event", concat("Generation ", record.number));
      sample.set_tag("Round", concat(record.number));
      sample.set_tag("Black", name_at(record, pairing.black));
      sample.set_tag("White", name_at(record, pairing.white));
      sample.set_result(played.result);
      text += pdn::to_pdn(sample);
      --count;
    }
  return text;
}

}  // namespace damier
