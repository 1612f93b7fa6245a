#include "training/arena/output/summary.hpp"

#include <algorithm>
#include <numeric>

#include "protocol/cli/progress.hpp"
#include "training/arena/time_control.hpp"
#include "training/statistics/elo.hpp"

namespace damier::arena {
namespace {

using Row = std::vector<std::string>;

std::string percent(double share) { return fixed(100 * share, 1) + '%'; }

// The entrants, the best score first.
std::vector<std::size_t> ranking(const Standings& standings) {
  std::vector<std::size_t> order(standings.conduct.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](std::size_t entrant) { return standings.tally_of(entrant).score(); });
  return order;
}

std::string pairing_text(const Pairing& pairing, const MatchSettings& settings) {
  const Tally& tally = pairing.tally;
  const Estimate score = estimate_score(tally);
  std::string text = concat(settings.entrants[pairing.first].name, " vs ", settings.entrants[pairing.second].name, ": ",
                            to_text(tally), " in ", tally.games(), " games\n");
  text += concat("  Score ", percent(tally.score()), " [", percent(score.low), ", ", percent(score.high), "]\n");
  text += concat("  Elo   ", elo_text(estimate_elo(tally)), ", LOS ", percent(likelihood_of_superiority(tally)), '\n');
  text += concat("  Pairs ", join(tally.pentanomial, " "), " (with 0 to 2 points)\n");
  if (const auto& sprt = settings.sprt)
    text += concat("  SPRT  ", sprt->elo0, " against ", sprt->elo1, ": LLR ",
                   fixed(sprt->log_likelihood_ratio(tally), 2), " (", fixed(sprt->lower_bound(), 2), ", ",
                   fixed(sprt->upper_bound(), 2), "), ", decision_text(sprt->decide(tally)), '\n');
  return text;
}

Row engine_row(const Entrant& entrant, const Tally& tally, const Conduct& conduct) {
  return {entrant.name,
          limit_text(entrant.limits),
          fixed(tally.points(), 1),
          percent(tally.score()),
          fixed(conduct.seconds, 1),
          fixed(conduct.mean_milliseconds(), 2),
          fixed(1000 * conduct.longest_seconds, 1),
          concat(conduct.overruns),
          conduct.moves_with_depth > 0 ? fixed(conduct.mean_depth(), 1) : "-",
          conduct.nodes > 0 ? fixed(conduct.nodes_per_second() / 1000, 0) : "-",
          concat(std::reduce(conduct.forfeits.begin(), conduct.forfeits.end()))};
}

std::string table_text(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows)
    for (std::size_t cell = 0; cell < row.size(); ++cell) widths[cell] = std::max(widths[cell], row[cell].size());
  std::string text;
  for (const Row& row : rows) {
    text += align_left(row.front(), widths.front());
    for (std::size_t cell = 1; cell < row.size(); ++cell) text += align_right(row[cell], widths[cell] + 2);
    text += '\n';
  }
  return text;
}

std::string finishes_text(const FinishCounts& counts) {
  std::vector<std::string> parts;
  for (std::size_t finish = 0; finish < counts.size(); ++finish)
    if (counts[finish] > 0) parts.push_back(concat(kFinishNames[finish], ' ', counts[finish]));
  return join(parts, ", ");
}

}  // namespace

std::string live_score(const Standings& standings, const MatchSettings& settings) {
  if (standings.pairings.size() > 1) {
    std::string text = concat(standings.games(), " games");
    for (const std::size_t entrant : ranking(standings))
      text += concat("  ", settings.entrants[entrant].name, ' ', percent(standings.tally_of(entrant).score()));
    return text;
  }
  const Tally& tally = standings.pairings.front().tally;
  return concat(to_text(tally), settings.sprt ? "  LLR " + fixed(settings.sprt->log_likelihood_ratio(tally), 2) : "",
                "  Elo ", elo_text(estimate_elo(tally)));
}

std::string forfeit_text(const Forfeit& forfeit) {
  return concat(forfeit.engine, " forfeits game ", forfeit.round, " against ", forfeit.opponent, ": ", forfeit.reason);
}

std::string_view decision_text(Sprt::Decision decision) {
  if (decision == Sprt::Decision::undecided) return "undecided";
  return decision == Sprt::Decision::accept_h1 ? "H1 accepted" : "H0 accepted";
}

std::string summary_text(const Standings& standings, const MatchSettings& settings) {
  std::string text;
  for (const Pairing& pairing : standings.pairings) text += pairing_text(pairing, settings) + '\n';
  std::vector<Row> rows{{"Engine", "Limit", "Points", "Score", "Seconds", "ms/move", "Longest", "Overruns", "Depth",
                         "knodes/s", "Forfeits"}};
  for (const std::size_t entrant : ranking(standings))
    rows.push_back(engine_row(settings.entrants[entrant], standings.tally_of(entrant), standings.conduct[entrant]));
  text += table_text(rows);
  if (standings.games() == 0) return text;
  return concat(text, '\n', standings.games(), " games in ", duration_text(standings.seconds),
                ", ended by: ", finishes_text(standings.finishes), '\n');
}

}  // namespace damier::arena
