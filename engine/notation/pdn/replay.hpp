#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/notation/pdn/record.hpp"
#include "engine/notation/pdn/scanner.hpp"

namespace damier::pdn {

struct Fault {
  std::size_t line;
  std::string message;
};

struct Replayed {
  Record record;
  std::vector<Fault> faults;
};

// Plays one game's tokens by the rules. A fault ends the line that it is in, whose remainder is kept as a comment.
[[nodiscard]] Replayed replay(std::span<const Token> tokens);

}  // namespace damier::pdn
