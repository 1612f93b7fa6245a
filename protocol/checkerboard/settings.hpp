#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/storage/files.hpp"

// A host sends an option only when its user changes it, so the plug-in remembers them in a file of "Name = value"
// lines.
namespace damier::checkerboard {

// Names another file, or with the value "none" has the plug-in read and keep nothing.
inline constexpr const char* kSettingsVariable = "DAMIER_SETTINGS";

// Named after the plug-in's own file, so that two copies can play each other with different options.
[[nodiscard]] std::optional<Path> usual_settings_file();

struct Setting {
  int line_number;
  std::string name;
  std::optional<std::string> value;  // Empty if the line has no equals sign.
};

// A file that does not exist has none. Throws an Error if it cannot be read.
[[nodiscard]] std::vector<Setting> read_settings(const Path& file);

// Changes one name's line, and keeps the others and any comments. Throws an Error if it cannot.
void save_setting(const Path& file, std::string_view name, std::string_view value);

}  // namespace damier::checkerboard
