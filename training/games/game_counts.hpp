#pragma once

#include "training/games/game_loop.hpp"

namespace damier {

// How many games ended each way, and their length in all.
struct GameCounts {
  std::int64_t black_wins = 0, white_wins = 0, draws = 0, plies = 0;

  [[nodiscard]] std::int64_t games() const { return black_wins + white_wins + draws; }

  void add(const PlayedGame& played) {
    ++(played.result == Result::draw ? draws : played.result == Result::black_wins ? black_wins : white_wins);
    plies += std::ssize(played.game.moves());
  }
  void add(const GameCounts& other) {
    black_wins += other.black_wins;
    white_wins += other.white_wins;
    draws += other.draws;
    plies += other.plies;
  }

  void write(ByteWriter& writer) const {
    for (const std::int64_t count : {black_wins, white_wins, draws, plies}) writer.write(count);
  }
  [[nodiscard]] static GameCounts read(ByteReader& reader) {
    const auto count = [&] { return reader.read<std::int64_t>(); };
    return {count(), count(), count(), count()};
  }
};

}  // namespace damier
