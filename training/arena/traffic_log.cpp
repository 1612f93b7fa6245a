#include "training/arena/traffic_log.hpp"

namespace damier::arena {

TrafficLog::TrafficLog(const Path& path) {
  if (path.empty()) return;
  append_to_file(path, "");  // Unlike a stream, this says why it fails.
  file_.open(path, std::ios::app);
}

std::function<void(char, std::string_view)> TrafficLog::channel(std::string label) {
  if (!file_.is_open()) return {};
  return [this, label = std::move(label)](char direction, std::string_view line) {
    const std::scoped_lock lock(mutex_);
    file_ << fmt::format("{:.4f} {} {} {}\n", since_start_.seconds(), label, direction, line) << std::flush;
  };
}

}  // namespace damier::arena
