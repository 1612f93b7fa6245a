#pragma once

#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "engine/search/level.hpp"

// The one table of options, which feeds every protocol and the command line.
namespace damier {

struct Options {
  int hash_megabytes = 64;
  int threads = 1;
  int multi_pv = 1;
  bool ponder = false;
  int move_overhead_ms = 10;
  std::string weights_file;  // Empty for the built-in network.
  std::string search = "full";
  std::string search_tuning;  // Empty for the search's own parameters.
  std::string endgame_path;   // Empty for the built-in tables alone.
  int endgame_pieces = 8;     // Only Kingsrow's databases have more.
  int endgame_cache_megabytes = 256;
  bool own_book = false;
  std::string book_file;  // Empty for the built-in book.
  int level = kFullStrength;
  int seed = 0;
  bool show_wdl = false;

  // The default of `own_book` for a person's opponent. The built-in book would play in the place of another network.
  [[nodiscard]] bool book_suits_network() const { return weights_file.empty() || !book_file.empty(); }
};

struct EngineParts;

struct Option {
  struct Integer {
    int Options::*field;
    int min, max;
  };
  struct Boolean {
    bool Options::*field;
  };
  struct Text {
    std::string Options::*field;
    std::string_view form = "PATH";  // As the help shows it.
    bool is_path = true;
  };
  struct Choice {
    std::string Options::*field;
    std::vector<std::string_view> values;
  };
  struct Button {};  // It has an action, but no value and no flag.

  std::string_view name;  // In the protocols: "MoveOverhead".
  std::string_view flag;  // On the command line: "move-overhead".
  std::string_view help;
  std::variant<Integer, Boolean, Text, Choice, Button> kind;
  // What an engine does when the option is set, beyond keeping the value.
  void (EngineParts::*action)(const Options& before, const Options& now) = nullptr;

  [[nodiscard]] bool is_button() const { return std::holds_alternative<Button>(kind); }
  [[nodiscard]] bool is_path() const { return std::holds_alternative<Text>(kind) && std::get<Text>(kind).is_path; }
  // Names ignore letter case and blanks, so "move overhead" is MoveOverhead.
  [[nodiscard]] bool is_named(std::string_view text) const;

  [[nodiscard]] std::string get(const Options& options) const;
  // Throws an Error, and changes nothing, if the value is bad.
  void set(Options& options, std::string_view value) const;
};

[[nodiscard]] std::span<const Option> option_table();

// The same for every spelling of one option's name.
[[nodiscard]] std::string option_key(std::string_view name);
// Throws an Error for an unknown name.
[[nodiscard]] const Option& find_option(std::string_view name);

}  // namespace damier
