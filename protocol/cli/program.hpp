#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/support/error.hpp"

namespace damier {

using Arguments = std::span<const std::string>;

// Thrown once --help or --version has been answered, to end the program with status 0.
struct Answered {};

// A program, or one of its commands. It returns the exit status.
using Main = int (*)(Arguments);

struct Command {
  std::string_view name;
  std::string_view summary;
  Main run;
};

// The body of a main(): runs it, and turns what it throws into a message and an exit status.
int run_program(std::string_view name, int argc, char** argv, Main main);

// Runs the command that the first argument names. `usage` starts with the words that lead here: "damier-train".
int run_command(std::string_view usage, std::string_view about, std::span<const Command> commands, Arguments arguments);

// A line for each command, for a help text.
[[nodiscard]] std::string describe(std::span<const Command> commands);

// Prints the version of the program that `usage` starts with, and throws Answered.
[[noreturn]] void answer_version(std::string_view usage);

}  // namespace damier
