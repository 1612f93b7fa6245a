#include "training/arena/summary.hpp"

#include <algorithm>
#include <numeric>

#include "protocol/cli/progress.hpp"
#include "training/arena/time_control.hpp"
#include "training/games/elo.hpp"

namespace damier::arena {
namespace {

using Row = std::vector<std::string>;

std::string percent(double share) { return fmt::format("{:.1f}", 100 * share) + '%'; }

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
  std::string text = fmt::format("{} vs {}: {} in {} games\n", settings.entrants[pairing.first].name,
                                 settings.entrants[pairing.second].name, to_text(tally), tally.games());
  text += fmt::format("  Score {} [{}, {}]\n", percent(tally.score()), percent(score.low), percent(score.high));
  text += fmt::format("  Elo   {}, LOS {}\n", elo_text(estimate_elo(tally)), percent(likelihood_of_superiority(tally)));
  text += fmt::format("  Pairs {} (with 0 to 2 points)\n", join(tally.pentanomial, " "));
  if (const auto& sprt = settings.sprt)
    text += fmt::format("  SPRT  {} against {}: LLR {:.2f} ({:.2f}, {:.2f}), {}\n", sprt->elo0, sprt->elo1,
                        sprt->log_likelihood_ratio(tally), sprt->lower_bound(), sprt->upper_bound(),
                        decision_text(sprt->decide(tally)));
  return text;
}

Row engine_row(const Entrant& entrant, const Tally& tally, const Conduct& conduct) {
  return {entrant.name,
          limit_text(entrant.limits),
          fmt::format("{:.1f}", tally.points()),
          percent(tally.score()),
          fmt::format("{:.1f}", conduct.seconds),
          fmt::format("{:.2f}", conduct.mean_milliseconds()),
          fmt::format("{:.1f}", 1000 * conduct.longest_seconds),
          fmt::format("{}", conduct.overruns),
          conduct.moves_with_depth > 0 ? fmt::format("{:.1f}", conduct.mean_depth()) : "-",
          conduct.nodes > 0 ? fmt::format("{:.0f}", conduct.nodes_per_second() / 1000) : "-",
          fmt::format("{}", std::reduce(conduct.forfeits.begin(), conduct.forfeits.end()))};
}

std::string table_text(const std::vector<Row>& rows) {
  std::vector<std::size_t> widths(rows.front().size());
  for (const Row& row : rows)
    for (std::size_t cell = 0; cell < row.size(); ++cell) widths[cell] = std::max(widths[cell], row[cell].size());
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("{:<{}}", row.front(), widths.front());
    for (std::size_t cell = 1; cell < row.size(); ++cell) text += fmt::format("{:>{}}", row[cell], widths[cell] + 2);
    text += '\n';
  }
  return text;
}

std::string finishes_text(const FinishCounts& counts) {
  std::vector<std::string> parts;
  for (std::size_t finish = 0; finish < counts.size(); ++finish)
    if (counts[finish] > 0) parts.push_back(fmt::format("{} {}", kFinishNames[finish], counts[finish]));
  return join(parts, ", ");
}

}  // namespace

std::string live_score(const Standings& standings, const MatchSettings& settings) {
  if (standings.pairings.size() > 1) {
    std::string text = fmt::format("{} games", standings.games());
    for (const std::size_t entrant : ranking(standings))
      text += fmt::format("  {} {}", settings.entrants[entrant].name, percent(standings.tally_of(entrant).score()));
    return text;
  }
  const Tally& tally = standings.pairings.front().tally;
  return fmt::format("{}{}  Elo {}", to_text(tally),
                     settings.sprt ? "  LLR " + fmt::format("{:.2f}", settings.sprt->log_likelihood_ratio(tally)) : "",
                     elo_text(estimate_elo(tally)));
}

std::string forfeit_text(const Forfeit& forfeit) {
  return fmt::format("{} forfeits game {} against {}: {}", forfeit.engine, forfeit.round, forfeit.opponent,
                     forfeit.reason);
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
  return fmt::format("{}\n{} games in {}, ended by: {}\n", text, standings.games(), duration_text(standings.seconds),
                     finishes_text(standings.finishes));
}

}  // namespace damier::arena
