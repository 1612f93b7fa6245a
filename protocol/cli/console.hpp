#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <vector>

// What differs between a POSIX terminal and a Windows console. All text is UTF-8.
namespace damier::console {

// Sets the process up for our output, and returns the arguments after the program's name.
[[nodiscard]] std::vector<std::string> begin_program(int argc, char** argv);

// For an output, this also means that it understands ANSI escape codes.
[[nodiscard]] bool is_terminal(std::FILE* stream);
// The width of standard error's terminal, or 0 if that is unknown.
[[nodiscard]] std::size_t columns();

// From now on the program outlives Ctrl-C and the closing of its terminal, so that it can still save.
void outlive_terminal();
// Waits for some bytes of standard input. There are none at its end, or once the program is interrupted.
[[nodiscard]] std::string read_input();

}  // namespace damier::console
