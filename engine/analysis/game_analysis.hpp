#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "engine/engine.hpp"
#include "engine/network/wdl.hpp"
#include "engine/notation/pdn/record.hpp"

// What the engine thinks of a move that was played.
namespace damier::analysis {

struct Turn {
  Game game;  // Up to the move, from as far back as the draw rules look.
  Move played;
};

// One for each ply of the main line.
[[nodiscard]] std::vector<Turn> turns_of(const pdn::Record& record);

enum class Grade : std::uint8_t { sound, inaccuracy, mistake, blunder };
[[nodiscard]] constexpr std::string_view name_of(Grade grade) {
  return std::array{"sound", "inaccuracy", "mistake", "blunder"}[static_cast<std::size_t>(grade)];
}

// By the expected points that the move gave away, so a fall in the score counts for little once the game is decided.
[[nodiscard]] Grade grade_of(Score best, Score played, const Position& position, const WdlModel& wdl);

// Scores and chances are the mover's.
struct MoveAnalysis {
  bool had_choice = false;
  Score score = kDraw;
  std::vector<SearchInfo> alternatives;   // The lines that were found to be better, the best first.
  Position position = Position::start();  // Before the move.
  WdlModel wdl;                           // Of the network that gave the scores.
  bool is_known_draw = false;             // By the endgame tables, after the move.

  [[nodiscard]] Score best_score() const { return alternatives.empty() ? score : alternatives.front().score; }
  [[nodiscard]] Chances chances() const { return wdl.chances(score, position); }
  [[nodiscard]] Chances best_chances() const { return wdl.chances(best_score(), position); }
  [[nodiscard]] Grade grade() const { return grade_of(best_score(), score, position, wdl); }
};

// How well one player played, in one game or many. Moves without a choice are left out.
struct Summary {
  std::size_t choices = 0;
  std::array<std::size_t, 4> by_grade{};
  std::int64_t total_loss = 0;

  void add(const MoveAnalysis& analysed);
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
