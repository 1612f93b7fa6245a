#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/options.hpp"
#include "engine/rules/game.hpp"
#include "training/arena/engines/engine_process.hpp"
#include "training/arena/engines/match_limit.hpp"

namespace damier::arena {

struct EngineOption {
  std::string name, value;
};

struct MoveRequest {
  const Game& game;
  Limits limits;
  std::optional<Clock> opponent_clock;
  Milliseconds timeout;                 // After this the engine is taken to hang.
  std::function<void()> while_waiting;  // Optional. It lets the opponent listen to its engine.
};

// A legal move, the time that it took, and what the engine reported about it.
struct MoveData {
  Move move{};
  Milliseconds time{};
  std::optional<Score> score;  // The last exact one of the best line.
  std::optional<int> depth;
  std::uint64_t nodes = 0;
  std::string info_string;
  std::optional<Move> reply;  // The legal move that it expects.

  // Takes a report on the best line. A depth that has only been begun does not replace the depth of a score.
  void note(std::optional<std::int64_t> new_depth, std::optional<Score> new_score) {
    if (new_depth && (new_score || !score)) depth = static_cast<int>(*new_depth);
    if (new_score) score = new_score;
  }
};

// A running engine that has made its handshake. Its calls throw a ForfeitError for any failure of the engine's, after
// which it is of no more use.
class Player {
 public:
  virtual ~Player() = default;

  virtual void new_game(Milliseconds timeout) = 0;
  [[nodiscard]] virtual MoveData think(const MoveRequest& request) = 0;

  // Begins a search off the clock, of a game that ends with the expected reply. Any number of calls to listen()
  // follow, and then one of the other two. The time of the move counts from the hit.
  virtual void ponder(const MoveRequest& request) = 0;
  virtual void listen() {}
  [[nodiscard]] virtual MoveData ponder_hit(const MoveRequest& request) = 0;
  virtual void stop_pondering(Milliseconds timeout) = 0;

  std::string own_name;                // As the engine gives it; may be empty.
  bool has_unchecked_options = false;  // It was given some, but declares none.
};

// An engine as it is entered for a match, which starts one copy for each concurrent game.
struct EngineConfig {
  std::string name;
  std::string description;  // All that tells it from another engine.
  MatchLimit limits;
  // Throws an Error if the engine does not start in time, or refuses an option.
  std::function<std::unique_ptr<Player>(const EngineHooks&, Milliseconds timeout)> start;
  bool ponders = false;
  std::string absolute_description;  // With each file's absolute path, and so the same from any folder.
  std::vector<Path> inputs;          // Whatever in its settings may name a file or a folder.
};

// The engines that words such as "name=A cmd=./a option.Hash=16" describe, one for each group. `host` is the program
// that loads plug-ins. Books are off unless they are asked for or kept. Throws a UsageError that names the fault.
[[nodiscard]] std::vector<EngineConfig> parse_engine_configs(const std::vector<std::vector<std::string>>& groups,
                                                             const MatchLimit& common_limits, const Path& host,
                                                             bool keeps_books = false);

// Our own engine, in this process. It ponders if its option Ponder is on.
[[nodiscard]] EngineConfig own_engine_config(std::string name, const Options& options, const MatchLimit& limits);

// The absolute path, without links, of what the word names in that folder; the word itself if it names nothing.
[[nodiscard]] std::string absolute_or_same(const std::string& word, const Path& folder = {});

// The arena starts itself with this command for each CheckerBoard plug-in, whose crash or globals then hurt nobody.
// It loads the plug-in, and speaks for it as much UCI as a match needs.
inline constexpr std::string_view kHostCommand = "host";
int host_command(std::span<const std::string> arguments);

}  // namespace damier::arena
