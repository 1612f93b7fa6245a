#include "training/arena/engines/uci_player.hpp"

#include <algorithm>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"

namespace damier::arena {
namespace {

constexpr std::string_view kRefusal = "info string error: ";
constexpr std::size_t kLongestRemark = 300;

std::optional<std::string_view> text_after(std::string_view line, std::string_view start) {
  return line.starts_with(start) ? std::optional(trim(line.substr(start.size()))) : std::nullopt;
}

std::int64_t whole_ms(Milliseconds time) { return static_cast<std::int64_t>(time.count()); }

std::string position_command(const Game& game) {
  return fmt::format("position {}{}{}\n",
                     game.start() == Position::start() ? "startpos" : "fen " + to_fen(game.start()),
                     game.moves().empty() ? "" : " moves ", to_text(game.moves()));
}

std::string go_command(const Turn& turn, const UciWords& words) {
  const Limits& limits = turn.limits;
  std::string command = "go";
  if (limits.clock) {
    Clock black = *limits.clock, white = turn.opponent_clock.value_or(black);
    if (turn.game.position().side == Colour::white) std::swap(black, white);
    command += fmt::format(" {}time {} {}time {} {}inc {} {}inc {}", words.black, whole_ms(black.remaining),
                           words.white, whole_ms(white.remaining), words.black, whole_ms(black.increment), words.white,
                           whole_ms(white.increment));
    if (limits.clock->moves_to_go) command += fmt::format(" movestogo {}", *limits.clock->moves_to_go);
  }
  if (limits.move_time) command += fmt::format(" movetime {}", whole_ms(*limits.move_time));
  if (limits.depth) command += fmt::format(" depth {}", *limits.depth);
  if (limits.nodes) command += fmt::format(" nodes {}", *limits.nodes);
  return command + '\n';
}

// Takes what it understands of an info line, and passes over the rest.
void note_info(std::span<const std::string_view> words, Answer& answer) {
  const auto number_after = [words](std::string_view key, std::int64_t min, std::int64_t max) {
    const auto found = std::ranges::find(words, key);
    const auto number = words.end() - found < 2 ? std::nullopt : to_integer(found[1]);
    return number ? std::optional(std::clamp(*number, min, max)) : std::nullopt;
  };
  if (const auto nodes = number_after("nodes", 0, 1LL << 40)) answer.nodes = *nodes;
  if (number_after("multipv", 1, 2) == 2) return;
  if (const auto depth = number_after("depth", 0, 1000)) answer.depth = static_cast<int>(*depth);
  if (const auto score = number_after("cp", 1 - kMinMateScore, kMinMateScore - 1))
    answer.score = static_cast<Score>(*score);
  if (const auto mate = number_after("mate", -500, 500)) {
    const auto moves = static_cast<int>(*mate);
    answer.score = moves > 0 ? win_in(2 * moves - 1) : loss_in(-2 * moves);
  }
}

class UciPlayer final : public Player {
 public:
  UciPlayer(const UciWords& words, const Launch& launch, std::vector<EngineOption> options, const Oversight& oversight)
      : words_(words), options_(std::move(options)), link_(launch, oversight) {}

  Introduction greet(Milliseconds patience) override {
    const std::string done = fmt::format("{}ok", words_.greeting);
    link_.ask(fmt::format("{}\n", words_.greeting), done, patience);
    std::string name;
    std::vector<std::string> listed;
    for (std::string_view line; (line = link_.receive()) != done;) {
      if (const auto given = text_after(line, "id name ")) name = given->substr(0, kLongestRemark);
      if (const auto option = text_after(line, "option name "))
        listed.emplace_back(option->substr(0, option->find(" type ")));
    }
    std::string settings;
    for (const EngineOption& option : options_)
      settings += fmt::format("setoption name {} value {}\n", option.name, option.value);
    link_.ask(settings + "isready\n", "readyok", patience);
    for (std::string_view line; (line = link_.receive()) != "readyok";)
      if (const auto cause = text_after(line, kRefusal)) throw Error(*cause);
    return {name, words_.lists_options ? unlisted(options_, listed) : std::vector<std::string>()};
  }

  void new_game(Milliseconds patience) override {
    link_.ask(fmt::format("{}newgame\nisready\n", words_.greeting), "readyok", patience);
    while (link_.receive() != "readyok") {
    }
  }

  Answer think(const Turn& turn) override {
    link_.ask(position_command(turn.game) + go_command(turn, words_), "a move", turn.patience);
    Answer answer;
    for (;;) {
      const std::string_view line = link_.receive();
      if (const auto remark = text_after(line, "info string ")) {
        answer.remark = remark->substr(0, kLongestRemark);
      } else if (line.starts_with("info")) {
        note_info(split_words(line), answer);
      } else if (const auto rest = text_after(line, "bestmove")) {
        answer.time = link_.elapsed();
        const std::string_view move = rest->substr(0, rest->find_first_of(" \t"));
        if (const auto cause = text_after(answer.remark, "error: "); cause && move == "none")
          throw ForfeitError(Finish::illegal, *cause);
        answer.move = legal_move_in(move, turn.game.position(), parse_move);
        return answer;
      }
    }
  }

 private:
  UciWords words_;
  std::vector<EngineOption> options_;
  EngineLink link_;
};

}  // namespace

std::unique_ptr<Player> start_uci_player(const UciWords& words, const Launch& launch, std::vector<EngineOption> options,
                                         const Oversight& oversight) {
  return std::make_unique<UciPlayer>(words, launch, std::move(options), oversight);
}

}  // namespace damier::arena
