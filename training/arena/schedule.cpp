#include "training/arena/schedule.hpp"

#include <algorithm>

namespace damier::arena {

Schedule::Schedule(const MatchSettings& settings, const Standings& standings)
    : max_under_way_(32 * settings.concurrency) {
  for (const Pairing& pairing : standings.pairings)
    series_.push_back(
        {pairing.first, pairing.second, pairing.tally.games(), is_settled(pairing, settings) ? 0 : settings.games});
}

std::optional<Fixture> Schedule::next() {
  std::unique_lock lock(mutex_);
  room_.wait(lock, [this] { return closed_ || under_way_.size() < max_under_way_; });
  // The pairings take turns, a pair of games each.
  const auto pairs_begun = [](const Series& series) { return series.next < series.end ? series.next / 2 : INT64_MAX; };
  const auto series = std::ranges::min_element(series_, {}, pairs_begun);
  if (closed_ || series->next >= series->end) return std::nullopt;
  Fixture fixture{static_cast<std::size_t>(series - series_.begin()), series->next++, {series->first, series->second}};
  if (fixture.number % 2 == 1) std::ranges::reverse(fixture.entrants);
  under_way_.push_back({fixture});
  return fixture;
}

void Schedule::hand_in(const Fixture& fixture, RefereedGame game) {
  const std::scoped_lock lock(mutex_);
  const auto is_its_slot = [&fixture](const Slot& slot) {
    return slot.fixture.pairing == fixture.pairing && slot.fixture.number == fixture.number;
  };
  std::ranges::find_if(under_way_, is_its_slot)->game = std::move(game);
  news_.notify_one();
}

void Schedule::fail(std::exception_ptr failure) {
  const std::scoped_lock lock(mutex_);
  failure_ = std::move(failure);
  news_.notify_one();
}

std::vector<Schedule::Played> Schedule::collect(Milliseconds patience) {
  std::unique_lock lock(mutex_);
  news_.wait_for(lock, patience, [this] { return failure_ || has_game_to_collect(); });
  if (failure_) std::rethrow_exception(failure_);
  std::vector<Played> played;
  for (; has_game_to_collect(); under_way_.pop_front())
    played.push_back({under_way_.front().fixture, std::move(*under_way_.front().game)});
  room_.notify_all();
  return played;
}

void Schedule::settle(std::size_t pairing) {
  const std::scoped_lock lock(mutex_);
  series_[pairing].end = 0;
}

void Schedule::close() {
  const std::scoped_lock lock(mutex_);
  closed_ = true;
  room_.notify_all();
}

}  // namespace damier::arena
