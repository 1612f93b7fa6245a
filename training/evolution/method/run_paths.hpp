#pragma once

#include <algorithm>

#include "engine/storage/files.hpp"

namespace damier {

// The files of a run folder.
struct RunPaths {
  Path folder;

  [[nodiscard]] Path best() const { return folder / "best.net"; }
  [[nodiscard]] Path checkpoint() const { return folder / "checkpoint"; }
  [[nodiscard]] Path settings() const { return folder / "settings.cfg"; }
  [[nodiscard]] Path log() const { return folder / "log.jsonl"; }
  [[nodiscard]] Path standings() const { return folder / "standings.jsonl"; }
  [[nodiscard]] Path games() const { return folder / "games.pdn"; }
  [[nodiscard]] Path champion(int generation) const { return numbered("champions", generation, ".net"); }
  [[nodiscard]] Path positions(int generation) const { return numbered("positions", generation, ".pos"); }

 private:
  [[nodiscard]] Path numbered(const Path& subfolder, int generation, std::string_view extension) const {
    std::string digits = fmt::format("{:>6}", generation);
    std::ranges::replace(digits, ' ', '0');
    return folder / subfolder / fmt::format("{}{}", digits, extension);
  }
};

}  // namespace damier
