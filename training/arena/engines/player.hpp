#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/search/limits.hpp"
#include "training/arena/engines/engine_link.hpp"
#include "training/arena/engines/finish.hpp"

namespace damier::arena {

// A request for a move.
struct Turn {
  const Game& game;
  Limits limits;
  std::optional<Clock> opponent_clock;
  Milliseconds patience;  // After this the engine is taken to hang.
};

// A legal move, the time that it took, and what the engine cared to say about it.
struct Answer {
  Move move{};
  Milliseconds time{};
  std::optional<Score> score;
  std::optional<int> depth;
  std::uint64_t nodes = 0;
  std::string remark;
};

struct Introduction {
  std::string name;                          // As the engine gives it; may be empty.
  std::vector<std::string> unknown_options;  // Those that were set although it did not list them.
};

// A running engine. Its calls throw a ForfeitError for any failure of the engine's, after which it is of no more use.
class Player {
 public:
  virtual ~Player() = default;

  // Called once, first. Throws an Error if the engine refuses an option.
  virtual Introduction greet(Milliseconds patience) = 0;
  virtual void new_game(Milliseconds patience) = 0;
  [[nodiscard]] virtual Answer think(const Turn& turn) = 0;
};

struct EngineOption {
  std::string name, value;
};

// An engine as it is entered for a match, which starts one for each game that it plays at a time.
struct Entrant {
  std::string name;
  std::string description;  // All that tells it from another engine.
  Limits limits;
  std::function<std::unique_ptr<Player>(const Oversight&)> start;
};

// The names of the options that are not among the `listed`, in any letter case.
[[nodiscard]] std::vector<std::string> unlisted(const std::vector<EngineOption>& options,
                                                const std::vector<std::string>& listed);

// Reads the move that an engine gave, and calls a ForfeitError unless it is legal.
[[nodiscard]] Move legal_move_in(std::string_view text, const Position& position,
                                 Move (*read)(const Position&, std::string_view));

}  // namespace damier::arena
