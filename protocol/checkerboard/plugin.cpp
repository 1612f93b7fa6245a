#include "protocol/checkerboard/plugin.hpp"

#include <cstdlib>
#include <utility>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/system.hpp"
#include "engine/support/text.hpp"
#include "protocol/checkerboard/conversions.hpp"
#include "protocol/checkerboard/settings.hpp"

namespace damier::checkerboard {
namespace {

constexpr std::string_view kEnglishCheckers = "21";  // PDN's number for the game.

// Removes the first word, and returns it in lower case.
std::string take_word(std::string_view& text) {
  text = trim(text);
  const std::string_view word = text.substr(0, text.find_first_of(" \t\r\n"));
  text = trim(text.substr(word.size()));
  return lower_case(word);
}

// Likewise for the name of a setting, which may have two words: "Clear Hash".
std::string take_name(std::string_view& text) {
  std::string name = take_word(text);
  std::string_view rest = text;
  std::string longer = name + take_word(rest);
  if (!find_control(longer)) return name;
  text = rest;
  return longer;
}

// For the side that has just moved. A host may end a match game on a claim, so we make none that is a guess. A weaker
// level or the paper's search might not reach the result of best play, so they claim only a game that is over.
Claim claim_after_move(const Engine& engine, Score score) {
  const Game& game = engine.game();
  const bool plays_best = engine.options().level == kFullStrength && engine.options().search == "full";
  if (!plays_best && !game.ending()) return Claim::unknown;
  const std::optional<Result> result = engine.known_result();
  if (!result) return score >= kMinMateScore ? Claim::win : Claim::unknown;
  if (result == Result::draw) return Claim::draw;
  return result == win_for(game.position().side) ? Claim::loss : Claim::win;
}

}  // namespace

Plugin::Plugin(std::optional<Path> settings_file) : settings_file_(std::move(settings_file)) {
  if (settings_file_) settings_faults_ = load_settings(*settings_file_, engine_, chosen_options_);
  set_default_book();
}

void Plugin::set_default_book() {
  if (!chosen_options_.contains("OwnBook"))
    engine_.set_option("OwnBook", engine_.options().book_suits_network() ? "true" : "false");
}

MoveAnswer Plugin::find_move(const MoveRequest& request) {
  const std::scoped_lock lock(engine_mutex_);
  const auto show = [&](const std::string& text) {
    if (request.show_status) request.show_status(warning() + text);
  };
  std::vector<SearchInfo> lines;
  const auto on_info = [&](const SearchInfo& info) {
    lines.resize(info.rank);
    lines.back() = info;
    show(status_text(lines));
  };

  engine_.set_game(game_for(request));
  show("thinking");
  const SearchResult result =
      engine_.search(request.limits, {.on_info = on_info, .wants_stop = request.wants_move_now});
  if (!result.best) {
    show(fmt::format("{} has no move", colour_name(request.position.side)));
    return {std::nullopt, Claim::loss};
  }
  show(status_text(result.lines));
  engine_.set_game(after(engine_.game(), *result.best));
  return {result.best, claim_after_move(engine_, result.score)};
}

std::optional<std::string> Plugin::command(std::string_view text) {
  const std::scoped_lock lock(command_mutex_);
  const std::string verb = take_word(text);
  if (verb == "name") return std::string(kEngineName);
  if (verb == "about")
    return fmt::format("{}\nby {}\n\nAn English checkers engine that was told the rules, and taught itself the rest.",
                       kEngineName, kEngineAuthor);
  if (verb == "help") return "damier.html";
  if (verb == "staticevaluation") return evaluation_of(parse_fen(text));
  const std::string name = take_name(text);
  if (verb == "get") return get(name);
  return verb == "set" ? set(name, text) : std::nullopt;
}

std::optional<std::string> Plugin::get(std::string_view name) const {
  if (name == "gametype") return std::string(kEnglishCheckers);
  if (name == "protocolversion") return "2";
  if (name == "cpus") return fmt::format("{}", available_cores());
  const auto control = find_control(name);
  if (!control || control->option->is_button()) return std::nullopt;
  return control->host_value(engine_.options());
}

// CheckerBoard shows some replies in a message box, so one that went well is empty.
std::optional<std::string> Plugin::set(std::string_view name, std::string_view value) {
  if (name == "gamehist") {
    history_.reset();  // An older history must not stand in for one that is refused.
    history_ = read_history(value);
    return "";
  }
  if (name == "gametype") {
    if (value != kEnglishCheckers) throw Error("the only game type is 21, English checkers, not {}", in_quotes(value));
    return "";
  }
  if (name == "check_wld_dir") return describe_tables(path_from(value));
  const auto control = find_control(name);
  if (!control) return std::nullopt;
  if (value.find_first_of("\r\n") != std::string_view::npos) throw Error("a value must fit on one line");
  const Option& option = *control->option;
  const auto lock = lock_idle_engine();
  try {
    engine_.set_option(option.name, control->option_value(engine_.options(), value));
  } catch (const Error& error) {
    // CheckerBoard's dialog drops the reply to a path.
    if (std::holds_alternative<Option::Text>(option.kind)) settings_faults_[option_key(option.name)] = error.what();
    throw;
  }
  if (option.is_button()) return "";
  chosen_options_.insert(option.name);
  set_default_book();
  settings_faults_.erase(option_key(option.name));
  engine_fault_.clear();
  try {
    if (settings_file_) save_setting(*settings_file_, option.name, option.get(engine_.options()));
    return engine_fault();
  } catch (const Error& error) {
    return fmt::format("set, but not remembered: {}", error.what());
  }
}

std::string Plugin::evaluation_of(const Position& position) {
  const auto lock = lock_idle_engine();
  return fmt::format("The network's output for {}, from -1 (lost) to 1 (won): {:.3f}", colour_name(position.side),
                     engine_.evaluate(position));
}

// The draw rules need the moves that led here: those that the host sent, or else those that we have seen.
Game Plugin::game_for(const MoveRequest& request) {
  const std::scoped_lock lock(command_mutex_);
  if (auto history = std::exchange(history_, std::nullopt); history && history->position() == request.position)
    return std::move(*history);
  if (request.history_broken) return Game(request.position);
  const Game& seen = engine_.game();
  if (seen.position() == request.position) return seen;
  for (const Move move : legal_moves(seen.position()))
    if (seen.position().after(move) == request.position) return after(seen, move);
  return Game(request.position);
}

const std::string& Plugin::engine_fault() {
  if (auto faults = engine_.take_faults(); !faults.empty()) engine_fault_ = std::move(faults.front());
  return engine_fault_;
}

// A plug-in has nowhere to complain but the status line.
std::string Plugin::warning() {
  const std::string& fault = settings_faults_.empty() ? engine_fault() : settings_faults_.begin()->second;
  return fault.empty() ? "" : fmt::format("[ignored: {}]  ", fault);
}

// To wait would freeze the host's window, and with it the button that stops the search.
std::unique_lock<std::mutex> Plugin::lock_idle_engine() {
  std::unique_lock lock(engine_mutex_, std::try_to_lock);
  if (!lock) throw Error("not while the engine is thinking");
  return lock;
}

std::string status_text(std::span<const SearchInfo> lines) {
  constexpr std::size_t kPliesShown = 12;
  const SearchInfo& best = lines.front();
  if (best.is_from_book) return fmt::format("{}  value {}  book", to_text(best.line[0]), value_text(best.score));
  std::string text =
      fmt::format("{}  value {}  depth {}/{}  {:.2f} s  {} kN/s", to_text(best.line[0]), value_text(best.score),
                  best.depth, best.seldepth, Seconds(best.elapsed).count(), best.nodes_per_second() / 1000);
  if (best.tb_hits > 0) text += fmt::format("  db {}", best.tb_hits);
  if (lines.size() == 1)
    return fmt::format("{}  pv {}", text, to_text(std::span(best.line).first(std::min(best.line.size(), kPliesShown))));
  for (const SearchInfo& other : lines.subspan(1))
    text += fmt::format("  {} {}", to_text(other.line[0]), value_text(other.score));
  return text;
}

std::string value_text(Score score) {
  const std::string_view result = score > 0 ? "win" : "loss";
  if (counts_plies(score)) return fmt::format("{} in {}", result, std::abs(moves_to_end(score)));
  if (is_decisive(score)) return fmt::format("table {}", result);
  return fmt::format("{}{}", score > 0 ? "+" : "", score);
}

}  // namespace damier::checkerboard
