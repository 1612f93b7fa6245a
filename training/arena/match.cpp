#include "training/arena/match.hpp"

#include "protocol/cli/progress.hpp"
#include "training/arena/recorder.hpp"
#include "training/arena/scheduler.hpp"

namespace damier::arena {
namespace {

// The games that count, now that this one has ended. Even under a clock two engines may play the same games again. A
// pair is left out if both of its games are repeats, so a first game that is one is kept `waiting` for its partner.
std::vector<Scheduler::Slot> without_repeats(Scheduler::Slot slot, std::vector<Scheduler::Slot>& waiting,
                                             Repeats& repeats, const MatchSettings& settings) {
  const std::int64_t number = slot.scheduled.number;
  const bool opens_a_pair = number % 2 == 0;
  const bool is_new = !settings.is_timed() ||  // Then each opening comes only once.
                      repeats.seen.insert(slot.record->game, slot.record->opening_plies(),
                                          opens_a_pair ? Colour::black : Colour::white);
  const bool partner_was_counted = !opens_a_pair && waiting.empty();
  waiting.push_back(std::move(slot));
  if (is_new || partner_was_counted) {
    repeats.pairs_in_a_row = 0;
    return std::exchange(waiting, {});
  }
  if (!opens_a_pair || number + 1 == settings.games) {
    waiting.clear();
    ++repeats.pairs;
    ++repeats.pairs_in_a_row;
  }
  return {};
}

void start_engines(Scheduler& scheduler, const MatchSettings& settings, Standings& standings, Progress& progress) {
  for (std::size_t engine = 0; engine < settings.engines.size(); ++engine) {
    const Player& player = scheduler.start_engine(engine);
    standings.stats[engine].own_name = player.own_name;
    if (player.has_unchecked_options)
      progress.note(
          fmt::format("warning: {} lists no options, so their values are not checked", settings.engines[engine].name));
  }
}

}  // namespace

Standings play_match(const MatchSettings& settings, const std::function<bool()>& wants_stop) {
  constexpr Milliseconds kPollInterval(100), kSaveInterval(500);
  MatchRecorder recorder(settings);
  Standings standings = recorder.open();
  if (is_finished(standings, settings)) {
    recorder.save(standings, MatchRecorder::Save::last);
    return standings;
  }
  Progress progress(progress_of(standings, settings));
  if (standings.games() > 0) progress.note(fmt::format("Resuming after {} games.", standings.games()));

  Scheduler scheduler(settings, standings, recorder.log());
  start_engines(scheduler, settings, standings, progress);
  recorder.save(standings);
  scheduler.start_games();

  const auto count = [&](const Scheduler::Slot& slot) {
    if (slot.was_replayed)
      progress.note(fmt::format("Game {} was replayed after a suspension.", slot.scheduled.number + 1));
    if (const auto forfeit = add_game(standings, settings, slot.scheduled, *slot.record))
      progress.note(fmt::format("{} forfeits game {} against {}: {}", forfeit->engine, forfeit->round,
                                forfeit->opponent, forfeit->reason));
    recorder.add(slot.scheduled, *slot.record);
  };
  std::vector<std::vector<Scheduler::Slot>> waiting(standings.pairings.size());
  const double earlier_seconds = standings.seconds;
  const Stopwatch this_run;
  Stopwatch since_saved;
  std::int64_t saved_games = standings.games();
  while (!is_finished(standings, settings) && !wants_stop() && !recorder.log().fault()) {
    for (Scheduler::Slot& ended : scheduler.collect(kPollInterval)) {
      const std::size_t number = ended.scheduled.pairing;
      Pairing& pairing = standings.pairings[number];
      if (is_finished(pairing, settings)) continue;
      std::ranges::for_each(without_repeats(std::move(ended), waiting[number], pairing.repeats, settings), count);
      if (is_finished(pairing, settings)) scheduler.end_pairing(number);
      progress.update(progress_of(standings, settings), live_score(standings, settings));
    }
    standings.seconds = earlier_seconds + this_run.seconds();
    if (standings.games() > saved_games && since_saved.elapsed() > kSaveInterval) {
      recorder.save(standings);
      since_saved = {};
      saved_games = standings.games();
    }
  }
  recorder.save(standings, MatchRecorder::Save::last);
  if (const auto fault = recorder.log().fault())
    throw Error("{}; the match stopped after {} games", *fault, standings.games());
  return standings;
}

}  // namespace damier::arena
