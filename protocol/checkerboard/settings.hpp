#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "engine/engine.hpp"
#include "engine/storage/files.hpp"

// The plug-in's options: the names and values that CheckerBoard's dialogs have for them, and the file that keeps them.
namespace damier::checkerboard {

// A name that `get` and `set` take: a control in one of CheckerBoard's dialogs, or an option of the engine.
struct Control {
  enum class Kind : std::uint8_t {
    same_values,
    nearest_number,  // The dialog's list goes beyond the option's range.
    piece_limit,     // Likewise, and its "No limit" is 24.
    tables_box,      // A tick box over the number of pieces.
    all_scores_box,  // A tick box over the number of lines of play.
    book_buttons,    // Off, and three grades of a book that for us is only on.
  };

  const Option* option;
  Kind kind;

  // The host's value for the option's.
  [[nodiscard]] std::string host_value(const Options& options) const;
  // The option's value for the host's. Throws an Error if it is bad.
  [[nodiscard]] std::string option_value(const Options& options, std::string_view value) const;
};

// Names ignore letter case.
[[nodiscard]] std::optional<Control> find_control(std::string_view name);

// A host sends an option only when its user changes it, so the plug-in remembers them in a file of "Name = value"
// lines. This variable names another file, or with the value "none" has the plug-in read and keep nothing.
inline constexpr const char* kSettingsVariable = "DAMIER_SETTINGS";

// Named after the plug-in's own file, so that two copies can play each other with different options.
[[nodiscard]] std::optional<Path> default_settings_file();

// Sets the options that the file holds, if it exists, and adds their names to `chosen`. Returns what was wrong in it,
// by each option's name in lower case.
[[nodiscard]] std::map<std::string, std::string> load_settings(const Path& file, Engine& engine,
                                                               std::set<std::string_view>& chosen);

// Changes one name's line, and keeps the others and any comments. Throws an Error if it cannot.
void save_setting(const Path& file, std::string_view name, std::string_view value);

}  // namespace damier::checkerboard
