#pragma once

#include <concepts>
#include <functional>
#include <set>
#include <string>
#include <vector>

#include "engine/storage/files.hpp"
#include "protocol/cli/program.hpp"

namespace damier {

// One command's flags, bound to the variables that they set; a variable's first value is shown as the default.
// Boost.Program_options does the parsing, behind this header because its own are slow to compile.
class CommandLine {
 public:
  // Takes the text of a value, and throws an Error if it is bad.
  using Setter = std::function<void(const std::string&)>;

  CommandLine(std::string usage, std::string about, std::vector<std::string> examples);

  void option(const std::string& name, const std::string& value_name, const std::string& help, Setter set,
              const std::string& shown_default = "");
  // May be given many times, each with several words: --engine name=A cmd=B. The setter gets one use at a time.
  // With a `count` it takes just so many, which may then be negative numbers, and be followed by operands.
  void word_groups(const std::string& name, const std::string& value_name, const std::string& help,
                   std::function<void(Arguments)> add, unsigned count = 0);

  template <std::integral Integer>
  void integer(const std::string& name, Integer& value, std::int64_t min, std::int64_t max, const std::string& help) {
    const auto set = [&value, name, min, max](const std::string& text) {
      value = static_cast<Integer>(parse_integer("--" + name, text, min, max));
    };
    option(name, "N", help, set, fmt::format("{}", value));
  }
  void real(const std::string& name, double& value, double min, double max, const std::string& help);
  void text(const std::string& name, std::string& value, const std::string& value_name, const std::string& help);
  void path(const std::string& name, Path& value, const std::string& value_name, const std::string& help);
  void flag(const std::string& name, bool& value, const std::string& help);

  // `names` are the enumerators', in their order.
  template <typename Enum>
  void choice(const std::string& name, Enum& value, const std::vector<std::string_view>& names,
              const std::string& help) {
    const auto set = [&value, name, names](const std::string& word) {
      value = static_cast<Enum>(parse_choice("--" + name, word, names));
    };
    option(name, join(names, "|"), help, set, fmt::format("{}", names[static_cast<std::size_t>(value)]));
  }

  // Arguments without a flag. Each is required; the list takes one or more, and comes last.
  void operand(const std::string& name, Path& value);
  void operands(const std::string& name, std::vector<Path>& values);

  // Calls the setters. Throws UsageError, or Answered after --help or --version.
  void parse(Arguments arguments);
  // Reads a file's "name = value" lines for the options that parse() did not set. Throws UsageError.
  void parse_config(const Path& file, std::string_view text);

  [[nodiscard]] bool given(const std::string& name) const { return given_.contains(name); }
  [[nodiscard]] const std::set<std::string>& all_given() const { return given_; }
  void require(const std::string& name) const;

  // The name and the default of each option that has one, as a user would type them.
  [[nodiscard]] const std::vector<std::pair<std::string, std::string>>& defaults() const { return defaults_; }

 private:
  enum class Takes { nothing, one_value, words };
  struct Option {
    std::string name, value_name, help;
    Takes takes;
    std::function<void(Arguments)> set;
    unsigned count = 0;
  };
  struct Operand {
    std::string name;
    bool many;
    Setter set;
  };
  struct Parser;

  void apply(const std::string& name, Arguments values);
  void apply_operands(Arguments values) const;

  std::string usage_, about_;
  std::vector<std::string> examples_;
  std::vector<Option> options_;
  std::vector<Operand> operands_;
  std::vector<std::pair<std::string, std::string>> defaults_;
  std::set<std::string> given_;
};

}  // namespace damier
