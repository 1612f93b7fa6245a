#pragma once

#include "training/arena/engines/player.hpp"

// Another program as a player. UCI, UGI and Hub hold one conversation, each in words of its own.
namespace damier::arena {

// No protocol has an engine confirm an option, and most pass over a bad one in silence. So the arena checks each
// against what the engine has declared.
struct DeclaredOption {
  std::string name, default_value;
  std::string type;  // As UCI or Hub calls it.
  std::optional<std::int64_t> min, max;
  std::vector<std::string> choices;
};

// What an engine says of itself before it takes any option.
struct Greeting {
  std::string name;
  std::vector<DeclaredOption> options;
};

// A command lacks its last line end. An answer is known by its first word, and the readers get the lines before it.
struct Dialect {
  struct Exchange {
    std::string_view command, answer;
  };

  Exchange greeting, ready, new_game;  // A new game may have no answer.
  std::string_view ponder_hit, move_answer;
  void (*read_greeting)(std::string_view line, Greeting& greeting);
  std::string (*option_command)(const EngineOption& option);
  std::optional<std::string> (*error_in)(std::string_view line);
  std::function<std::string(const MoveRequest& request, bool ponders)> search_command;
  void (*read_info)(std::string_view line, MoveData& data);
  // The move and the expected reply, of which either may be empty.
  std::pair<std::string, std::string> (*moves_in)(std::string_view answer);
  Move (*read_move)(const Position& position, std::string_view text);
};

// An info string that begins so gives the cause of a refusal.
inline constexpr std::string_view kErrorPrefix = "error: ";

[[nodiscard]] Dialect uci_dialect();
[[nodiscard]] Dialect ugi_dialect();
// As pydraughts speaks it for English checkers.
[[nodiscard]] Dialect hub_dialect();

struct ProgramConfig {
  ProcessConfig command;
  std::vector<EngineOption> options;
  bool keeps_book = false;  // Otherwise it is turned off, unless the options name it.
};

// Throws an Error for an option that the engine does not take.
[[nodiscard]] std::unique_ptr<Player> start_program(const Dialect& dialect, const ProgramConfig& program,
                                                    const EngineHooks& hooks, Milliseconds timeout);

}  // namespace damier::arena
