#include "training/arena/output/traffic_log.hpp"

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
    file_ << concat(fixed(since_start_.seconds(), 4), ' ', label, ' ', direction, ' ', line, '\n') << std::flush;
  };
}

}  // namespace damier::arena
