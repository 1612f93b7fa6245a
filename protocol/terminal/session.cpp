#include "protocol/terminal/session.hpp"

#include <algorithm>
#include <utility>

#include "engine/analysis/annotation.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "protocol/stream/connection.hpp"
#include "protocol/terminal/game_settings.hpp"
#include "protocol/terminal/saved_games.hpp"

namespace damier::play {
namespace {

// For the player whose score it is: "+0.35", "you win in 3".
std::string score_in_words(Score score) {
  if (!is_decisive(score)) return analysis::score_text(score);
  return fmt::format("{}{}", score > 0 ? "you win" : "you lose",
                     counts_plies(score) ? fmt::format(" in {}", std::abs(moves_to_end(score))) : "");
}

// "11-15, expecting 23-19 (+0.10)".
std::string hint_text(const SearchInfo& found, const Engine& engine) {
  const bool is_known_draw = found.score == kDraw && found.is_from_tables;
  std::string opinion = is_known_draw ? "a draw, by the endgame tables" : score_in_words(found.score);
  if (engine.options().show_wdl && !is_known_draw) {
    const Chances chances = engine.wdl().chances(found.score, engine.game().position());
    opinion += fmt::format("; {} win, {} draw, {} loss", analysis::chance_text(chances.win),
                           analysis::chance_text(chances.draw), analysis::chance_text(chances.loss));
  }
  return fmt::format("{}{} ({})", to_text(found.line[0]),
                     found.line.size() > 1 ? fmt::format(", expecting {}", to_text(found.line[1])) : "", opinion);
}

}  // namespace

Session::Session(Engine& engine, Settings settings, std::ostream& output)
    : engine_(engine),
      first_options_(engine.options()),
      settings_(std::move(settings)),
      output_(output),
      view_{settings_.style, settings_.human} {
  new_game({});
}

std::span<const Session::SessionCommand> Session::commands() {
  static constexpr auto kCommands = std::to_array<SessionCommand>({
      {"hint", "", "the move that the engine would play at full strength, or the --multipv best", &Session::hint},
      {"undo", "", "take back your last move, and the answer to it", &Session::undo},
      {"moves", "", "the legal moves", &Session::list_moves},
      {"board", "", "show the board again", &Session::show_board},
      {"game", "", "the game so far as PDN, and the position as a FEN", &Session::show_game},
      {"flip", "", "turn the board round", &Session::flip},
      {"level", "[N]", "show or set the engine's level, from 1 to 10", &Session::set_level},
      {"save", "[FILE]", "add the game to a PDN file", &Session::save},
      {"load", "[FILE] [N]", "go on with a file's last game, or its Nth", &Session::load_named},
      {"resign", "", "give up this game", &Session::resign},
      {"new", "", "start another game", &Session::new_game},
      {"help", "", "this list", &Session::help},
      {"quit", "", "leave; the game is kept, as it is at Ctrl-C or Ctrl-D", &Session::quit},
  });
  return kCommands;
}

bool Session::run(std::streambuf& input) {
  say(fmt::format("You play {} against {}. Type a move such as 11-15, or 'help'.", colour_name(settings_.human),
                  engine_name()));
  try {
    take_turns(input);
  } catch (...) {
    autosave();
    throw;
  }
  autosave();
  return all_saved_;
}

void Session::take_turns(std::streambuf& input) {
  while (!quitting_ && !settings_.wants_stop() && output_) {
    if (is_engines_turn()) {
      move_for_engine();
      continue;
    }
    if (board_is_stale_) show_board();
    if (is_over()) autosave();
    output_ << (is_over()                        ? "Game over"
                : must_capture(game_.position()) ? "Your capture"
                                                 : "Your move")
            << "> " << std::flush;
    // Enter alone brings the prompt back.
    if (!settings_.echo && input.sgetc() == '\n' && input.sbumpc() == '\n') continue;
    const std::optional<InputLine> line = read_line(input);
    if (!line) return say("");
    if (settings_.echo) say(line->text);
    try {
      if (line->too_long) throw Error("The line is longer than the limit of {} bytes", kMaxLineBytes);
      execute(line->text);
    } catch (const Error& error) {
      say(error.what());
    }
  }
}

void Session::execute(std::string_view line) {
  const std::string_view word = first_word(line), operand = trim(line.substr(word.size()));
  std::string name = lower_case(word);
  if (name == "exit" || name == "q") name = "quit";
  if (name == "?" || name == "h") name = "help";
  const auto command = std::ranges::find(commands(), name, &SessionCommand::name);
  if (command == commands().end()) return move_for_human(line);
  if (command->operand.empty() && !operand.empty()) throw Error("'{}' takes nothing after it", name);
  (this->*command->run)(operand);
}

void Session::move_for_engine() {
  const SearchResult result = search_with("MultiPV", 1);  // Further lines would only weaken its play.
  if (settings_.wants_stop()) return;
  say(fmt::format("Damier plays {}", to_text(*result.best)));
  play(*result.best);
}

void Session::move_for_human(std::string_view text) {
  require_game_in_play();
  try {
    play(read_typed_move(game_.position(), text));
  } catch (const Error& error) {
    say(error.what());
    list_moves({});
  }
}

void Session::hint(std::string_view) {
  require_game_in_play();
  const SearchResult result = search_with("Level", kFullStrength);
  for (const SearchInfo& line : result.lines) say((line.rank == 1 ? "Hint: " : "  or: ") + hint_text(line, engine_));
}

void Session::undo(std::string_view) {
  if (std::exchange(resigned_, false)) {
    say("Took back the resignation");
    return note_change();
  }
  const std::size_t plies = game_.position().side == settings_.human ? 2 : 1;
  if (game_.moves().size() < plies) throw Error("There is no move of yours to take back");
  say("Took back " + to_text(game_.moves().last(plies)));
  for (std::size_t ply = 0; ply < plies; ++ply) game_.undo();
  // A game from a file may set up a new board in the middle. Without a move after that, only the board can be kept.
  if (record_.line.plies[record_.line.plies.size() - plies].setup)
    record_ = {.tags = record_.tags, .start = game_.start()};
  else
    record_.line.plies.resize(record_.line.plies.size() - plies);
  note_change();
}

void Session::list_moves(std::string_view) {
  require_game_in_play();
  MoveList moves = legal_moves(game_.position());
  std::ranges::sort(moves, {}, &Move::path);
  say("Legal moves: " + to_text(moves));
}

void Session::show_board(std::string_view) {
  std::array<std::string, 2> names{engine_name(), engine_name()};
  names[index(settings_.human)] = "you";
  say('\n' + board_text(game_, view_, names));
  if (is_over()) say(outcome_text());
  board_is_stale_ = false;
}

void Session::show_game(std::string_view) {
  say(fmt::format("{}FEN: {}", pdn::to_pdn(record_), to_fen(game_.position())));
}

void Session::flip(std::string_view) {
  view_.at_bottom = opponent(view_.at_bottom);
  board_is_stale_ = true;
}

void Session::set_level(std::string_view number) {
  if (!number.empty()) engine_.set_option("Level", number);
  note_settings();
  say(fmt::format("You play against {}", engine_name()));
}

void Session::save(std::string_view file) {
  const Path path = file.empty() ? settings_.autosave : typed_path(file);
  if (path.empty()) throw Error("A file's name cannot be empty");
  const std::size_t number =
      save_game(open_for_games(settings_.guard, "save", path), record_, files_.contains(plain_path(path)));
  files_.insert(plain_path(path));
  unsaved_ = false;
  say(fmt::format("Saved as game {} of {}", number, path.string()));
}

void Session::load_named(std::string_view file_and_number) {
  std::string_view file = file_and_number;
  const std::string_view last_word = file.empty() ? file : split_words(file).back();
  std::error_code unknown;
  std::optional<std::size_t> number;
  if (to_integer(last_word) && !std::filesystem::exists(typed_path(file), unknown)) {
    number = parse_integer("The game's number", last_word, 1, INT32_MAX);
    file = trim(file.substr(0, file.size() - last_word.size()));
  }
  load(file.empty() ? settings_.autosave : typed_path(file), number);
}

void Session::load(const Path& file, std::optional<std::size_t> number, const std::set<std::string>& fixed) {
  auto [loaded, games] = load_game(file, number);
  for (const std::string& error : loaded.errors) say(error);
  const bool has_nothing = loaded.record.line.plies.empty() && loaded.record.start == Position::start();
  if (has_nothing && !loaded.errors.empty()) throw Error("{}: none of that game could be read", file.string());
  autosave();
  restore_settings(loaded.record, fixed);
  begin(std::move(loaded.record));
  if (loaded.number == games) files_.insert(plain_path(file));
  say(fmt::format("Loaded game {} of {} from {}", loaded.number, games, file.string()));
}

void Session::resign(std::string_view) {
  require_game_in_play();
  resigned_ = true;
  note_change();
  board_is_stale_ = false;
  say(outcome_text());
}

void Session::new_game(std::string_view) {
  pdn::Record record{.tags = {{"Event", "Casual game"}, {"Date", settings_.date}}, .start = settings_.start};
  for (const Colour colour : {Colour::black, Colour::white})
    record.set_tag(colour_name(colour), colour == settings_.human ? "Player" : engine_name());
  begin(std::move(record));
}

void Session::help(std::string_view) {
  say("Type a move as 11-15, 11 15 or 1115. A capture needs only its two ends, unless two have the same.");
  for (const SessionCommand& command : commands())
    say(fmt::format("  {:<18}{}", fmt::format("{} {}", command.name, command.operand), command.help));
  if (view_.style == Style::plain)
    say("On the board b and w are men, B and W kings. [ ] marks the last move, and x what it took.");
}

void Session::quit(std::string_view) { quitting_ = true; }

void Session::begin(pdn::Record record) {
  autosave();
  files_.clear();
  record_ = std::move(record);
  note_settings();
  game_ = record_.game();
  engine_.new_game();
  resigned_ = false;
  board_is_stale_ = true;
}

void Session::restore_settings(const pdn::Record& record, const std::set<std::string>& fixed) {
  const auto side = recorded_side(record);
  if (side == settings_.human && !fixed.contains("colour") && !fixed.contains("color"))
    view_.at_bottom = settings_.human = opponent(settings_.human);
  std::optional<Limits> limits;
  try {
    limits = recorded_limits(record);
  } catch (const Error& error) {
    say(fmt::format("The game goes on without its limit: {}", error.what()));
  }
  if (limits && !fixed.contains("movetime") && !fixed.contains("depth") && !fixed.contains("nodes"))
    settings_.limits = *limits;
  if (!side) return;  // It is not a game against Damier.
  for (const std::string& fault : restore_options(record, engine_, first_options_, fixed)) say(fault);
}

void Session::note_settings() {
  record_settings(record_, opponent(settings_.human), engine_.options(), settings_.limits);
}

void Session::play(Move move) {
  game_.play(move);
  record_.line.plies.push_back({.move = move});
  note_change();
}

void Session::note_change() {
  std::optional<Result> result;
  if (const auto ending = game_.ending()) result = ending->result;
  record_.set_result(resigned_ ? win_for(opponent(settings_.human)) : result);
  unsaved_ = !record_.line.plies.empty();
  board_is_stale_ = true;
}

void Session::autosave() try {
  if (unsaved_) save({});
} catch (const Error& error) {
  say(fmt::format("{}\nThe game could not be saved, so here it is:\n\n{}", error.what(), pdn::to_pdn(record_)));
  unsaved_ = all_saved_ = false;
}

SearchResult Session::search_with(std::string_view option, int value) {
  const std::string usual = find_option(option).get(engine_.options());
  engine_.set_option(option, fmt::format("{}", value));
  engine_.set_game(game_);
  SearchResult result = engine_.search(settings_.limits, {.wants_stop = settings_.wants_stop});
  engine_.set_option(option, usual);
  for (const std::string& fault : engine_.take_faults()) say(fault);
  return result;
}

void Session::require_game_in_play() const {
  if (is_over()) throw Error("The game is over. You can type new, undo, save, load or quit.");
}

std::string Session::outcome_text() const {
  const auto win = [&](Colour loser, std::string_view how) {
    return fmt::format("{} {}. {} wins, {}{}", colour_name(loser), how, colour_name(opponent(loser)),
                       pdn::result_text(win_for(opponent(loser))), loser == settings_.human ? "." : ". Well played!");
  };
  if (resigned_) return win(settings_.human, "resigns");
  const Position& position = game_.position();
  switch (game_.ending()->cause) {
    case Ending::Cause::no_move: return win(position.side, position.own.any() ? "cannot move" : "has no pieces left");
    case Ending::Cause::repetition: return "A draw: the same position has come for the third time.";
    default: return "A draw: forty moves each without a capture or a move of a man.";
  }
}

std::string Session::engine_name() const { return player_name(engine_.options()); }

void Session::say(std::string_view text) { output_ << text << '\n' << std::flush; }

}  // namespace damier::play
