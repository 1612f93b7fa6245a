#pragma once

#include "engine/notation/pdn/reader.hpp"
#include "protocol/cli/output_flags.hpp"

// Where the games of a command come from, and where they go.
namespace damier {

// The file that an argument names, where "-" is standard input or standard output.
[[nodiscard]] inline Path input_path(const Path& argument) { return argument == "-" ? "/dev/stdin" : argument; }
[[nodiscard]] inline Path output_path(const Path& argument) { return argument == "-" ? "/dev/stdout" : argument; }
[[nodiscard]] inline bool is_printed(const Path& argument) { return output_path(argument) == "/dev/stdout"; }

// The next game. Its errors go to standard error, and so does the reader's note after the last.
enum class UnknownTurn : std::uint8_t { is_allowed, is_an_error };
[[nodiscard]] std::optional<pdn::Entry> next_game(pdn::Reader& reader, UnknownTurn unknown_turn);

// The file that --out names. Without one it is false, and the games are printed.
[[nodiscard]] ReplacedOutput open_out(OutputGuard& guard, const Path& argument);
void write_game(ReplacedOutput& out, const pdn::Record& record);

}  // namespace damier
