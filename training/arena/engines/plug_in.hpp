#pragma once

#include <string>

#include "engine/rules/game.hpp"
#include "engine/storage/files.hpp"
#include "protocol/checkerboard/api.hpp"
#include "protocol/checkerboard/timing.hpp"

namespace damier::arena {

// A CheckerBoard plug-in, loaded into this process for the rest of its life and called as CheckerBoard calls it.
class PlugIn {
 public:
  struct Reply {
    bool handled;
    std::string text;
  };
  struct Play {
    std::optional<Move> move;  // Empty if no legal move leads to the board that it left.
    std::string status;
  };

  // Throws an Error if the file cannot be loaded or is no plug-in.
  explicit PlugIn(const Path& library);

  Reply command(const std::string& text) const;
  // Its claim of a result is not asked for: the arena is the referee.
  Play play(const Game& game, const checkerboard::Timing& timing) const;

 private:
  checkerboard::GetMove* get_move_;
  checkerboard::EngineCommand* engine_command_;
};

}  // namespace damier::arena
