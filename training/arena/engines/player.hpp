#pragma once

#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/options.hpp"
#include "engine/rules/game.hpp"
#include "engine/search/limits.hpp"
#include "training/arena/engines/engine_process.hpp"

namespace damier::arena {

struct MoveRequest {
  const Game& game;
  Limits limits;
  std::optional<Clock> opponent_clock;
  Milliseconds timeout;  // After this the engine is taken to hang.
};

// A legal move, the time that it took, and what the engine reported about it.
struct MoveData {
  Move move{};
  Milliseconds time{};
  std::optional<Score> score;
  std::optional<int> depth;
  std::uint64_t nodes = 0;
  std::string info_string;
};

struct EngineInfo {
  std::string name;                          // As the engine gives it; may be empty.
  std::vector<std::string> unknown_options;  // Those that were set although it did not list them.
};

// A running engine that has made its handshake. Its calls throw a ForfeitError for any failure of the engine's, after
// which it is of no more use.
class Player {
 public:
  virtual ~Player() = default;

  virtual void new_game(Milliseconds timeout) = 0;
  [[nodiscard]] virtual MoveData think(const MoveRequest& request) = 0;

  EngineInfo info;
};

// An engine as it is entered for a match, which starts one copy for each concurrent game.
struct EngineConfig {
  std::string name;
  std::string description;  // All that tells it from another engine.
  Limits limits;
  // Throws an Error if the engine does not start in time, or refuses an option.
  std::function<std::unique_ptr<Player>(const EngineHooks&, Milliseconds timeout)> start;
};

// The engines that words such as "name=A cmd=./a option.Hash=16" describe, one for each group. `host` is the program
// that loads plug-ins. Throws a UsageError that names the fault.
[[nodiscard]] std::vector<EngineConfig> parse_engine_configs(const std::vector<std::vector<std::string>>& groups,
                                                             const Limits& common_limits, const Path& host);

// Our own engine, in this process.
[[nodiscard]] EngineConfig own_engine_config(std::string name, const Options& options, const Limits& limits);

struct EngineOption {
  std::string name, value;
};
using EngineOptions = std::vector<EngineOption>;

// UGI is UCI with other words for the greeting, a new game and the clocks.
struct UciDialect {
  std::string_view greeting, black, white;
  bool lists_options = true;
};
inline constexpr UciDialect kUci{"uci", "b", "w"}, kUgi{"ugi", "p1", "p2"}, kHostedPlugIn{"uci", "b", "w", false};

[[nodiscard]] std::unique_ptr<Player> start_uci_player(const UciDialect& dialect, const ProcessConfig& command,
                                                       const EngineOptions& options, const EngineHooks& hooks,
                                                       Milliseconds timeout);
// Speaks Hub as pydraughts does for English checkers.
[[nodiscard]] std::unique_ptr<Player> start_hub_player(const ProcessConfig& command, const EngineOptions& options,
                                                       const EngineHooks& hooks, Milliseconds timeout);

// The arena starts itself with this command for each CheckerBoard plug-in, whose crash or globals then hurt nobody.
// It loads the plug-in, and speaks for it as much UCI as a match needs.
inline constexpr std::string_view kHostCommand = "host";
int host_command(std::span<const std::string> arguments);

// The names of the options that are not among the `listed`, in any letter case.
[[nodiscard]] std::vector<std::string> unlisted(const EngineOptions& options, const std::vector<std::string>& listed);

// Reads the move that an engine gave, and throws a ForfeitError unless it is legal.
[[nodiscard]] Move legal_move_in(std::string_view text, const Position& position,
                                 Move (*read)(const Position&, std::string_view));

// The one limit under which an engine plays a match.
struct LimitKind {
  std::string_view name, value_name, help;
};

// Each is a flag for all engines, and a key for one.
inline constexpr std::array<LimitKind, 4> kLimitKinds{{
    {"movetime", "MS", "milliseconds a move; an overrun is only recorded (default 100)"},
    {"tc", "[MOVES/]S[+S]", "a clock: seconds for the game or for so many moves, and the increment"},
    {"depth", "D", "plies to search"},
    {"nodes", "N", "nodes a move"},
}};

[[nodiscard]] inline bool is_limit_kind(std::string_view name) {
  return std::ranges::count(kLimitKinds, name, &LimitKind::name) > 0;
}

// Sets the limit of that kind. Throws an Error if the value is bad or there is a limit already.
void set_limit(Limits& limits, std::string_view kind, std::string_view value);

// "tc=10+0.1", "depth=4".
[[nodiscard]] std::string limit_text(const Limits& limits);

[[nodiscard]] inline bool is_timed(const Limits& limits) { return limits.clock || limits.move_time; }

}  // namespace damier::arena
