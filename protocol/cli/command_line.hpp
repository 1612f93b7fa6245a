#pragma once

#include <cstdint>
#include <initializer_list>
#include <limits>
#include <map>
#include <set>

#include "engine/options.hpp"
#include "engine/storage/fields.hpp"
#include "protocol/cli/program.hpp"

namespace damier {

// One command's flags: a flag for each field, whose first value is shown as the default, and some kinds of its own.
// Boost.Program_options does the parsing, behind this header because its own are slow to compile.
class CommandLine : public Fields {
 public:
  CommandLine(std::string usage, std::string about, std::vector<std::string> examples)
      : usage_(std::move(usage)), about_(std::move(about)), examples_(std::move(examples)) {}

  // Takes no value, except in a config file.
  void flag(const std::string& name, bool& value, const std::string& help);
  // May be given many times, each with several words: --engine name=A cmd=B. The setter gets one use at a time.
  // With a `count` it takes just so many, which may then be negative numbers, and be followed by operands.
  void word_groups(const std::string& name, const std::string& value_name, const std::string& help,
                   std::function<void(Arguments)> take, unsigned count = 0);

  // Arguments without a flag. One that is optional, or a list of one or more, comes last.
  void operand(const std::string& name, Path& value);
  void optional_operand(std::optional<Path>& value);
  void operands(const std::string& name, std::vector<Path>& values);

  // Calls the setters. Throws UsageError, or Answered after --help or --version.
  void parse(Arguments arguments);
  // Reads a file's "name = value" lines for the options that parse() did not set. Throws UsageError.
  void parse_config(const Path& file, std::string_view text);

  [[nodiscard]] bool given(const std::string& name) const { return given_.contains(name); }
  [[nodiscard]] const std::set<std::string>& all_given() const { return given_; }
  void require(const std::string& name) const;

 private:
  struct WordGroup {
    std::function<void(Arguments)> take;
    unsigned count;
  };
  struct Operand {
    std::string name;
    std::size_t min, max;
    Setter set;
  };

  void apply(const Field& field, Arguments values);
  void apply_operands(Arguments values) const;

  std::string usage_, about_;
  std::vector<std::string> examples_;
  std::map<std::string, WordGroup> groups_;
  std::vector<Operand> operands_;
  std::set<std::string> given_;
};

inline void add_threads_flag(CommandLine& line, int& threads) {
  line.integer("threads", threads, 1, 1024, "the result is the same for any number");
}

inline void add_seed_flag(Fields& line, std::uint64_t& seed) {
  line.integer("seed", seed, 0, std::numeric_limits<std::int64_t>::max(), "one seed gives one result");
}

inline void add_weights_flag(CommandLine& line, Path& weights) {
  line.path("weights", weights, "FILE.net", "a network to use instead of the built-in one");
}

// Adds a flag for each of the engine's options but those whose flags are `left_out`.
void add_engine_flags(CommandLine& line, Options& options, std::initializer_list<std::string_view> left_out = {});

}  // namespace damier
