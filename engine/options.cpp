#include "engine/options.hpp"

#include "engine/endgames/format/slice.hpp"
#include "engine/parts.hpp"
#include "engine/support/error.hpp"

namespace damier {

std::span<const Option> option_table() {
  using Integer = Option::Integer;
  using Boolean = Option::Boolean;
  using Text = Option::Text;
  using Choice = Option::Choice;
  static const std::vector<Option> table{
      {"Hash", "hash", "megabytes for the transposition table", Integer{&Options::hash_megabytes, 1, 65536},
       &EngineParts::resize_table},
      {"Clear Hash", "", "forget what earlier searches found", Option::Button{}, &EngineParts::clear_table},
      {"Threads", "threads", "threads that search, up to one for each core", Integer{&Options::threads, 1, 256},
       &EngineParts::change_threads},
      {"MultiPV", "multipv", "best moves to find a line for", Integer{&Options::multi_pv, 1, 64}},
      {"Ponder", "ponder", "name the expected reply with each move", Boolean{&Options::ponder}},
      {"UCI_ShowWDL", "show-wdl", "give the chances of a win, a draw and a loss with each score",
       Boolean{&Options::show_wdl}},
      {"MoveOverhead", "move-overhead", "milliseconds that a move loses on its way to the clock",
       Integer{&Options::move_overhead_ms, 0, 10000}},
      {"WeightsFile", "weights", "a .net file to use instead of the built-in network", Text{&Options::weights_file},
       &EngineParts::load_network},
      {"Search", "search", "the search for real play, or the paper's", Choice{&Options::search, {"full", "paper"}}},
      {"SearchTuning", "search-tuning", "parameters of the search to change, as damier-train tune prints them",
       Text{&Options::search_tuning, "NAME=N,...", false}, &EngineParts::tune_search},
      {"EndgamePath", "endgame-path", "a folder of tables from damier-train endgames", Text{&Options::endgame_path},
       &EngineParts::open_endgames},
      {"EndgamePieces", "endgame-pieces", "the most pieces to use endgame tables for; 0 for none, not even built-in",
       Integer{&Options::endgame_pieces, 0, kMaxEndgamePieces}, &EngineParts::limit_endgames},
      {"EndgameCache", "endgame-cache", "megabytes for expanded pages of the endgame tables",
       Integer{&Options::endgame_cache_megabytes, 1, 8192}, &EngineParts::limit_endgames},
      {"OwnBook", "own-book", "play from the opening book, at full strength and with a limit of time",
       Boolean{&Options::own_book}},
      {"BookFile", "book", "a book from damier-train book, to use instead of the built-in one",
       Text{&Options::book_file}, &EngineParts::load_book},
      {"Level", "level", "from 1, for a beginner, to 10, full strength", Integer{&Options::level, 1, kFullStrength}},
      {"Seed", "seed", "makes the book and the levels below 10 repeat their choices; 0 lets them vary",
       Integer{&Options::seed, 0, INT32_MAX}},
  };
  return table;
}

std::string option_key(std::string_view name) { return lower_case(join(split_words(name), "")); }

const Option& find_option(std::string_view name) {
  for (const Option& option : option_table())
    if (option.is_named(name)) return option;
  throw Error("unknown option {}", in_quotes(name));
}

bool Option::is_named(std::string_view text) const { return option_key(text) == option_key(name); }

std::string Option::get(const Options& options) const {
  if (is_button()) return "";
  if (const auto* integer = std::get_if<Integer>(&kind)) return fmt::format("{}", options.*integer->field);
  if (const auto* boolean = std::get_if<Boolean>(&kind)) return options.*boolean->field ? "true" : "false";
  if (const auto* choice = std::get_if<Choice>(&kind)) return options.*choice->field;
  return options.*std::get<Text>(kind).field;
}

void Option::set(Options& options, std::string_view value) const {
  if (const auto* integer = std::get_if<Integer>(&kind))
    options.*integer->field = static_cast<int>(parse_integer(name, value, integer->min, integer->max));
  else if (const auto* boolean = std::get_if<Boolean>(&kind))
    options.*boolean->field = parse_boolean(name, value);
  else if (const auto* choice = std::get_if<Choice>(&kind))
    options.*choice->field = choice->values[parse_choice(name, value, choice->values)];
  else if (const auto* text = std::get_if<Text>(&kind))
    options.*text->field = value;
}

}  // namespace damier
