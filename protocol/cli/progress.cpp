#include "protocol/cli/progress.hpp"

#include <algorithm>
#include <cmath>
#include <iostream>

#include "engine/support/text.hpp"
#include "protocol/cli/console.hpp"

namespace damier {
namespace {

constexpr std::string_view kClearLine = "\r\x1b[K";

std::size_t terminal_columns() {
  const std::size_t known = console::columns();
  return known > 0 ? known : 80;
}

}  // namespace

std::string duration_text(double seconds) {
  const long whole = std::lround(seconds);
  if (whole < 60) return fmt::format("{} s", whole);
  if (whole < 3600) return fmt::format("{} min {:02} s", whole / 60, whole % 60);
  return fmt::format("{} h {:02} min", whole / 3600, whole / 60 % 60);
}

Progress::Progress(double done) : on_terminal_(console::is_terminal(stderr)), done_at_start_(done) {}

Progress::~Progress() {
  if (stale_) draw();
  if (on_terminal_ && drawn_) std::cerr << '\n';
}

void Progress::update(double done, std::string status) {
  const std::scoped_lock lock(mutex_);
  done_ = std::clamp(done, 0.0, 1.0);
  status_ = std::move(status);
  stale_ = true;
  if (!drawn_ || since_drawn_.seconds() >= (on_terminal_ ? 0.1 : 5)) draw();
}

void Progress::count(std::size_t total, std::string_view things) {
  const std::scoped_lock lock(mutex_);
  ++counted_;
  update(static_cast<double>(counted_) / static_cast<double>(total),
         fmt::format("{} of {} {}", counted_, total, things));
}

void Progress::note(std::string_view line) {
  const std::scoped_lock lock(mutex_);
  std::cerr << fmt::format("{}{}\n", on_terminal_ ? kClearLine : "", line);
  if (on_terminal_ && drawn_) draw();
}

void Progress::draw() {
  std::string line = fmt::format("{:>3}%  ", static_cast<int>(100 * done_));
  if (const double gained = done_ - done_at_start_; gained > 0 && done_ < 1)
    line += duration_text(since_start_.seconds() * (1 - done_) / gained) + " left  ";
  line += status_;
  if (on_terminal_) {
    constexpr std::size_t kBarWidth = 16;
    const std::string bar(static_cast<std::size_t>(done_ * kBarWidth), '#');
    std::cerr << kClearLine << fmt::format("[{:<{}}]{}", bar, kBarWidth, line).substr(0, terminal_columns() - 1);
  } else {
    std::cerr << line + '\n';
  }
  since_drawn_ = {};
  drawn_ = true;
  stale_ = false;
}

}  // namespace damier
