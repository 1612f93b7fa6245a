#include "protocol/stream/connection.hpp"

#include <thread>

#include "engine/support/error.hpp"

namespace damier {
namespace {

constexpr std::size_t kMaxWaitingLines = 10'000;
constexpr std::size_t kMaxWaitingBytes = 8 * kLongestLine;

}  // namespace

void Connection::run(InputLine first, std::streambuf& input) {
  const std::jthread reader([&] { read_ahead(std::move(first), input); });
  while (const std::optional<Waiting> next = next_line())
    if (next->signal == Signal::none || next->signal == Signal::ping) execute(next->line);
}

void Connection::say(std::string_view line) { output_ << fmt::format("{}\n", line) << std::flush; }

SearchResult Connection::search(Engine& engine, const Limits& limits, SearchMode patience, Observer observer) {
  const auto is_held = [&] {
    return patience == SearchMode::until_stop || (patience == SearchMode::until_ponder_hit && !news_.ponder_hit);
  };
  const auto must_stop = [&] { return wants_stop() || (news_.no_more && (is_held() || !limits.any())); };
  observer.wants_stop = must_stop;
  observer.is_pondering = is_held;
  SearchResult verdict = engine.search(limits, observer);
  while (!must_stop() && is_held()) wait_for_news();
  return verdict;
}

bool Connection::wants_stop() { return listen().stop; }

bool Connection::wants_stop_but_not_quit() { return wants_stop() && !news_.quit; }

void Connection::read_ahead(InputLine first, std::streambuf& input) {
  for (std::optional<InputLine> line = std::move(first);; line = read_line(input)) {
    const Signal signal = !line || line->too_long ? Signal::none : protocol_.signal_in(line->text);
    std::unique_lock lock(mutex_);
    if (line) {
      waiting_bytes_ += line->text.size();
      waiting_.push_back({std::move(*line), signal});
    }
    input_ended_ = !line || signal == Signal::quit;
    has_news_ = true;
    changed_.notify_all();
    if (input_ended_) return;
    changed_.wait(lock, [this] { return !is_full(); });
  }
}

std::optional<Connection::Waiting> Connection::next_line() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !waiting_.empty() || input_ended_; });
  if (waiting_.empty()) return std::nullopt;
  Waiting next = std::move(waiting_.front());
  waiting_.pop_front();
  waiting_bytes_ -= next.line.text.size();
  has_news_ = true;
  changed_.notify_all();
  return next;
}

void Connection::execute(const InputLine& line) try {
  if (line.too_long) throw Error("the line is longer than the limit of {} bytes", kLongestLine);
  protocol_.execute(line.text, *this);
} catch (const std::exception& error) {
  protocol_.refuse(line.text, error.what(), *this);
}

// A stop stays in the queue until its turn, so it ends every search that was asked for before it. A ping behind a
// stop waits too: its answer must follow the move.
const Connection::News& Connection::listen() {
  if (!has_news_.load(std::memory_order_relaxed)) return news_;
  std::vector<InputLine> pings;
  {
    const std::scoped_lock lock(mutex_);
    has_news_ = false;
    news_ = {};
    for (auto line = waiting_.begin(); line != waiting_.end() && !news_.stop;) {
      news_.quit = line->signal == Signal::quit;
      news_.stop = line->signal == Signal::stop || news_.quit;
      news_.ponder_hit = news_.ponder_hit || line->signal == Signal::ponder_hit;
      if (line->signal != Signal::ping) {
        ++line;
        continue;
      }
      waiting_bytes_ -= line->line.text.size();
      pings.push_back(std::move(line->line));
      line = waiting_.erase(line);
    }
    news_.no_more = input_ended_ || is_full();
    changed_.notify_all();
  }
  for (const InputLine& ping : pings) execute(ping);
  return news_;
}

void Connection::wait_for_news() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return has_news_.load(); });
}

bool Connection::is_full() const { return waiting_.size() >= kMaxWaitingLines || waiting_bytes_ >= kMaxWaitingBytes; }

}  // namespace damier
