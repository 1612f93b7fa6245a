#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/support/random.hpp"
#include "training/evolution/operators/operators.hpp"

// Rock-paper-scissors and its players. Each hand beats the one before it, so the rules are sums modulo 3.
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

// A hand for each thing that a strategy can remember; then what it supposes happened before the match, the latest
// first, the opponent's moves before the results; then the digits of its caprice.
using Genes = std::vector<Hand>;

inline constexpr int kMaxMemory = 8;

struct Layout {
  int moves = 3;    // How many of the opponent's last moves a strategy remembers,
  int results = 0;  // and how many of the last results.
  int caprice_genes = 0;

  [[nodiscard]] int memory() const { return moves + results; }
  [[nodiscard]] std::size_t situations() const;
  [[nodiscard]] std::size_t genes() const { return situations() + memory() + caprice_genes; }
  // The chance of a random hand in place of the table's: 0 if all its digits are rock, 1 if all are scissors.
  [[nodiscard]] double caprice(const Genes& genes) const;
};

// The letters R, P and S, in either case. An Error names the one at fault.
[[nodiscard]] std::vector<Hand> read_hands(std::string_view text);
[[nodiscard]] std::string text_of(std::span<const Hand> hands);

// Whose hand an ensemble plays: its first member's, that of one drawn for the match, that of the one with the best
// score so far in the match, or that of the most members.
enum class Decision { best, random, leader, vote };

// Strategies that play as one. Each is scored on what it would have played in the match that really takes place.
class Ensemble final : public Player {
 public:
  Ensemble(const Layout& layout, std::vector<Genes> members, Decision decision = Decision::best);

  [[nodiscard]] std::optional<Hand> choose(Random& random) override;
  void observe(Hand own, Hand other) override;

  // Each member's wins less losses, for each round.
  [[nodiscard]] std::vector<double> gains() const;

 private:
  [[nodiscard]] std::size_t situation(const Genes& genes) const;

  Layout layout_;
  std::vector<Genes> members_;
  Decision decision_;
  std::size_t playing_ = 0;
  std::vector<double> caprices_;
  std::vector<Hand> choices_;
  std::vector<int> scores_;
  std::vector<std::uint8_t> moves_seen_, results_seen_;
};

// Makes a player who remembers nothing yet.
using PlayerMaker = std::function<std::unique_ptr<Player>()>;

inline constexpr std::string_view kPlayerKinds =
    "  human            you: type r, p or s, and q to stop\n"
    "  uniform          any hand, at random\n"
    "  biased:5,3,2     rock, paper and scissors in these proportions\n"
    "  cycle:RRPS       these hands, over and over\n"
    "  counter          the hand that beats the other's last\n"
    "  win-stay         the same hand after a win, and otherwise the next\n"
    "  spotter          beats the hand that has most often followed its own last three\n"
    "  strategy:GENES   a strategy's genes, under --moves, --results and --caprice-genes";

// `name` is one of kPlayerKinds. A person is asked on standard error, and answers on standard input.
[[nodiscard]] PlayerMaker read_player(std::string_view name, const Layout& layout);

// The paper leaves the numbers open. The best fifth stays, and the rest are its children.
struct Experiment {
  Layout layout;
  Decision decision = Decision::best;
  int generations = 60;
  int rounds = 300;  // In each generation.
  evolution::Operators operators{
      .parents = 10, .offspring = 40, .crossover = evolution::Crossover::one_point, .mutation_rate = 0.03};
};

struct RunResult {
  Genes champion;
  std::vector<MatchScore> matches;  // Those really played, one a generation.
};

// Evolves strategies against an opponent, who starts each generation afresh. It ends early if a person stops.
[[nodiscard]] RunResult learn(const Experiment& experiment, const PlayerMaker& opponent, const Random& random);

// Two populations that evolve against each other, the second with another layout. The scores are the first's.
[[nodiscard]] RunResult duel(const Experiment& experiment, const Layout& rival, const Random& random);

}  // namespace damier::studies::rps
