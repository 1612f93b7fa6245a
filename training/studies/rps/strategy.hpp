#pragma once

#include <span>
#include <string>
#include <vector>

#include "training/studies/rps/hand_game.hpp"

namespace damier::studies::rps {

// A hand for each thing that a strategy can remember; then what it supposes happened before the match, the latest
// first, the opponent's moves before the results; then the digits of its caprice.
using Genes = std::vector<Hand>;

inline constexpr int kLongestMemory = 8;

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

// Whose hand a team shows: its first member's, that of one drawn for the match, that of the one with the best score so
// far in the match, or that of the most members.
enum class Speaker { best, random, leader, vote };

// Strategies that play as one. Each is scored on what it would have played in the match that really takes place.
class Team final : public Player {
 public:
  Team(const Layout& layout, std::vector<Genes> members, Speaker speaker = Speaker::best);

  [[nodiscard]] std::optional<Hand> choose(Random& random) override;
  void observe(Hand own, Hand other) override;

  // Each member's wins less losses, for each round.
  [[nodiscard]] std::vector<double> gains() const;

 private:
  [[nodiscard]] std::size_t situation(const Genes& genes) const;

  Layout layout_;
  std::vector<Genes> members_;
  Speaker speaker_;
  std::size_t speaking_ = 0;
  std::vector<double> caprices_;
  std::vector<Hand> intentions_;
  std::vector<int> scores_;
  std::vector<std::uint8_t> moves_seen_, results_seen_;
};

}  // namespace damier::studies::rps
