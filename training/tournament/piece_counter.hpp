#pragma once

#include "engine/search/paper/paper_search.hpp"
#include "engine/support/random.hpp"
#include "training/selfplay/game_loop.hpp"
#include "training/statistics/tally.hpp"

namespace damier {

// The yardstick of a run: the paper's search with a count of the pieces in the place of a network, a king being worth
// a man and a half. It draws lots among equal moves.
[[nodiscard]] Chooser piece_counter(Horizon horizon, Random random);

// Two games from one opening, in which a player has each colour once.
struct GamePair {
  Result as_black = Result::draw, as_white = Result::draw;

  void write(ByteWriter& writer) const {
    for (const Result result : {as_black, as_white}) writer.write(static_cast<int>(result));
  }
  [[nodiscard]] static GamePair read(ByteReader& reader) {
    return {static_cast<Result>(reader.read<int>()), static_cast<Result>(reader.read<int>())};
  }
};

// The pairs of a measurement take the three-move ballots in an order that `random` gives.
[[nodiscard]] GamePair play_piece_counter(const Chooser& player, std::size_t pair, Horizon horizon,
                                          const GameRules& rules, const Random& random);

[[nodiscard]] Tally tally_of(std::span<const GamePair> pairs);

}  // namespace damier
