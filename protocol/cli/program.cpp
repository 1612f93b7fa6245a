#include "protocol/cli/program.hpp"

#include <iostream>
#include <new>

#include "protocol/cli/console.hpp"

namespace damier {
namespace {

int status_of(Main main, Arguments arguments) {
  try {
    return main(arguments);
  } catch (const Answered&) {
    return 0;
  }
}

}  // namespace

int run_program(std::string_view name, int argc, char** argv, Main main) {
  try {
    const int status = status_of(main, console::begin_program(argc, argv));
    if (!std::cout.flush()) throw Error("cannot write to standard output");
    return status;
  } catch (const UsageError& error) {
    std::cerr << name << ": " << error.what() << "\nSee --help for the usage.\n";
    return 2;
  } catch (const std::bad_alloc&) {
    std::cerr << name << ": out of memory\n";
  } catch (const std::exception& error) {
    std::cerr << name << ": " << error.what() << '\n';
  }
  return 1;
}

int run_command(std::string_view usage, std::string_view about, std::span<const Command> commands,
                Arguments arguments) {
  if (arguments.empty()) throw UsageError("a command is needed\n{}", describe(commands));
  const std::string& word = arguments.front();
  for (const Command& command : commands)
    if (command.name == word) return command.run(arguments.subspan(1));
  if (word == "--version") answer_version(usage);
  if (word != "--help" && word != "-h" && word != "help") throw UsageError("unknown command {}", in_quotes(word));
  std::cout << "Usage: " << usage << " COMMAND [options]\n\n" << about << "\n\n" << describe(commands) << '\n';
  return 0;
}

std::string describe(std::span<const Command> commands) {
  std::string text = "Commands (each has its own --help):";
  for (const Command& command : commands) text += fmt::format("\n  {:<11}{}", command.name, command.summary);
  return text;
}

void answer_version(std::string_view usage) {
  std::cout << split_words(usage).front() << " " DAMIER_VERSION "\n";
  throw Answered{};
}

}  // namespace damier
