#include <algorithm>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "training/arena/engines/player.hpp"

namespace damier::arena {
namespace {

constexpr std::string_view kErrorPrefix = "info string error: ";
constexpr std::size_t kMaxTextBytes = 300;

std::optional<std::string_view> text_after(std::string_view line, std::string_view start) {
  return line.starts_with(start) ? std::optional(trim(line.substr(start.size()))) : std::nullopt;
}

std::int64_t whole_ms(Milliseconds time) { return static_cast<std::int64_t>(time.count()); }

std::string position_command(const Game& game) {
  return fmt::format("position {}{}{}\n",
                     game.start() == Position::start() ? "startpos" : "fen " + to_fen(game.start()),
                     game.moves().empty() ? "" : " moves ", to_text(game.moves()));
}

std::string go_command(const MoveRequest& request, const UciDialect& dialect) {
  const Limits& limits = request.limits;
  std::string command = "go";
  if (limits.clock) {
    Clock black = *limits.clock, white = request.opponent_clock.value_or(black);
    if (request.game.position().side == Colour::white) std::swap(black, white);
    command += fmt::format(" {}time {} {}time {} {}inc {} {}inc {}", dialect.black, whole_ms(black.remaining),
                           dialect.white, whole_ms(white.remaining), dialect.black, whole_ms(black.increment),
                           dialect.white, whole_ms(white.increment));
    if (limits.clock->moves_to_go) command += fmt::format(" movestogo {}", *limits.clock->moves_to_go);
  }
  if (limits.move_time) command += fmt::format(" movetime {}", whole_ms(*limits.move_time));
  if (limits.depth) command += fmt::format(" depth {}", *limits.depth);
  if (limits.nodes) command += fmt::format(" nodes {}", *limits.nodes);
  return command + '\n';
}

// Takes what it understands of an info line, and passes over the rest.
void parse_info(std::span<const std::string_view> words, MoveData& data) {
  const auto number_after = [words](std::string_view key, std::int64_t min, std::int64_t max) {
    const auto found = std::ranges::find(words, key);
    const auto number = words.end() - found < 2 ? std::nullopt : to_integer(found[1]);
    return number ? std::optional(std::clamp(*number, min, max)) : std::nullopt;
  };
  if (const auto nodes = number_after("nodes", 0, 1LL << 40)) data.nodes = *nodes;
  if (number_after("multipv", 1, 2) == 2) return;
  if (const auto depth = number_after("depth", 0, 1000)) data.depth = static_cast<int>(*depth);
  if (const auto score = number_after("cp", 1 - kMinMateScore, kMinMateScore - 1))
    data.score = static_cast<Score>(*score);
  if (const auto mate = number_after("mate", -500, 500)) {
    const auto moves = static_cast<int>(*mate);
    data.score = moves > 0 ? win_in(2 * moves - 1) : loss_in(-2 * moves);
  }
}

class UciPlayer final : public Player {
 public:
  UciPlayer(const UciDialect& dialect, const ProcessConfig& command, const EngineOptions& options,
            const EngineHooks& hooks, Milliseconds timeout)
      : dialect_(dialect), process_(command, hooks) {
    const std::string done = fmt::format("{}ok", dialect_.greeting);
    process_.ask(fmt::format("{}\n", dialect_.greeting), done, timeout);
    std::vector<std::string> listed;
    for (std::string_view line; (line = process_.receive()) != done;) {
      if (const auto given = text_after(line, "id name ")) info.name = given->substr(0, kMaxTextBytes);
      if (const auto option = text_after(line, "option name "))
        listed.emplace_back(option->substr(0, option->find(" type ")));
    }
    std::string settings;
    for (const EngineOption& option : options)
      settings += fmt::format("setoption name {} value {}\n", option.name, option.value);
    process_.ask(settings + "isready\n", "readyok", timeout);
    for (std::string_view line; (line = process_.receive()) != "readyok";)
      if (const auto cause = text_after(line, kErrorPrefix)) throw Error(*cause);
    if (dialect_.lists_options) info.unknown_options = unlisted(options, listed);
  }

  void new_game(Milliseconds timeout) override {
    process_.ask(fmt::format("{}newgame\nisready\n", dialect_.greeting), "readyok", timeout);
    while (process_.receive() != "readyok") {
    }
  }

  MoveData think(const MoveRequest& request) override {
    process_.ask(position_command(request.game) + go_command(request, dialect_), "a move", request.timeout);
    MoveData data;
    for (;;) {
      const std::string_view line = process_.receive();
      if (const auto info_string = text_after(line, "info string ")) {
        data.info_string = info_string->substr(0, kMaxTextBytes);
      } else if (line.starts_with("info")) {
        parse_info(split_words(line), data);
      } else if (const auto rest = text_after(line, "bestmove")) {
        data.time = process_.elapsed();
        const std::string_view move = rest->substr(0, rest->find_first_of(" \t"));
        if (const auto cause = text_after(data.info_string, "error: "); cause && move == "none")
          throw ForfeitError(Termination::illegal, *cause);
        data.move = legal_move_in(move, request.game.position(), parse_move);
        return data;
      }
    }
  }

 private:
  UciDialect dialect_;
  EngineProcess process_;
};

}  // namespace

std::unique_ptr<Player> start_uci_player(const UciDialect& dialect, const ProcessConfig& command,
                                         const EngineOptions& options, const EngineHooks& hooks, Milliseconds timeout) {
  return std::make_unique<UciPlayer>(dialect, command, options, hooks, timeout);
}

}  // namespace damier::arena
