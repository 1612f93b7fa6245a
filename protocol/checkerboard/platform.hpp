#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "engine/storage/files.hpp"

// What differs between Windows and the rest, for the plug-in.
namespace damier::platform {

// An environment variable that holds a path.
[[nodiscard]] std::optional<Path> path_from_environment(const std::string& name);

// Where this user's programs keep Damier's settings. It need not exist yet.
[[nodiscard]] std::optional<Path> settings_folder();

// The file of the shared library, or the program, that holds this code.
[[nodiscard]] Path own_file();

// Our text is UTF-8, while a host on Windows speaks the system's code page.
[[nodiscard]] std::string from_host_text(std::string_view text);
[[nodiscard]] std::string to_host_text(std::string_view text);

}  // namespace damier::platform
