#pragma once

#include <stdexcept>

#include "engine/support/text.hpp"

namespace damier {

// Bad input, or work that could not be done. The message names the cause and is fit to show to a user.
class Error : public std::runtime_error {
 public:
  template <typename... Parts>
  explicit Error(std::string_view first, const Parts&... rest) : std::runtime_error(concat(first, rest...)) {}
};

}  // namespace damier
