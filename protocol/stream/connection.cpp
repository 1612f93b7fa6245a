#include "protocol/stream/connection.hpp"

#include <algorithm>
#include <thread>

#include "engine/support/error.hpp"

namespace damier {
namespace {

constexpr std::size_t kMaxQueuedLines = 10'000;
constexpr std::size_t kMaxQueuedBytes = 8 * kMaxLineBytes;
// In a fast game, writing a line for each of the first depths would take a twentieth of the time.
constexpr Milliseconds kTimeBeforeReports{10};

}  // namespace

std::optional<InputLine> read_line(std::streambuf& input) {
  constexpr int kEnd = std::streambuf::traits_type::eof();
  constexpr std::string_view kByteOrderMark = "\xef\xbb\xbf";
  constexpr std::size_t kKeptOfLongLine = 64;
  for (int next = 0; next != kEnd;) {
    InputLine line;
    while ((next = input.sbumpc()) != kEnd && next != '\n' && next != '\r') {
      line.too_long = line.text.size() == kMaxLineBytes;
      if (!line.too_long) line.text += static_cast<char>(next);
    }
    std::string_view text = line.text;
    if (text.starts_with(kByteOrderMark)) text.remove_prefix(kByteOrderMark.size());
    text = trim(line.too_long ? text.substr(0, kKeptOfLongLine) : text);
    if (!text.empty() || line.too_long) return InputLine{std::string(text), line.too_long};
  }
  return std::nullopt;
}

std::string_view first_word(std::string_view line) { return line.substr(0, line.find_first_of(" \t\f\v")); }

void Connection::run(InputLine first, std::streambuf& input) {
  const std::jthread reader([&] { read_ahead(std::move(first), input); });
  while (const std::optional<QueuedLine> next = next_line())
    if (next->signal == Signal::none || next->signal == Signal::ping) execute(next->line);
}

void Connection::send(std::string_view line) { output_ << fmt::format("{}\n", line) << std::flush; }

void Connection::report_faults() {
  for (const std::string& fault : engine_.take_faults()) protocol_.report_error("", fault, *this);
}

SearchResult Connection::search(const Limits& limits, SearchMode mode,
                                const std::function<void(const SearchInfo&)>& report) {
  const auto is_held = [&] {
    return mode == SearchMode::until_stop || (mode == SearchMode::until_ponder_hit && !pending_.ponder_hit);
  };
  const auto needs_client = [&] { return is_held() || !limits.any() || mode == SearchMode::while_connected; };
  const auto must_stop = [&] { return poll().stop || (pending_.input_blocked && needs_client()); };
  const Stopwatch stopwatch;
  bool is_early = false;
  const auto on_info = [&](const SearchInfo& info) {
    if (info.rank == 1) is_early = limits.is_timed() && stopwatch.elapsed() < kTimeBeforeReports;
    if (!is_early) report(info);
  };
  SearchResult result = engine_.search(limits, {.on_info = on_info, .wants_stop = must_stop, .is_pondering = is_held});
  if (is_early) std::ranges::for_each(result.lines, report);
  while (!must_stop() && is_held()) {
    std::unique_lock lock(mutex_);
    changed_.wait(lock, [this] { return queue_changed_.load(); });
  }
  report_faults();
  return result;
}

Connection::Signal Connection::signal_in(std::string_view line) const {
  const std::string_view command = first_word(line);
  if (command == protocol_.ping) return Signal::ping;
  if (command == protocol_.stop) return Signal::stop;
  if (command == protocol_.ponder_hit) return Signal::ponder_hit;
  return command == protocol_.quit ? Signal::quit : Signal::none;
}

void Connection::read_ahead(InputLine first, std::streambuf& input) {
  for (std::optional<InputLine> line = std::move(first);; line = read_line(input)) {
    if (line) line->text = std::string(protocol_.from_command(line->text));
    const Signal signal = !line || line->too_long ? Signal::none : signal_in(line->text);
    std::unique_lock lock(mutex_);
    if (line) {
      queued_bytes_ += line->text.size();
      queue_.push_back({std::move(*line), signal});
    }
    input_ended_ = !line || signal == Signal::quit;
    queue_changed_ = true;
    changed_.notify_all();
    if (input_ended_) return;
    changed_.wait(lock, [this] { return !is_full(); });
  }
}

std::optional<Connection::QueuedLine> Connection::next_line() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !queue_.empty() || input_ended_; });
  if (queue_.empty()) return std::nullopt;
  QueuedLine next = std::move(queue_.front());
  queue_.pop_front();
  queued_bytes_ -= next.line.text.size();
  queue_changed_ = true;
  changed_.notify_all();
  return next;
}

void Connection::execute(const InputLine& line) try {
  if (line.too_long) throw Error("the line is longer than the limit of {} bytes", kMaxLineBytes);
  protocol_.execute(line.text, *this);
} catch (const std::exception& error) {
  protocol_.report_error(first_word(line.text), error.what(), *this);
}

// A stop stays in the queue until its turn, so it ends every search that was asked for before it. A ping behind a
// stop waits too: its answer must follow the move.
const Connection::Pending& Connection::poll() {
  if (!queue_changed_.load(std::memory_order_relaxed)) return pending_;
  std::vector<InputLine> pings;
  {
    const std::scoped_lock lock(mutex_);
    queue_changed_ = false;
    pending_ = {};
    for (auto line = queue_.begin(); line != queue_.end() && !pending_.stop;) {
      pending_.quit = line->signal == Signal::quit;
      pending_.stop = line->signal == Signal::stop || pending_.quit;
      pending_.ponder_hit = pending_.ponder_hit || line->signal == Signal::ponder_hit;
      if (line->signal != Signal::ping) {
        ++line;
        continue;
      }
      queued_bytes_ -= line->line.text.size();
      pings.push_back(std::move(line->line));
      line = queue_.erase(line);
    }
    pending_.input_blocked = input_ended_ || is_full();
    changed_.notify_all();
  }
  for (const InputLine& ping : pings) execute(ping);
  return pending_;
}

bool Connection::is_full() const { return queue_.size() >= kMaxQueuedLines || queued_bytes_ >= kMaxQueuedBytes; }

}  // namespace damier
