#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "engine/storage/sealed_file.hpp"
#include "training/games/self_play.hpp"

// The positions that networks learn from, and their file.
namespace damier {

// A mover who leads by L men is taken to expect tanh(kSharpness L) of a game that scores -1, 0 or 1. That is about
// what a man is worth between even players, and so keeps the network's lead in men.
inline constexpr float kSharpness = 1.5F;

[[nodiscard]] float expectation_of(Score score);

// How a label is mixed from the search's score, which has the rest of the weight, and what came later in the game.
struct LabelMix {
  double td_target = 0.5;
  double result = 0.05;
};

// A quiet position of a game, seen by its mover, with what is known of its worth. It is 16 bytes, also on disk.
struct TrainingSample {
  Squares own, other, kings;
  std::int16_t score = 0;     // The search's.
  std::int8_t td_target = 0;  // In 127ths: the later searches' expectations and the result, the nearest weighing most.
  std::int8_t result = 0;     // -1, 0 or 1.

  [[nodiscard]] Position view() const { return {own, other, kings}; }
  // An expectation. Where the search saw the end of the game or of the tables, what came later was a player's error.
  [[nodiscard]] float label(const LabelMix& mix) const;

  static auto stored(auto& it) { return std::tie(it.own, it.other, it.kings, it.score, it.td_target, it.result); }
  bool operator==(const TrainingSample&) const = default;
};

static_assert(sizeof(TrainingSample) == 16);

// Those of a game's positions that are worth learning.
[[nodiscard]] std::vector<TrainingSample> samples_of(const SearchedGame& game);

inline constexpr FileFormat kPositionsFormat{"DAMIERPS", "positions", 1, 1 << 30};

// The bytes of a .pos file, and the samples in its unsealed contents. Damage is an Error.
[[nodiscard]] std::string encode_samples(std::span<const TrainingSample> samples);
[[nodiscard]] std::vector<TrainingSample> samples_in(std::string_view contents);

}  // namespace damier
