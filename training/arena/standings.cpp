#include "training/arena/standings.hpp"

#include <algorithm>
#include <numeric>

namespace damier::arena {
namespace {

void add_move(EngineStats& stats, const MoveData& move, const MatchLimit& limits, Milliseconds margin) {
  const double seconds = Seconds(move.time).count();
  ++stats.moves;
  stats.seconds += seconds;
  stats.longest_seconds = std::max(stats.longest_seconds, seconds);
  if (limits.move_time && move.time > *limits.move_time + margin) ++stats.overruns;
  stats.nodes += move.nodes;
  if (move.depth) {
    stats.depths += *move.depth;
    ++stats.moves_with_depth;
  }
}

void add_score(Pairing& pairing, Result result) {
  const bool opens_a_pair = pairing.tally.games() % 2 == 0;
  const GameScore score = score_for(opens_a_pair ? Colour::black : Colour::white, result);
  if (opens_a_pair)
    pairing.tally.add_unpaired(score);
  else
    pairing.tally.complete_pair(pairing.last, score);
  pairing.last = score;
}

}  // namespace

std::int64_t Standings::games() const { return std::reduce(terminations.begin(), terminations.end()); }

Standings initial_standings(const MatchSettings& settings) {
  const std::size_t count = settings.engines.size();
  Standings standings{.stats = std::vector<EngineStats>(count)};
  for (std::size_t first = 0; first < (settings.gauntlet ? 1 : count); ++first)
    for (std::size_t second = first + 1; second < count; ++second) standings.pairings.push_back({first, second});
  return standings;
}

std::optional<Forfeit> add_game(Standings& standings, const MatchSettings& settings, const ScheduledGame& scheduled,
                                const GameRecord& game) {
  add_score(standings.pairings[scheduled.pairing], game.result);
  for (std::size_t move = 0; move < game.moves.size(); ++move) {
    const std::size_t mover = scheduled.engine(game.mover_of(move));
    add_move(standings.stats[mover], game.moves[move], settings.engines[mover].limits, settings.referee.time_margin);
  }
  ++standings.terminations[static_cast<int>(game.termination)];
  if (!is_forfeit(game.termination)) return std::nullopt;
  const Colour loser = game.result == Result::black_wins ? Colour::white : Colour::black;
  ++standings.stats[scheduled.engine(loser)].forfeits[static_cast<int>(game.termination)];
  const auto name = [&](Colour colour) { return settings.engines[scheduled.engine(colour)].name; };
  Forfeit forfeit{scheduled.number + 1, name(loser), name(opponent(loser)), game.termination_text()};
  if (standings.first_forfeits.size() < kMaxForfeitsListed) standings.first_forfeits.push_back(forfeit);
  return forfeit;
}

bool is_finished(const Pairing& pairing, const MatchSettings& settings) {
  constexpr std::int64_t kMinRepeatsToEnd = 50;
  return pairing.next_game() >= settings.games ||
         pairing.repeats.pairs_in_a_row >= std::max<std::int64_t>(std::ssize(settings.openings), kMinRepeatsToEnd) ||
         (settings.sprt && settings.sprt->decide(pairing.tally) != Sprt::Decision::undecided);
}

bool is_finished(const Standings& standings, const MatchSettings& settings) {
  return std::ranges::all_of(standings.pairings,
                             [&](const Pairing& pairing) { return is_finished(pairing, settings); });
}

double progress_of(const Standings& standings, const MatchSettings& settings) {
  double sum = 0;
  for (const Pairing& pairing : standings.pairings) {
    double share = is_finished(pairing, settings)
                       ? 1
                       : static_cast<double>(pairing.next_game()) / static_cast<double>(settings.games);
    if (const auto& sprt = settings.sprt) {
      const double ratio = sprt->log_likelihood_ratio(pairing.tally);
      share = std::max({share, ratio / sprt->upper_bound(), ratio / sprt->lower_bound()});
    }
    sum += std::min(share, 1.0);
  }
  return sum / static_cast<double>(standings.pairings.size());
}

}  // namespace damier::arena
