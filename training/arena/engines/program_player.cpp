#include "training/arena/engines/program_player.hpp"

#include <algorithm>

#include "engine/notation/fen.hpp"

namespace damier::arena {
namespace {

std::string checked_value(const DeclaredOption& option, const std::string& value) {
  if (option.type == "check" || option.type == "bool") return parse_boolean(option.name, value) ? "true" : "false";
  if (option.type == "spin" || option.type == "int")
    return std::to_string(
        parse_integer(option.name, value, option.min.value_or(INT64_MIN), option.max.value_or(INT64_MAX)));
  if ((option.type != "combo" && option.type != "enum") || option.choices.empty()) return value;
  const auto chosen = std::ranges::find(option.choices, lower_case(value), lower_case);
  if (chosen == option.choices.end())
    throw Error("{} must be one of {}, not {}", option.name, join(option.choices, ", "), in_quotes(value));
  return *chosen;
}

// UCI calls the switch OwnBook, and Hub engines book.
bool turns_book_on(const DeclaredOption& option) {
  const std::string key = option_key(option.name);
  return (key == "ownbook" || key == "book") && lower_case(option.default_value) == "true";
}

// With the names and values as the engine spells them. One that declares nothing gets them as they are.
std::vector<EngineOption> options_to_send(const ProgramConfig& program, std::span<const DeclaredOption> declared) {
  if (declared.empty()) return program.options;
  std::vector<EngineOption> options;
  for (const EngineOption& asked : program.options) {
    const auto option = std::ranges::find(declared, option_key(asked.name),
                                          [](const DeclaredOption& each) { return option_key(each.name); });
    if (option == declared.end()) throw Error("it lists no option {}", in_quotes(asked.name));
    options.push_back({option->name, checked_value(*option, asked.value)});
  }
  for (const DeclaredOption& option : declared)
    if (!program.keeps_book && turns_book_on(option) &&
        std::ranges::count(options, option.name, &EngineOption::name) == 0)
      options.push_back({option.name, "false"});
  return options;
}

class ProgramPlayer final : public Player {
 public:
  ProgramPlayer(Dialect dialect, const ProgramConfig& program, const EngineHooks& hooks, Milliseconds timeout)
      : dialect_(std::move(dialect)), process_(program.command, hooks) {
    Greeting greeting;
    exchange("", dialect_.greeting, timeout, [&](std::string_view line) { dialect_.read_greeting(line, greeting); });
    std::string settings;
    for (const EngineOption& option : options_to_send(program, greeting.options))
      settings += dialect_.option_command(option) + '\n';
    exchange(settings, dialect_.ready, timeout, [this](std::string_view line) {
      if (const auto cause = dialect_.error_in(line)) throw Error(*cause);
    });
    own_name = greeting.name;
    has_unchecked_options = greeting.options.empty() && !program.options.empty();
  }

  void new_game(Milliseconds timeout) override { exchange("", dialect_.new_game, timeout); }

  MoveData think(const MoveRequest& request) override {
    process_.ask(dialect_.search_command(request, false) + '\n', "a move", request.timeout);
    return await_move(request);
  }

  void ponder(const MoveRequest& request) override {
    process_.ask(dialect_.search_command(request, true) + '\n', "a move", request.timeout);
  }

  void listen() override { process_.listen(); }

  // Hub lets an engine answer while it ponders, and then the answer is waiting.
  MoveData ponder_hit(const MoveRequest& request) override {
    process_.follow_up(fmt::format("{}\n", dialect_.ponder_hit), "a move", request.timeout);
    return await_move(request);
  }

  void stop_pondering(Milliseconds timeout) override {
    process_.follow_up("stop\n", "a move after 'stop'", timeout);
    read_until(dialect_.move_answer);
  }

 private:
  using LineReader = std::function<void(std::string_view)>;

  // Gives the answer's line, and hands each line before it to `read`.
  std::string_view read_until(std::string_view answer, const LineReader& read = {},
                              const std::function<void()>& while_waiting = {}) {
    for (;;) {
      const std::string_view line = process_.receive(while_waiting);
      if (line.substr(0, line.find_first_of(" \t")) == answer) return line;
      if (read) read(line);
    }
  }

  void exchange(std::string_view lines_before, Dialect::Exchange words, Milliseconds timeout,
                const LineReader& read = {}) {
    process_.ask(fmt::format("{}{}\n", lines_before, words.command),
                 words.answer.empty() ? "a move" : in_quotes(words.answer), timeout);
    if (!words.answer.empty()) read_until(words.answer, read);
  }

  MoveData await_move(const MoveRequest& request) {
    MoveData data;
    const auto read_info = [&](std::string_view line) { dialect_.read_info(line, data); };
    const auto [move, reply] = dialect_.moves_in(read_until(dialect_.move_answer, read_info, request.while_waiting));
    data.time = process_.elapsed();
    if (move == "none" && data.info_string.starts_with(kErrorPrefix))
      throw ForfeitError(Termination::illegal, data.info_string.substr(kErrorPrefix.size()));
    const Position& position = request.game.position();
    try {
      data.move = dialect_.read_move(position, move);
    } catch (const Error& error) {
      throw ForfeitError(Termination::illegal, fmt::format("{}, in {}", error.what(), to_fen(position)));
    }
    try {
      if (!reply.empty()) data.reply = dialect_.read_move(position.after(data.move), reply);
    } catch (const Error&) {
      // An illegal reply costs it only the pondering.
    }
    return data;
  }

  Dialect dialect_;
  EngineProcess process_;
};

}  // namespace

std::unique_ptr<Player> start_program(const Dialect& dialect, const ProgramConfig& program, const EngineHooks& hooks,
                                      Milliseconds timeout) {
  return std::make_unique<ProgramPlayer>(dialect, program, hooks, timeout);
}

}  // namespace damier::arena
