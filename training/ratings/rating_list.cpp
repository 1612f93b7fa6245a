#include "training/ratings/rating_list.hpp"

#include <cmath>
#include <nlohmann/json.hpp>

namespace damier::ratings {
namespace {

using Json = nlohmann::ordered_json;

Tally total_of(std::size_t champion, const RatingList& list) {
  Tally total;
  for (const Encounter& encounter : list.encounters) {
    if (encounter.player == champion) total += encounter.tally;
    if (encounter.opponent == champion) total += encounter.tally.reversed();
  }
  return total;
}

Json with_tally(Json object, const Tally& tally) {
  object["wins"] = tally.wins;
  object["draws"] = tally.draws;
  object["losses"] = tally.losses;
  return object;
}

double to_tenths(double elo) { return std::round(10 * elo) / 10; }

std::string table_row(const std::array<std::string, 5>& cells) {
  return fmt::format("{:>10}{:>9}{:>21}{:>8}  {}\n", cells[0], cells[1], cells[2], cells[3], cells[4]);
}

}  // namespace

std::string to_table(const RatingList& list) {
  std::string table = fmt::format("{}: {} champions, {} games a pairing, {} nodes a move\n{}", list.run,
                                  list.champions.size(), list.rules.games, list.rules.nodes,
                                  table_row({"Generation", "Elo", "95% interval", "Score", "Games"}));
  for (std::size_t place = 0; place < list.champions.size(); ++place) {
    const RatedChampion& champion = list.champions[place];
    const Tally total = total_of(place, list);
    const std::string interval = fmt::format("{} to {}", elo_text(champion.elo.low), elo_text(champion.elo.high));
    table += table_row({fmt::format("{}", champion.generation), elo_text(champion.elo.value),
                        place == 0 ? "" : interval, fmt::format("{:.1f}", 100 * total.score()) + '%', to_text(total)});
  }
  return table;
}

std::string to_json_line(const RatingList& list) {
  Json champions = Json::array(), pairings = Json::array();
  for (std::size_t place = 0; place < list.champions.size(); ++place) {
    const RatedChampion& champion = list.champions[place];
    champions.push_back(with_tally({{"generation", champion.generation},
                                    {"checksum", champion.checksum},
                                    {"elo", to_tenths(champion.elo.value)},
                                    {"low", to_tenths(champion.elo.low)},
                                    {"high", to_tenths(champion.elo.high)}},
                                   total_of(place, list)));
  }
  for (const Encounter& encounter : list.encounters) {
    pairings.push_back(with_tally({{"generation", list.champions[encounter.player].generation},
                                   {"opponent", list.champions[encounter.opponent].generation},
                                   {"pentanomial", encounter.tally.pentanomial}},
                                  encounter.tally));
  }
  const Json json{{"format", kRatingsFormat},  {"run", list.run},           {"generations", list.generations},
                  {"games", list.rules.games}, {"nodes", list.rules.nodes}, {"seed", list.rules.seed},
                  {"champions", champions},    {"pairings", pairings}};
  return json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace damier::ratings
