#include "training/arena/scheduler.hpp"

#include <algorithm>

namespace damier::arena {

Scheduler::Scheduler(const MatchSettings& settings, const Standings& standings)
    : settings_(settings), engines_(settings.concurrency) {
  for (const Pairing& pairing : standings.pairings)
    series_.push_back(
        {pairing.first, pairing.second, pairing.tally.games(), is_finished(pairing, settings) ? 0 : settings.games});
  if (!settings.files.log.empty()) {
    append_to_file(settings.files.log, "");  // Unlike a stream, this says why it fails.
    log_.open(settings.files.log, std::ios::app);
  }
  for (std::size_t thread = 0; thread < engines_.size(); ++thread)
    for (const EngineConfig& config : settings.engines) {
      const auto log = [this, &config, thread](char direction, std::string_view line) {
        const std::scoped_lock lock(log_mutex_);
        log_ << fmt::format("{:.4f} {}@{} {} {}\n", since_start_.seconds(), config.name, thread + 1, direction, line)
             << std::flush;
      };
      engines_[thread].push_back({config, {.is_aborted = [this] { return aborted_.load(); }}});
      if (log_.is_open()) engines_[thread].back().hooks.log = log;
    }
}

Scheduler::~Scheduler() {
  const std::scoped_lock lock(mutex_);
  aborted_ = true;
  has_room_.notify_all();
}

EngineInfo Scheduler::start_engine(std::size_t engine) try {
  auto& [config, hooks, player] = engines_.front()[engine];
  player = config.start(hooks, settings_.referee.startup_timeout);
  return player->info;
} catch (const Error& error) {
  throw Error("engine {}: {}", settings_.engines[engine].name, error.what());
}

void Scheduler::start_games() {
  for (auto& engines : engines_) threads_.emplace_back([this, &engines] { play_games(std::move(engines)); });
}

void Scheduler::play_games(std::vector<EngineInstance> engines) try {
  while (Slot* const slot = next_slot()) {
    const Game& opening = settings_.openings[slot->scheduled.number / 2 % settings_.openings.size()];
    const auto [black, white] = slot->scheduled.engines;
    GameRecord record = referee_game(opening, engines[black], engines[white], settings_.referee);
    const std::scoped_lock lock(mutex_);
    slot->record = std::move(record);
    game_ended_.notify_one();
  }
} catch (const Aborted&) {
  // Nobody is waiting for that game.
} catch (...) {
  const std::scoped_lock lock(mutex_);
  failure_ = std::current_exception();
  game_ended_.notify_one();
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
