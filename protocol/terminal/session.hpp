#pragma once

#include <functional>
#include <ostream>
#include <set>
#include <streambuf>

#include "engine/engine.hpp"
#include "engine/notation/pdn/record.hpp"
#include "engine/storage/files.hpp"
#include "protocol/terminal/board_view.hpp"

namespace damier::play {

struct Settings {
  Colour person = Colour::black;
  Position start = Position::start();
  Limits limits;
  Look look = Look::plain;
  bool echo = false;  // Shows what is read, as a terminal does by itself.
  Path archive;       // Takes each game that is finished or left unsaved.
  std::string date;   // As PDN writes it.
  std::function<bool()> wants_stop = [] { return false; };
};

// A person's games against the engine, by lines of text.
class Session {
 public:
  Session(Engine& engine, Settings settings, std::ostream& output);

  // Goes on with a game from a file. Throws an Error if there is none.
  void load(const Path& file, std::optional<std::size_t> number);

  // Until quit, a stop or the end of input. Returns false if a game could not be saved, and was printed instead.
  [[nodiscard]] bool run(std::streambuf& input);

 private:
  struct Verb {
    std::string_view name, operand, help;
    void (Session::*act)(std::string_view operand);
  };
  [[nodiscard]] static std::span<const Verb> verbs();

  void take_turns(std::streambuf& input);
  void obey(std::string_view line);
  void move_for_engine();
  void move_for_person(std::string_view text);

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
  void start_again(std::string_view);
  void help(std::string_view);
  void quit(std::string_view);

  void begin(pdn::Record record);
  void play(Move move);
  void note_change();
  void archive();
  [[nodiscard]] SearchResult search();
  [[nodiscard]] bool is_over() const { return resigned_ || game_.ending(); }
  [[nodiscard]] bool is_engines_turn() const { return !is_over() && game_.position().side != settings_.person; }
  void require_game_in_play() const;
  [[nodiscard]] std::string outcome_text() const;
  [[nodiscard]] std::string engine_name() const;
  void say(std::string_view text);

  Engine& engine_;
  Settings settings_;
  std::ostream& output_;
  BoardView view_;
  pdn::Record record_;  // With the comments of a game that was loaded.
  Game game_;
  std::set<Path> homes_;  // The files that this game was saved to or loaded from.
  bool resigned_ = false, unsaved_ = false;
  bool board_is_stale_ = true, quitting_ = false, all_saved_ = true;
};

}  // namespace damier::play
