#ifndef _WIN32

#include <dlfcn.h>

#include <cstdlib>

#include "protocol/checkerboard/platform.hpp"

namespace damier::platform {

std::optional<Path> path_from_environment(const std::string& name) {
  const char* const value = std::getenv(name.c_str());
  return value != nullptr ? std::optional<Path>(value) : std::nullopt;
}

std::optional<Path> settings_folder() {
  // The XDG specification says to ignore a path that is not absolute.
  if (const auto config = path_from_environment("XDG_CONFIG_HOME"); config && config->is_absolute())
    return *config / "damier";
  if (const auto home = path_from_environment("HOME"); home && home->is_absolute()) return *home / ".config/damier";
  return std::nullopt;
}

Path own_file() {
  Dl_info found{};
  return dladdr(reinterpret_cast<void*>(&own_file), &found) != 0 ? found.dli_fname : "damier";
}

std::string from_host_text(std::string_view text) { return std::string(text); }

std::string to_host_text(std::string_view text) { return std::string(text); }

}  // namespace damier::platform

#endif
