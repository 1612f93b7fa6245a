#pragma once

#include <array>
#include <map>
#include <string>

#include "engine/analysis/judgement.hpp"

namespace damier::analysis {

// How well one player played, in one game or many. Moves without a choice are left out.
struct Summary {
  std::size_t choices = 0;
  std::array<std::size_t, 4> by_grade{};
  std::int64_t total_loss = 0;

  void add(const Judgement& judgement);
  [[nodiscard]] std::size_t count(Grade grade) const { return by_grade[static_cast<std::size_t>(grade)]; }
  // In men.
  [[nodiscard]] double average_loss() const;
};

// The name in the game's tags, or else the colour's.
[[nodiscard]] std::string player_name(const pdn::Record& record, Colour colour);

// "21 choices, 1 blunder, 0 mistakes, 2 inaccuracies, average loss 0.08"
[[nodiscard]] std::string summary_text(const Summary& summary);

// A row for each player.
[[nodiscard]] std::string summary_table(const std::map<std::string, Summary>& players);

}  // namespace damier::analysis
