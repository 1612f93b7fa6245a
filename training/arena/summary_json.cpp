#include "training/arena/summary_json.hpp"

#include <nlohmann/json.hpp>

#include "training/arena/summary.hpp"
#include "training/arena/time_control.hpp"
#include "training/games/elo.hpp"

namespace damier::arena {
namespace {

using Json = nlohmann::ordered_json;

void add_tally(Json& json, const Tally& tally) {
  json["games"] = tally.games();
  json["wins"] = tally.wins;
  json["draws"] = tally.draws;
  json["losses"] = tally.losses;
  json["points"] = tally.points();
  json["score"] = tally.score();
}

Json counts_json(const FinishCounts& counts, Finish first) {
  Json json;
  for (auto finish = static_cast<std::size_t>(first); finish < counts.size(); ++finish)
    json[std::string(kFinishNames[finish])] = counts[finish];
  return json;
}

Json engine_json(const Entrant& entrant, const Tally& tally, const Conduct& conduct) {
  Json json{{"name", entrant.name},
            {"own_name", conduct.own_name},
            {"settings", entrant.description},
            {"limit", limit_text(entrant.limits)}};
  add_tally(json, tally);
  json["moves"] = conduct.moves;
  json["seconds"] = conduct.seconds;
  json["mean_move_ms"] = conduct.mean_milliseconds();
  json["longest_move_ms"] = 1000 * conduct.longest_seconds;
  json["overruns"] = conduct.overruns;
  json["nodes"] = conduct.nodes;
  json["mean_depth"] = conduct.mean_depth();
  json["forfeits"] = counts_json(conduct.forfeits, Finish::crash);
  return json;
}

Json pairing_json(const Pairing& pairing, const MatchSettings& settings) {
  const Tally& tally = pairing.tally;
  const Estimate score = estimate_score(tally), elo = estimate_elo(tally);
  Json json{{"first", settings.entrants[pairing.first].name}, {"second", settings.entrants[pairing.second].name}};
  add_tally(json, tally);
  json["score_low"] = score.low;
  json["score_high"] = score.high;
  json["elo"] = elo.value;
  json["elo_low"] = elo.low;
  json["elo_high"] = elo.high;
  json["los"] = likelihood_of_superiority(tally);
  json["pentanomial"] = tally.pentanomial;
  if (const auto& sprt = settings.sprt)
    json["sprt"] = {{"elo0", sprt->elo0},
                    {"elo1", sprt->elo1},
                    {"llr", sprt->log_likelihood_ratio(tally)},
                    {"lower_bound", sprt->lower_bound()},
                    {"upper_bound", sprt->upper_bound()},
                    {"decision", decision_text(sprt->decide(tally))}};
  return json;
}

}  // namespace

std::string summary_json(const Standings& standings, const MatchSettings& settings) {
  Json json{{"finished", is_settled(standings, settings)},
            {"games", standings.games()},
            {"seconds", standings.seconds},
            {"openings", settings.openings_name},
            {"concurrency", settings.concurrency},
            {"pairings", Json::array()},
            {"engines", Json::array()},
            {"endings", counts_json(standings.finishes, Finish::no_move)},
            {"forfeits", Json::array()}};
  for (const Pairing& pairing : standings.pairings) json["pairings"].push_back(pairing_json(pairing, settings));
  for (std::size_t entrant = 0; entrant < settings.entrants.size(); ++entrant)
    json["engines"].push_back(
        engine_json(settings.entrants[entrant], standings.tally_of(entrant), standings.conduct[entrant]));
  for (const Forfeit& forfeit : standings.first_forfeits)
    json["forfeits"].push_back({{"round", forfeit.round},
                                {"engine", forfeit.engine},
                                {"opponent", forfeit.opponent},
                                {"reason", forfeit.reason}});
  // An engine's own words need not be UTF-8.
  return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace damier::arena
