#pragma once

#include <string>
#include <vector>

#include "engine/storage/sealed_file.hpp"
#include "training/arena/standings.hpp"

namespace damier::arena {

inline constexpr FileFormat kMatchStateFormat{"DAMIERMS", "match state", 3, 256 << 20};

// What lets a match go on from another folder. Version 1 of the state has none of it.
struct MatchPlace {
  std::string folder;                             // The current one of its last run.
  std::vector<std::string> absolute_fingerprint;  // With each file's absolute path.
  std::vector<std::string> names;                 // Of the engines.

  static auto stored(auto& it) { return std::tie(it.folder, it.absolute_fingerprint, it.names); }
  bool operator==(const MatchPlace&) const = default;
};

// As seen from the state's folder, so that a match can be moved as a whole. A stream is empty, like a missing output.
struct RelativePaths {
  std::string folder, pdn, json, log;

  static auto stored(auto& it) { return std::tie(it.folder, it.pdn, it.json, it.log); }
  bool operator==(const RelativePaths&) const = default;
};

// What a match needs to go on after a kill.
struct MatchState {
  std::vector<std::string> fingerprint;  // The settings that may not change.
  Standings standings;
  bool finished = false;
  // The last games go here before they go into the PDN file, so a write that was cut short can be completed.
  std::uint64_t pdn_offset = 0;
  std::string pdn_tail;
  // From version 2.
  MatchPlace place;
  // From version 3, as are the pairings' repeats.
  MatchCommand command;
  RelativePaths paths;
  std::vector<CheckedInput> inputs;
  bool keeps_books = false;

  // Whether a line of this fingerprint says what one of today's does.
  [[nodiscard]] bool means_the_same(std::string_view own, std::string_view todays) const;
  bool operator==(const MatchState&) const = default;
};

// Their errors name the file.
[[nodiscard]] MatchState load_state(const Path& path);
// Nothing if the file is missing, or is of another kind.
[[nodiscard]] std::optional<MatchState> find_state(const Path& path);

[[nodiscard]] std::string state_bytes(const MatchState& state);

}  // namespace damier::arena
