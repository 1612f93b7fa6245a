#include "training/arena/standings.hpp"

#include <algorithm>
#include <numeric>

namespace damier::arena {
namespace {

void add_answer(Conduct& conduct, const Answer& answer, const Limits& limits, Milliseconds margin) {
  const double seconds = Seconds(answer.time).count();
  ++conduct.moves;
  conduct.seconds += seconds;
  conduct.longest_seconds = std::max(conduct.longest_seconds, seconds);
  if (limits.move_time && answer.time > *limits.move_time + margin) ++conduct.overruns;
  conduct.nodes += answer.nodes;
  if (answer.depth) {
    conduct.depths += *answer.depth;
    ++conduct.moves_with_depth;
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

std::int64_t Standings::games() const { return std::reduce(finishes.begin(), finishes.end()); }

Tally Standings::tally_of(std::size_t entrant) const {
  Tally total;
  for (const Pairing& pairing : pairings) {
    if (pairing.first == entrant) total += pairing.tally;
    if (pairing.second == entrant) total += pairing.tally.reversed();
  }
  return total;
}

Standings standings_before_play(const MatchSettings& settings) {
  const std::size_t count = settings.entrants.size();
  Standings standings{.conduct = std::vector<Conduct>(count)};
  for (std::size_t first = 0; first < (settings.gauntlet ? 1 : count); ++first)
    for (std::size_t second = first + 1; second < count; ++second) standings.pairings.push_back({first, second});
  return standings;
}

void add_game(Standings& standings, const MatchSettings& settings, const Fixture& fixture, const RefereedGame& game) {
  add_score(standings.pairings[fixture.pairing], game.result);
  for (std::size_t answer = 0; answer < game.answers.size(); ++answer) {
    const std::size_t mover = fixture.entrant(game.mover_of(answer));
    add_answer(standings.conduct[mover], game.answers[answer], settings.entrants[mover].limits,
               settings.rulebook.time_margin);
  }
  ++standings.finishes[static_cast<int>(game.finish)];
  if (!is_forfeit(game.finish)) return;
  ++standings.conduct[fixture.entrant(game.loser())].forfeits[static_cast<int>(game.finish)];
  if (standings.first_forfeits.size() < kMaxForfeitsListed)
    standings.first_forfeits.push_back(forfeit_in(settings, fixture, game));
}

Forfeit forfeit_in(const MatchSettings& settings, const Fixture& fixture, const RefereedGame& game) {
  const auto name = [&](Colour colour) { return settings.entrants[fixture.entrant(colour)].name; };
  return {fixture.number + 1, name(game.loser()), name(opponent(game.loser())), game.termination()};
}

bool is_settled(const Pairing& pairing, const MatchSettings& settings) {
  return pairing.tally.games() >= settings.games ||
         (settings.sprt && settings.sprt->decide(pairing.tally) != Sprt::Decision::undecided);
}

bool is_settled(const Standings& standings, const MatchSettings& settings) {
  return std::ranges::all_of(standings.pairings, [&](const Pairing& pairing) { return is_settled(pairing, settings); });
}

double share_done(const Standings& standings, const MatchSettings& settings) {
  double sum = 0;
  for (const Pairing& pairing : standings.pairings) {
    double share = static_cast<double>(pairing.tally.games()) / static_cast<double>(settings.games);
    if (const auto& sprt = settings.sprt) {
      const double ratio = sprt->log_likelihood_ratio(pairing.tally);
      share = std::max({share, ratio / sprt->upper_bound(), ratio / sprt->lower_bound()});
    }
    sum += std::min(share, 1.0);
  }
  return sum / static_cast<double>(standings.pairings.size());
}

}  // namespace damier::arena
