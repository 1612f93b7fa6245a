#include <algorithm>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/uci/uci.hpp"
#include "training/arena/engines/program_player.hpp"

namespace damier::arena {
namespace {

constexpr std::size_t kMaxTextBytes = 300;

Words before(Words words, std::string_view key) { return {words.begin(), std::ranges::find(words, key)}; }

// None if the key is missing.
Words after(Words words, std::string_view key) {
  return words.subspan(std::min(before(words, key).size() + 1, words.size()));
}

std::string_view word_after(Words words, std::string_view key) {
  return after(words, key).empty() ? "" : after(words, key).front();
}

std::string text_of(Words words) { return join(words, " ").substr(0, kMaxTextBytes); }

std::optional<std::string> uci_error_in(std::string_view line) {
  const std::vector<std::string_view> words = split_words(line);
  const std::string text = join(after(words, "string"), " ");
  if (words.front() != "info" || !text.starts_with(kErrorPrefix)) return std::nullopt;
  return text.substr(kErrorPrefix.size());
}

std::int64_t whole_ms(Milliseconds time) { return static_cast<std::int64_t>(time.count()); }

// The keys of each side's clock begin with its word.
std::string uci_search(std::string_view black_word, std::string_view white_word, const MoveRequest& request,
                       bool ponders) {
  const Game& game = request.game;
  std::string command = fmt::format(
      "position {}{}{}\ngo{}", game.start() == Position::start() ? "startpos" : "fen " + to_fen(game.start()),
      game.moves().empty() ? "" : " moves ", to_text(game.moves()), ponders ? " ponder" : "");
  const Limits& limits = request.limits;
  if (limits.clock) {
    Clock black = *limits.clock, white = request.opponent_clock.value_or(black);
    if (game.position().side == Colour::white) std::swap(black, white);
    command +=
        fmt::format(" {0}time {2} {1}time {3} {0}inc {4} {1}inc {5}", black_word, white_word, whole_ms(black.remaining),
                    whole_ms(white.remaining), whole_ms(black.increment), whole_ms(white.increment));
    if (limits.clock->moves_to_go) command += fmt::format(" movestogo {}", *limits.clock->moves_to_go);
  }
  if (limits.move_time) command += fmt::format(" movetime {}", whole_ms(*limits.move_time));
  if (limits.depth) command += fmt::format(" depth {}", *limits.depth);
  if (limits.nodes) command += fmt::format(" nodes {}", *limits.nodes);
  return command;
}

// Takes what it understands of an info line, and passes over the rest.
void read_uci_info(std::string_view line, MoveData& data) {
  const std::vector<std::string_view> all_words = split_words(line);
  if (all_words.front() != "info") return;
  if (const Words text = after(all_words, "string"); !text.empty()) data.info_string = text_of(text);
  const Words words = before(all_words, "string");
  const auto has = [words](std::string_view key) { return std::ranges::count(words, key) > 0; };
  const auto number_after = [words](std::string_view key, std::int64_t min, std::int64_t max) {
    const auto number = to_integer(word_after(words, key));
    return number ? std::optional(std::clamp(*number, min, max)) : std::nullopt;
  };
  if (const auto nodes = number_after("nodes", 0, 1LL << 40)) data.nodes = *nodes;

  const bool is_bound = has("lowerbound") || has("upperbound");
  const bool is_of_another_move =
      number_after("multipv", 1, 2) == 2 || (!has("pv") && (has("currmove") || has("currline") || has("refutation")));
  if (is_bound || is_of_another_move) return;
  std::optional<Score> score;
  if (const auto cp = number_after("cp", 1 - kMinMateScore, kMinMateScore - 1)) score = static_cast<Score>(*cp);
  if (const auto mate = number_after("mate", -500, 500)) {
    const auto moves = static_cast<int>(*mate);
    score = moves > 0 ? win_in(2 * moves - 1) : loss_in(-2 * moves);
  }
  data.note(number_after("depth", 0, 1000), score);
}

// "id name Damier", "option name Style type combo default Solid var Solid var Very Risky".
void read_uci_greeting(std::string_view line, Greeting& greeting) {
  const std::vector<std::string_view> words = split_words(line);
  const Words name = after(words, "name"), facts = after(name, "type");
  if (words.front() == "id" && word_after(words, "id") == "name") greeting.name = text_of(name);
  if (words.front() != "option") return;
  greeting.options.push_back({.name = text_of(before(name, "type")),
                              .default_value = std::string(word_after(facts, "default")),
                              .type = std::string(word_after(name, "type")),
                              .min = to_integer(word_after(facts, "min")),
                              .max = to_integer(word_after(facts, "max"))});
  for (Words rest = after(facts, "var"); !rest.empty(); rest = after(rest, "var"))
    greeting.options.back().choices.push_back(text_of(before(before(rest, "var"), "default")));
}

std::string uci_option(const EngineOption& option) {
  return fmt::format("setoption name {} value {}", option.name, option.value);
}

std::pair<std::string, std::string> uci_moves_in(std::string_view answer) {
  const std::vector<std::string_view> words = split_words(answer);
  return {std::string(word_after(words, "bestmove")), std::string(word_after(words, "ponder"))};
}

}  // namespace

Dialect uci_dialect() {
  return {.greeting = {"uci", "uciok"},
          .ready = {"isready", "readyok"},
          .new_game = {"ucinewgame\nisready", "readyok"},
          .ponder_hit = "ponderhit",
          .move_answer = "bestmove",
          .read_greeting = read_uci_greeting,
          .option_command = uci_option,
          .error_in = uci_error_in,
          .search_command = std::bind_front(uci_search, "b", "w"),
          .read_info = read_uci_info,
          .moves_in = uci_moves_in,
          .read_move = parse_move};
}

Dialect ugi_dialect() {
  Dialect ugi = uci_dialect();
  ugi.greeting = {"ugi", "ugiok"};
  ugi.new_game.command = "uginewgame\nisready";
  ugi.search_command = std::bind_front(uci_search, "p1", "p2");
  return ugi;
}

}  // namespace damier::arena
