#pragma once

#include <vector>

#include "engine/storage/output.hpp"
#include "protocol/cli/command_line.hpp"

// What the commands that write files share.
namespace damier {

void add_overwrite_flag(CommandLine& line, OutputGuard& guard);

// The network, the book and the tables that an engine with these options reads.
[[nodiscard]] std::vector<Path> engine_inputs(const Options& options);
// Throws an Error if the folder of tables has none, which an engine would only mention.
void add_engine_inputs(OutputGuard& guard, const Options& options);

// A file with a game of checkers. It may begin with other text, or with games that have faults.
[[nodiscard]] FileKind pdn_to_append_to();
// The games in the file's encoding, after whatever keeps them apart from its last one.
[[nodiscard]] std::string bytes_to_append(const AppendedOutput& file, std::string_view games);

}  // namespace damier
