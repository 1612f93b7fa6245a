#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/storage/sealed_file.hpp"
#include "training/arena/standings.hpp"

namespace damier::arena {

inline constexpr FileFormat kMatchStateFormat{"DAMIERMS", "match state", 1, 256 << 20};

// What a match needs to go on after a kill.
struct MatchState {
  std::vector<std::string> terms;  // The settings that may not change.
  Standings standings;
  bool finished = false;
  // The last games go here before they go into the PDN file, so a write that was cut short can be completed.
  std::uint64_t pdn_offset = 0;
  std::string pdn_tail;

  bool operator==(const MatchState&) const = default;
};

// Their errors name the file.
void save_state(const Path& path, const MatchState& state);
[[nodiscard]] MatchState load_state(const Path& path);

}  // namespace damier::arena
