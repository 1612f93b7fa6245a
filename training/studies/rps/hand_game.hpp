#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "engine/support/random.hpp"

// Rock-paper-scissors. Each hand beats the one before it, so the rules are sums modulo 3.
namespace damier::studies::rps {

enum class Hand : std::uint8_t { rock, paper, scissors };
enum class Result : std::uint8_t { draw, win, loss };

inline constexpr std::string_view kHandLetters = "RPS";

[[nodiscard]] constexpr int digit_of(Hand hand) { return static_cast<int>(hand); }
[[nodiscard]] constexpr Hand hand_of(std::size_t number) { return static_cast<Hand>(number % 3); }
[[nodiscard]] constexpr Hand beating(Hand hand) { return hand_of(digit_of(hand) + 1); }
[[nodiscard]] inline Hand any_hand(Random& random) { return hand_of(random.below(3)); }

[[nodiscard]] constexpr Result result_of(Hand own, Hand other) {
  return static_cast<Result>((3 + digit_of(own) - digit_of(other)) % 3);
}
[[nodiscard]] constexpr int points_of(Result result) {
  return int{result == Result::win} - int{result == Result::loss};
}

class Player {
 public:
  virtual ~Player() = default;

  // No hand, once a person has stopped.
  [[nodiscard]] virtual std::optional<Hand> choose(Random& random) = 0;
  virtual void observe(Hand own, Hand other) = 0;
};

// For the first player of a match.
struct MatchScore {
  int wins = 0, draws = 0, losses = 0;

  [[nodiscard]] int rounds() const { return wins + draws + losses; }
  // Wins less losses for each round, from -1 to 1.
  [[nodiscard]] double gain() const { return rounds() == 0 ? 0 : static_cast<double>(wins - losses) / rounds(); }
};

// Ends early if a player stops.
MatchScore play_match(Player& player, Player& opponent, int rounds, const Random& random);

}  // namespace damier::studies::rps
