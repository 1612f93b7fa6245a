#pragma once

#include <array>
#include <functional>
#include <ostream>
#include <set>
#include <streambuf>

#include "engine/engine.hpp"
#include "engine/notation/pdn/record.hpp"
#include "engine/storage/output.hpp"

namespace damier::play {

enum class Style : std::uint8_t { plain, coloured };

struct BoardView {
  Style style = Style::plain;
  Colour at_bottom = Colour::black;
};

// The present position, with the numbers of the squares, the last move marked, and each player's name at their end.
[[nodiscard]] std::string board_text(const Game& game, const BoardView& view, const std::array<std::string, 2>& names);

// A move as a person types it: "11-15", "11 15", "1115", "11 to 15", "3. 11-15!", or a capture by its two ends.
// Throws an Error that says why it is no legal move, or may be more than one.
[[nodiscard]] Move read_typed_move(const Position& position, std::string_view text);

struct Settings {
  Colour human = Colour::black;
  Position start = Position::start();
  Limits limits;
  Style style = Style::plain;
  bool echo = false;  // Shows what is read, as a terminal does by itself.
  Path autosave;      // Takes each game that is finished or left unsaved.
  std::string date;   // As PDN writes it.
  std::function<bool()> wants_stop = [] { return false; };
  OutputGuard guard;  // For every file that a game is saved to.
};

// A person's games against the engine, by lines of text.
class Session {
 public:
  Session(Engine& engine, Settings settings, std::ostream& output);

  // Goes on with a file's game of that number, or else its last, and with the settings that it was played with but for
  // those whose flags are `fixed`. Throws an Error if there is no such game.
  void load(const Path& file, std::optional<std::size_t> number, const std::set<std::string>& fixed = {});

  // Until quit, a stop or the end of input. Returns false if a game could not be saved, and was printed instead.
  [[nodiscard]] bool run(std::streambuf& input);

 private:
  struct SessionCommand {
    std::string_view name, operand, help;
    void (Session::*run)(std::string_view operand);
  };
  [[nodiscard]] static std::span<const SessionCommand> commands();

  void take_turns(std::streambuf& input);
  void execute(std::string_view line);
  void move_for_engine();
  void move_for_human(std::string_view text);

  void hint(std::string_view);
  void undo(std::string_view);
  void list_moves(std::string_view);
  void show_board(std::string_view = {});
  void show_game(std::string_view);
  void flip(std::string_view);
  void set_level(std::string_view number);
  void save(std::string_view file);
  void load_named(std::string_view file_and_number);
  void resign(std::string_view);
  void new_game(std::string_view);
  void help(std::string_view);
  void quit(std::string_view);

  void begin(pdn::Record record);
  void restore_settings(const pdn::Record& record, const std::set<std::string>& fixed);
  void note_settings();
  void play(Move move);
  void note_change();
  void autosave();
  // With one of the engine's options changed for the time.
  [[nodiscard]] SearchResult search_with(std::string_view option, int value);
  [[nodiscard]] bool is_over() const { return resigned_ || game_.ending(); }
  [[nodiscard]] bool is_engines_turn() const { return !is_over() && game_.position().side != settings_.human; }
  void require_game_in_play() const;
  [[nodiscard]] std::string outcome_text() const;
  [[nodiscard]] std::string engine_name() const;
  void say(std::string_view text);

  Engine& engine_;
  const Options first_options_;
  Settings settings_;
  std::ostream& output_;
  BoardView view_;
  pdn::Record record_;  // With the comments of a game that was loaded.
  Game game_;
  std::set<Path> files_;  // The files that this game was saved to or loaded from.
  bool resigned_ = false, unsaved_ = false;
  bool board_is_stale_ = true, quitting_ = false, all_saved_ = true;
};

}  // namespace damier::play
