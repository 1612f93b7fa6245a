#include "training/arena/match.hpp"

#include <algorithm>

#include "protocol/cli/progress.hpp"
#include "training/arena/engines/time_control.hpp"
#include "training/arena/output.hpp"
#include "training/arena/recorder.hpp"
#include "training/arena/scheduler.hpp"

namespace damier::arena {

Standings play_match(const MatchSettings& settings, const std::function<bool()>& wants_stop) {
  constexpr Milliseconds kPollInterval(100), kSaveInterval(500);
  MatchRecorder recorder(settings);
  Standings standings = recorder.open();
  if (is_finished(standings, settings)) {
    recorder.close(standings);
    return standings;
  }
  Progress progress(progress_of(standings, settings));
  if (standings.games() > 0) progress.note(fmt::format("Resuming after {} games.", standings.games()));
  if (settings.games > 2 * std::ssize(settings.openings) &&
      std::ranges::none_of(settings.engines, is_timed, &EngineConfig::limits))
    progress.note(
        fmt::format("warning: after {} games the openings come again; at a fixed depth or node count the games may "
                    "too, which makes the interval too narrow",
                    2 * settings.openings.size()));

  Scheduler scheduler(settings, standings);
  for (std::size_t engine = 0; engine < settings.engines.size(); ++engine) {
    const EngineInfo info = scheduler.start_engine(engine);
    standings.stats[engine].own_name = info.name;
    for (const std::string& option : info.unknown_options)
      progress.note(fmt::format("warning: {} lists no option {}", settings.engines[engine].name, in_quotes(option)));
  }
  recorder.save(standings);
  scheduler.start_games();

  const double earlier_seconds = standings.seconds;
  const Stopwatch this_run;
  Stopwatch since_saved;
  while (!is_finished(standings, settings) && !wants_stop()) {
    for (const auto& [scheduled, game] : scheduler.collect(kPollInterval)) {
      const Pairing& pairing = standings.pairings[scheduled.pairing];
      if (is_finished(pairing, settings)) continue;
      if (const auto forfeit = add_game(standings, settings, scheduled, *game))
        progress.note(fmt::format("{} forfeits game {} against {}: {}", forfeit->engine, forfeit->round,
                                  forfeit->opponent, forfeit->reason));
      recorder.add(scheduled, *game);
      if (is_finished(pairing, settings)) scheduler.end_pairing(scheduled.pairing);
      progress.update(progress_of(standings, settings), live_score(standings, settings));
    }
    standings.seconds = earlier_seconds + this_run.seconds();
    if (recorder.has_unsaved_games() && since_saved.elapsed() > kSaveInterval) {
      recorder.save(standings);
      since_saved = {};
    }
  }
  recorder.close(standings);
  return standings;
}

}  // namespace damier::arena
