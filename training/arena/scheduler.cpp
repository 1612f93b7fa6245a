#include "training/arena/scheduler.hpp"

#include <algorithm>
#include <csignal>

namespace damier::arena {

Scheduler::Scheduler(const MatchSettings& settings, const Standings& standings, EngineLog& log)
    : settings_(settings), engines_(settings.concurrency) {
  (void)suspensions();  // The first look blocks the signal, and the threads inherit that.
  for (const Pairing& pairing : standings.pairings)
    series_.push_back(
        {pairing.first, pairing.second, pairing.next_game(), is_finished(pairing, settings) ? 0 : settings.games});
  for (std::size_t thread = 0; thread < engines_.size(); ++thread)
    for (const EngineConfig& config : settings.engines) {
      engines_[thread].push_back({config, {.is_aborted = [this] { return aborted_.load(); }}});
      if (log.is_wanted())
        engines_[thread].back().hooks.log = [&log, &config, thread](char direction, std::string_view line) {
          log.write(config.name, thread, direction, line);
        };
    }
}

Scheduler::~Scheduler() {
  const std::scoped_lock lock(mutex_);
  aborted_ = true;
  has_room_.notify_all();
}

const Player& Scheduler::start_engine(std::size_t engine) {
  auto& [config, hooks, player] = engines_.front()[engine];
  while (!player) {
    const int before = suspensions();
    try {
      player = config.start(hooks, settings_.referee.startup_timeout);
    } catch (const Error& error) {
      if (suspensions() == before) throw Error("engine {}: {}", config.name, error.what());
    }
  }
  return *player;
}

void Scheduler::start_games() {
  for (auto& engines : engines_) threads_.emplace_back([this, &engines] { play_games(std::move(engines)); });
}

void Scheduler::play_games(std::vector<EngineInstance> engines) try {
  while (Slot* const slot = next_slot()) {
    Slot played = play(slot->scheduled, engines);
    const std::scoped_lock lock(mutex_);
    *slot = std::move(played);
    game_ended_.notify_one();
  }
} catch (const Aborted&) {
  // Nobody is waiting for that game.
} catch (...) {
  const std::scoped_lock lock(mutex_);
  failure_ = std::current_exception();
  game_ended_.notify_one();
}

// A suspension is charged to whichever engine is thinking, so the game starts again. Without a clock only the recorded
// times are wrong, so one replay is enough, and a match that is suspended all the time still ends.
Scheduler::Slot Scheduler::play(const ScheduledGame& game, std::vector<EngineInstance>& engines) {
  const Game opening = settings_.opening_of_pair(game.number / 2);
  EngineInstance &black = engines[game.engine(Colour::black)], &white = engines[game.engine(Colour::white)];
  const bool is_timed = black.config.limits.is_timed() || white.config.limits.is_timed();
  for (bool is_replay = false;; is_replay = true) {
    const auto was_suspended = [this, before = suspensions()] { return suspensions() != before; };
    const auto is_called_off = [&] { return (is_timed || !is_replay) && was_suspended(); };
    GameRecord record = referee_game(opening, black, white, settings_.referee, is_called_off);
    if (!is_called_off() && !(record.termination == Termination::hang && was_suspended()))
      return {game, std::move(record), is_replay};
  }
}

// SIGCONT is blocked, and looked for: a handler might run only after another thread had seen its clock jump.
int Scheduler::suspensions() {
  const std::scoped_lock lock(mutex_);
#ifndef _WIN32
  sigset_t continued{}, pending{};
  sigemptyset(&continued);
  sigaddset(&continued, SIGCONT);
  pthread_sigmask(SIG_BLOCK, &continued, nullptr);
  sigpending(&pending);
  if (int taken = 0; sigismember(&pending, SIGCONT) == 1 && sigwait(&continued, &taken) == 0) ++suspensions_;
#endif
  return suspensions_;
}

// Waits while too many games are behind a slow one, and gives nothing at the end.
Scheduler::Slot* Scheduler::next_slot() {
  constexpr int kMaxSlotsPerThread = 32;
  std::unique_lock lock(mutex_);
  has_room_.wait(lock, [this] { return aborted_ || std::ssize(slots_) < kMaxSlotsPerThread * settings_.concurrency; });
  // The pairings take turns, a pair of games each.
  const auto pairs_begun = [](const Series& series) { return series.next < series.end ? series.next / 2 : INT64_MAX; };
  const auto series = std::ranges::min_element(series_, {}, pairs_begun);
  if (aborted_ || series->next >= series->end) return nullptr;
  ScheduledGame game{
      static_cast<std::size_t>(series - series_.begin()), series->next++, {series->first, series->second}};
  if (game.number % 2 == 1) std::ranges::reverse(game.engines);
  return &slots_.emplace_back(Slot{game});
}

std::vector<Scheduler::Slot> Scheduler::collect(Milliseconds timeout) {
  std::unique_lock lock(mutex_);
  game_ended_.wait_for(lock, timeout, [this] { return failure_ || has_game_to_collect(); });
  if (failure_) std::rethrow_exception(failure_);
  std::vector<Slot> ended;
  for (; has_game_to_collect(); slots_.pop_front()) ended.push_back(std::move(slots_.front()));
  has_room_.notify_all();
  return ended;
}

void Scheduler::end_pairing(std::size_t pairing) {
  const std::scoped_lock lock(mutex_);
  series_[pairing].end = 0;
}

}  // namespace damier::arena
