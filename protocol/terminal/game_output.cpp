#include "protocol/terminal/game_output.hpp"

#include <unistd.h>

#include <iostream>

#include "engine/notation/pdn/writer.hpp"

namespace damier {
namespace {

bool is_same_file(const Path& one, const Path& other) {
  std::error_code unknown;
  return std::filesystem::is_regular_file(one, unknown) && std::filesystem::equivalent(one, other, unknown);
}

}  // namespace

void Destination::add_flags(CommandLine& command_line) {
  command_line.path("out", file, "FILE", "write here, and not to standard output");
  command_line.flag("overwrite", overwrite, "let --out name a file that is being read");
}

Path input_path(const Path& argument) { return argument == "-" ? "/dev/stdin" : argument; }

GameOutput::GameOutput(const Destination& destination, std::span<const Path> inputs) {
  const Path& target = destination.file;
  const bool to_standard_output = target.empty() || target == "-" || target == "/dev/stdout";
  for (const Path& input : inputs) {
    if (to_standard_output && is_same_file(input, "/dev/stdout"))
      throw UsageError("{} is also standard output; use --out with --overwrite to replace it", input.string());
    if (!destination.overwrite && is_same_file(input, target))
      throw UsageError("--out would replace the input {}; add --overwrite if you mean that", input.string());
  }
  if (!to_standard_output) file_.emplace(target, OutputFile::Temporary::unused);
}

void GameOutput::write(const pdn::Record& record) {
  const std::string text = pdn::to_pdn(record);
  if (file_) return file_->write(text);
  if (!(std::cout << text)) throw Error("cannot write to standard output");
}

bool GameOutput::shares_terminal() const { return !file_ && isatty(STDOUT_FILENO) != 0 && isatty(STDERR_FILENO) != 0; }

void GameOutput::finish() {
  if (!std::cout.flush()) throw Error("cannot write to standard output");
  if (file_) file_->commit();
}

}  // namespace damier
