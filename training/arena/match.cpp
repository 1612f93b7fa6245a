#include "training/arena/match.hpp"

#include <algorithm>

#include "protocol/cli/progress.hpp"
#include "training/arena/archive.hpp"
#include "training/arena/concurrent_games.hpp"
#include "training/arena/summary.hpp"
#include "training/arena/time_control.hpp"

namespace damier::arena {
namespace {

constexpr Milliseconds kBetweenLooks(100), kBetweenSaves(500);

void introduce_engines(const MatchSettings& settings, ConcurrentGames& boards, Standings& standings,
                       Progress& progress) {
  for (std::size_t entrant = 0; entrant < settings.entrants.size(); ++entrant) {
    const Introduction introduction = boards.try_out(entrant);
    standings.conduct[entrant].own_name = introduction.name;
    for (const std::string& option : introduction.unknown_options)
      progress.note(fmt::format("warning: {} lists no option {}", settings.entrants[entrant].name, in_quotes(option)));
  }
}

bool may_repeat_games(const MatchSettings& settings) {
  return settings.games > 2 * std::ssize(settings.openings) &&
         std::ranges::none_of(settings.entrants, is_timed, &Entrant::limits);
}

}  // namespace

Standings play_match(const MatchSettings& settings, const std::function<bool()>& wants_stop) {
  Archive archive(settings);
  Standings standings = archive.open();
  if (is_settled(standings, settings)) {
    archive.close(standings);
    return standings;
  }
  Progress progress(share_done(standings, settings));
  if (standings.games() > 0) progress.note(fmt::format("Resuming after {} games.", standings.games()));
  if (may_repeat_games(settings))
    progress.note(
        fmt::format("warning: after {} games the openings come again; at a fixed depth or node count the games may "
                    "too, which makes the interval too narrow",
                    2 * settings.openings.size()));

  Schedule schedule(settings, standings);
  ConcurrentGames boards(settings, schedule);
  introduce_engines(settings, boards, standings, progress);
  archive.save(standings);
  boards.open();

  const double earlier_seconds = standings.seconds;
  const Stopwatch sitting;
  Stopwatch since_saved;
  while (!is_settled(standings, settings) && !wants_stop()) {
    for (const auto& [fixture, game] : schedule.collect(kBetweenLooks)) {
      const Pairing& pairing = standings.pairings[fixture.pairing];
      if (is_settled(pairing, settings)) continue;
      add_game(standings, settings, fixture, game);
      archive.add(fixture, game);
      if (is_settled(pairing, settings)) schedule.settle(fixture.pairing);
      if (is_forfeit(game.finish)) progress.note(forfeit_text(forfeit_in(settings, fixture, game)));
      progress.update(share_done(standings, settings), live_score(standings, settings));
    }
    standings.seconds = earlier_seconds + sitting.seconds();
    if (archive.is_behind() && since_saved.elapsed() > kBetweenSaves) {
      archive.save(standings);
      since_saved = {};
    }
  }
  archive.close(standings);
  return standings;
}

}  // namespace damier::arena
