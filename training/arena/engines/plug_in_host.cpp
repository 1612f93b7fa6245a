#include "training/arena/engines/plug_in_host.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <cstdlib>
#include <iostream>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/checkerboard/settings.hpp"
#include "protocol/cli/command_line.hpp"
#include "protocol/stream/line_reader.hpp"
#include "protocol/uci/uci_commands.hpp"
#include "training/arena/engines/child_process.hpp"
#include "training/arena/engines/plug_in.hpp"

namespace damier::arena {
namespace {

// Takes standard output for the protocol alone. What a plug-in prints goes to standard error.
Descriptor take_standard_output() {
  Descriptor output(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 3));
  dup2(STDERR_FILENO, STDOUT_FILENO);
  return output;
}

class Host {
 public:
  Host(const Path& library, bool exact_time) : plug_in_(library), exact_time_(exact_time) {}

  // The lines that answer a command.
  std::string answer(std::string_view command, Words words) try {
    if (command == "uci") return fmt::format("id name {}\nuciok\n", plug_in_.command("name").text);
    if (command == "isready") return "readyok\n";
    if (command == "go") return go(parse_go(words, game_.position()).limits);
    if (command == "setoption") return set(parse_setoption(words));
    if (command == "position")
      game_ = parse_position(words);
    else if (command == "ucinewgame")
      new_game();
    else
      throw Error("unknown command {}", in_quotes(command));
    return "";
  } catch (const Error& error) {
    return fmt::format("info string error: {}{}", error.what(), command == "go" ? "\nbestmove none\n" : "\n");
  }

 private:
  [[nodiscard]] std::string set(const SetOptionCommand& option) const {
    const std::string command = fmt::format("set {} {}", option.name, option.value);
    const PlugIn::Reply reply = plug_in_.command(command);
    if (!reply.handled) throw Error("the plug-in refuses {} with {}", in_quotes(command), in_quotes(reply.text));
    return fmt::format("info string {}\n", reply.text);
  }

  // Engines load their tables in their first search, so that one is off the clock, as it is in CheckerBoard.
  void new_game() {
    constexpr double kWarmUpSeconds = 0.1;
    if (!std::exchange(warm_, true)) plug_in_.play(Game(), {kWarmUpSeconds, checkerboard::kHistoryBroken});
    history_broken_ = true;
  }

  std::string go(Limits limits) {
    if (!limits.clock && !limits.move_time) throw Error("a plug-in can only be limited by time");
    if (!can_move(game_.position())) return "bestmove none\n";
    if (!exact_time_) std::swap(limits.move_time, limits.average_time);
    checkerboard::Timing timing = checkerboard::timing_of(limits);
    if (std::exchange(history_broken_, false)) timing.info |= checkerboard::kHistoryBroken;
    const PlugIn::Play play = plug_in_.play(game_, timing);
    if (!play.move) throw Error("no legal move leads to the board that it left, in {}", to_fen(game_.position()));
    return fmt::format("info string {}\nbestmove {}\n", play.status, to_text(*play.move));
  }

  PlugIn plug_in_;
  bool exact_time_;
  Game game_;
  bool warm_ = false;
  bool history_broken_ = true;
};

}  // namespace

int host_command(Arguments arguments) {
  Path library;
  bool exact_time = false;
  CommandLine line("damier-arena host PLUG-IN.so [options]",
                   "Speaks UCI for a CheckerBoard plug-in, one command at a time. A match starts this by itself.",
                   {"echo 'go movetime 1000' | damier-arena host damier.so"});
  line.operand("PLUG-IN.so", library);
  line.flag("exact", exact_time, "make a move's time a limit, not an average");
  line.parse(arguments);

  // Our own plug-in remembers its options, which would carry one side's over to the other and to the next match.
  setenv(checkerboard::kSettingsVariable, "none", 0);
  const Descriptor output = take_standard_output();
  Host host(library, exact_time);
  while (const auto input = read_line(*std::cin.rdbuf())) {
    const std::vector<std::string_view> words = split_words(input->text);
    if (input->too_long || words.front() == "quit") break;
    const std::string answer = host.answer(words.front(), Words(words).subspan(1));
    if (dprintf(output.number(), "%s", answer.c_str()) < 0) throw Error("cannot write to standard output");
  }
  return 0;
}

}  // namespace damier::arena
