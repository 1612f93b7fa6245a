#pragma once

#include <string>
#include <vector>

#include "training/arena/engines/child_process.hpp"
#include "training/arena/standings.hpp"

namespace damier::arena {

// A pipe or a device, such as /dev/stdout, which can be neither written over nor read back.
[[nodiscard]] bool is_stream(const Path& path);

// A match's files. Whenever it is killed, the state and the PDN file can be brought back into step, so that a resumed
// match has each game once. Nothing is ever cut from the PDN file.
class Archive {
 public:
  explicit Archive(const MatchSettings& settings);

  // The standings to go on from. Throws an Error if the files are another match's, or would lose an unfinished one.
  [[nodiscard]] Standings open();

  void add(const Fixture& fixture, const RefereedGame& game);
  [[nodiscard]] bool is_behind() const { return is_behind_; }
  void save(const Standings& standings);
  // The last save.
  void close(const Standings& standings);

 private:
  [[nodiscard]] Standings resume() const;

  const MatchSettings& settings_;
  std::vector<std::string> terms_;
  Descriptor pdn_lock_;
  std::string unsaved_pdn_;
  bool is_behind_ = false;
};

}  // namespace damier::arena
