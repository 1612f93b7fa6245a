#pragma once

#include <string>
#include <vector>

#include "engine/storage/sealed_file.hpp"
#include "training/arena/standings.hpp"

namespace damier::arena {

inline constexpr FileFormat kMatchStateFormat{"DAMIERMS", "match state", 1, 256 << 20};

// What a match needs to go on after a kill.
struct MatchState {
  std::vector<std::string> fingerprint;  // The settings that may not change.
  Standings standings;
  bool finished = false;
  // The last games go here before they go into the PDN file, so a write that was cut short can be completed.
  std::uint64_t pdn_offset = 0;
  std::string pdn_tail;

  static auto stored(auto& it) {
    return std::tie(it.fingerprint, it.standings, it.finished, it.pdn_offset, it.pdn_tail);
  }
  bool operator==(const MatchState&) const = default;
};

// Their errors name the file.
void save_state(const Path& path, const MatchState& state);
[[nodiscard]] MatchState load_state(const Path& path);

// A pipe or a device, such as /dev/stdout, which can be neither written over nor read back.
[[nodiscard]] bool is_stream(const Path& path);

// A match's files. Whenever it is killed, the state and the PDN file can be brought back into step, so that a resumed
// match has each game once. Nothing is ever cut from the PDN file.
class MatchRecorder {
 public:
  explicit MatchRecorder(const MatchSettings& settings);

  // The standings to go on from. Throws an Error if the files are another match's, or would lose an unfinished one.
  [[nodiscard]] Standings open();

  void add(const ScheduledGame& scheduled, const GameRecord& game);
  [[nodiscard]] bool has_unsaved_games() const { return has_unsaved_games_; }
  void save(const Standings& standings);
  // The last save.
  void close(const Standings& standings);

 private:
  [[nodiscard]] Standings resume() const;

  const MatchSettings& settings_;
  std::vector<std::string> fingerprint_;
  Descriptor pdn_lock_;
  std::string unsaved_pdn_;
  bool has_unsaved_games_ = false;
};

}  // namespace damier::arena
