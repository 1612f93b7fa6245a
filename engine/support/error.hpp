#pragma once

#include <stdexcept>

#include "engine/support/text.hpp"

namespace damier {

// Bad input, or work that could not be done. The message names the cause and is fit to show to a user.
class Error : public std::runtime_error {
 public:
  explicit Error(std::string_view message) : std::runtime_error(std::string(message)) {}
  template <typename First, typename... Rest>
  Error(fmt::format_string<const First&, const Rest&...> format, const First& first, const Rest&... rest)
      : std::runtime_error(fmt::format(format, first, rest...)) {}
};

// A fault in the settings that a program was given, which ends it with status 2. Any other Error gives status 1.
class UsageError : public Error {
 public:
  using Error::Error;
};

}  // namespace damier
