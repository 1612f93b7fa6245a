#include "protocol/terminal/session.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

#include "engine/analysis/annotation.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "engine/storage/text_file.hpp"
#include "protocol/stream/connection.hpp"

namespace damier::play {
namespace {

constexpr std::size_t kMaxSavedFileBytes = 64 << 20;

Path plain_path(const Path& path) {
  std::error_code unknown;
  return std::filesystem::absolute(path, unknown).lexically_normal();
}

// A file's name as one would type it to a shell: perhaps in quotes, perhaps from "~/".
Path typed_path(std::string_view text) {
  text = unquoted(text);
  const char* const home = std::getenv("HOME");
  return text.starts_with("~/") && home != nullptr ? Path(home) / text.substr(2) : Path(text);
}

bool continues(const pdn::Record& later, const pdn::Record& earlier) {
  const auto keeps_tag = [&](const pdn::Tag& tag) {
    const bool is_writers = tag.name == "GameType" || tag.name == "FEN" || (tag.name == "Result" && tag.value == "*");
    return is_writers || later.tag(tag.name) == tag.value;
  };
  const auto &plies = later.line.plies, &earlier_plies = earlier.line.plies;
  return later.start == earlier.start && later.line.preface == earlier.line.preface &&
         std::ranges::all_of(earlier.tags, keeps_tag) && earlier_plies.size() <= plies.size() &&
         std::equal(earlier_plies.begin(), earlier_plies.end(), plies.begin());
}

// Puts the game at the end of the file, and returns its number there. One that `was_saved_there` takes the place of the
// last game, if that is an earlier state of it. Throws an Error, and changes nothing, if the file is not PDN or cannot
// be written.
std::size_t save_game(const Path& file, const pdn::Record& record, bool was_saved_there) {
  std::error_code unknown;
  std::string text = std::filesystem::is_regular_file(file, unknown) ? read_text_file(file, kMaxSavedFileBytes) : "";
  pdn::Reader reader(file.string(), text);
  pdn::Entry last;
  while (auto entry = reader.next()) last = std::move(*entry);

  const std::string last_text = pdn::to_pdn(last.record);
  const bool replaces_last = was_saved_there && text.ends_with(last_text) && continues(record, last.record);
  if (replaces_last) text.resize(text.size() - last_text.size());
  while (!text.empty() && !text.ends_with("\n\n")) text += '\n';
  replace_file(file, text + pdn::to_pdn(record));
  return last.number + (replaces_last ? 0 : 1);
}

}  // namespace

Session::Session(Engine& engine, Settings settings, std::ostream& output)
    : engine_(engine), settings_(std::move(settings)), output_(output), view_{settings_.style, settings_.human} {
  new_game({});
}

std::span<const Session::SessionCommand> Session::commands() {
  static constexpr auto kCommands = std::to_array<SessionCommand>({
      {"hint", "", "the move that the engine would play at full strength", &Session::hint},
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
  const SearchResult result = search();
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
  const int level = engine_.options().level;
  engine_.set_option("Level", fmt::format("{}", kFullStrength));
  const SearchResult result = search();
  engine_.set_option("Level", fmt::format("{}", level));
  say(fmt::format("Hint: {}{} ({})", to_text(*result.best),
                  result.reply ? fmt::format(", expecting {}", to_text(*result.reply)) : "",
                  analysis::score_in_words(result.score)));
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
  const std::string_view tag = colour_name(opponent(settings_.human));
  const bool names_engine = record_.tag(tag) == engine_name();
  if (!number.empty()) engine_.set_option("Level", number);
  if (names_engine) record_.set_tag(tag, engine_name());
  say(fmt::format("You play against {}", engine_name()));
}

void Session::save(std::string_view file) {
  const Path path = file.empty() ? settings_.autosave : typed_path(file);
  const std::size_t number = save_game(path, record_, files_.contains(plain_path(path)));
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

void Session::load(const Path& file, std::optional<std::size_t> number) {
  pdn::Entry loaded;
  std::size_t games = 0;
  pdn::Reader reader(file);
  while (auto entry = reader.next())
    if (++games == number || !number) loaded = std::move(*entry);
  if (games == 0) throw Error("{}: it holds no game", file.string());
  if (loaded.number == 0) throw Error("{}: its last game is number {}", file.string(), games);
  for (const std::string& error : loaded.errors) say(error);
  const bool has_nothing = loaded.record.line.plies.empty() && loaded.record.start == Position::start();
  if (has_nothing && !loaded.errors.empty()) throw Error("{}: none of that game could be read", file.string());
  begin(std::move(loaded.record));
  if (loaded.number == games) files_.insert(plain_path(file));
  // A game of ours remembers who was who.
  const auto is_engine = [&](Colour colour) { return record_.tag(colour_name(colour)).starts_with("Damier"); };
  if (is_engine(settings_.human) && !is_engine(opponent(settings_.human)))
    view_.at_bottom = settings_.human = opponent(settings_.human);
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
  game_ = record_.game();
  engine_.new_game();
  resigned_ = false;
  board_is_stale_ = true;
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

SearchResult Session::search() {
  engine_.set_game(game_);
  const SearchResult result = engine_.search(settings_.limits, {.wants_stop = settings_.wants_stop});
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

std::string Session::engine_name() const { return fmt::format("Damier level {}", engine_.options().level); }

void Session::say(std::string_view text) { output_ << text << '\n' << std::flush; }

}  // namespace damier::play
