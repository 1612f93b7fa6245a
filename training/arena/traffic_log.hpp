#pragma once

#include <fstream>
#include <functional>
#include <mutex>
#include <string>

#include "engine/storage/files.hpp"
#include "engine/support/system.hpp"

namespace damier::arena {

// Every line to and from the engines, with its time. Any thread may write.
class TrafficLog {
 public:
  // Adds to the file; with an empty path there is no log.
  explicit TrafficLog(const Path& path);

  // An Oversight's `log` for one engine.
  [[nodiscard]] std::function<void(char, std::string_view)> channel(std::string label);

 private:
  std::mutex mutex_;
  std::ofstream file_;
  Stopwatch since_start_;
};

}  // namespace damier::arena
