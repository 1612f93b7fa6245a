#pragma once

#include <span>

#include "engine/notation/pdn/record.hpp"
#include "protocol/cli/output_flags.hpp"

namespace damier {

// The flags that say where a command's games go.
struct Destination {
  Path file;              // Empty for standard output.
  bool may_print = true;  // False if standard output is another flag's. Games without a file then go nowhere.
  OutputGuard guard;

  void add_flags(CommandLine& command_line);
};

// The file that an argument names, where "-" is standard input or standard output.
[[nodiscard]] Path input_path(const Path& argument);
[[nodiscard]] Path output_path(const Path& argument);
[[nodiscard]] inline bool is_printed(const Path& argument) { return output_path(argument) == "/dev/stdout"; }

// Writes games as they come. A file gets its name only once it is whole, so a failure leaves the old one as it was.
class GameOutput {
 public:
  // Throws an Error if the games would, unasked, go into one of the inputs or replace a file.
  GameOutput(Destination& destination, std::span<const Path> inputs);

  void write(const pdn::Record& record);
  void finish();
  // Whether the games go to the screen that progress is shown on.
  [[nodiscard]] bool shares_terminal() const;

 private:
  bool may_print_;
  ReplacedOutput file_;  // False for standard output.
};

}  // namespace damier
