#pragma once

#include <string>
#include <vector>

#include "training/arena/engine_log.hpp"
#include "training/arena/match_state.hpp"

namespace damier::arena {

// A match's files. Whenever it is killed, the state and the PDN file can be brought back into step, so that a resumed
// match has each game once. Nothing is ever cut from the PDN file.
class MatchRecorder {
 public:
  // Locks the files. Throws an Error if one of them may not be written.
  explicit MatchRecorder(const MatchSettings& settings);

  [[nodiscard]] EngineLog& log() { return log_; }

  // The standings to go on from. Throws an Error if the files are another match's, or would lose an unfinished one.
  [[nodiscard]] Standings open();

  void add(const ScheduledGame& scheduled, const GameRecord& game);
  // The standings and the state go to a stream only once, at the last save.
  enum class Save : bool { interim, last };
  void save(const Standings& standings, Save which = Save::interim);

 private:
  [[nodiscard]] Standings resume(const MatchState& state);

  const MatchSettings& settings_;
  MatchState state_of_match_;  // As of the last save.
  OutputGuard guard_;
  AppendedOutput pdn_;
  ReplacedOutput json_, state_;
  EngineLog log_;
  std::string unsaved_pdn_;  // In UTF-8.
};

}  // namespace damier::arena
