#include "protocol/terminal/game_output.hpp"

#include <iostream>
#include <tuple>

#include "engine/notation/pdn/writer.hpp"
#include "engine/storage/paths.hpp"
#include "protocol/cli/console.hpp"

namespace damier {

void Destination::add_flags(CommandLine& command_line) {
  command_line.path("out", file, "FILE", "write here, and not to standard output");
  add_overwrite_flag(command_line, guard);
}

Path input_path(const Path& argument) { return argument == "-" ? "/dev/stdin" : argument; }
Path output_path(const Path& argument) { return argument == "-" ? "/dev/stdout" : argument; }

GameOutput::GameOutput(Destination& destination, std::span<const Path> inputs) : may_print_(destination.may_print) {
  OutputGuard& guard = destination.guard;
  for (const Path& input : inputs) guard.reads(input);
  if (const Path& file = destination.file; !file.empty() && !is_printed(file))
    file_ = guard.replacing("--out", file);
  else if (may_print_ && is_stream("/dev/stdout"))
    std::ignore = guard.replacing("--out", "/dev/stdout");  // It may be redirected to an input.
}

void GameOutput::write(const pdn::Record& record) {
  const std::string text = pdn::to_pdn(record);
  if (file_) return file_.write(text);
  if (may_print_ && !(std::cout << text)) throw Error("cannot write to standard output");
}

bool GameOutput::shares_terminal() const {
  return !file_ && console::is_terminal(stdout) && console::is_terminal(stderr);
}

void GameOutput::finish() {
  if (!std::cout.flush()) throw Error("cannot write to standard output");
  file_.commit();
}

}  // namespace damier
