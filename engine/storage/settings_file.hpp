#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/storage/fields.hpp"

// INI files: the trainer's config files, and the options that the plug-in remembers. Boost's reader would cut a line at
// every #, even between quotes, and the plug-in links no Boost.
namespace damier {

// A line that is not empty, a comment or a [heading].
struct Setting {
  std::size_t line_number = 0;  // From 1.
  std::string_view line;

  // What stands before the "=", with one space between its words.
  [[nodiscard]] std::string key() const;
  // What follows it. Throws an Error if the line is not "key = value".
  [[nodiscard]] std::string_view rest() const;
};

[[nodiscard]] std::vector<Setting> settings_in(std::string_view text);
// The value in the rest of a line, as a field of that kind takes it. Throws an Error if it can be read in two ways.
[[nodiscard]] std::string setting_value(std::string_view rest, Fields::Kind kind);
// A value as it must be written to be read back.
[[nodiscard]] std::string to_setting_value(const std::string& value);

}  // namespace damier
