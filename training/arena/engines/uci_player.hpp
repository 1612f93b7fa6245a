#pragma once

#include "training/arena/engines/player.hpp"

namespace damier::arena {

// UGI is UCI with other words for the greeting, a new game and the clocks.
struct UciWords {
  std::string_view greeting, black, white;
  bool lists_options = true;
};
inline constexpr UciWords kUci{"uci", "b", "w"}, kUgi{"ugi", "p1", "p2"}, kHostedPlugIn{"uci", "b", "w", false};

[[nodiscard]] std::unique_ptr<Player> start_uci_player(const UciWords& words, const Launch& launch,
                                                       std::vector<EngineOption> options, const Oversight& oversight);

}  // namespace damier::arena
