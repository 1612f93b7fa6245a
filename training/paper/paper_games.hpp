#pragma once

#include "training/crew/crew.hpp"
#include "training/paper/paper_settings.hpp"
#include "training/statistics/tally.hpp"

// Games as the paper has them played.
namespace damier {

// A network with the paper's search. The network must outlive it.
[[nodiscard]] Chooser paper_player(const PackedNetwork& network, Horizon horizon);

[[nodiscard]] Tournament play_paper_tournament(std::span<const PackedNetwork> field, const PaperSettings& settings,
                                               const Random& random, const Crew& crew);

[[nodiscard]] Tally measure_against_piece_counter(const PackedNetwork& network, std::size_t pairs, Horizon horizon,
                                                  const GameRules& rules, const Random& random, const Crew& crew);

}  // namespace damier
