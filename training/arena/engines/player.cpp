#include "training/arena/engines/player.hpp"

#include <algorithm>

#include "engine/notation/fen.hpp"

namespace damier::arena {

std::vector<std::string> unlisted(const std::vector<EngineOption>& options, const std::vector<std::string>& listed) {
  std::vector<std::string> names;
  for (const EngineOption& option : options)
    if (std::ranges::find(listed, lower_case(option.name), lower_case) == listed.end()) names.push_back(option.name);
  return names;
}

Move legal_move_in(std::string_view text, const Position& position, Move (*read)(const Position&, std::string_view)) {
  try {
    return read(position, text);
  } catch (const Error& error) {
    throw ForfeitError(Finish::illegal, fmt::format("{}, in {}", error.what(), to_fen(position)));
  }
}

}  // namespace damier::arena
