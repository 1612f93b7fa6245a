#pragma once

#include <cstdint>
#include <vector>

#include "engine/engine.hpp"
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

// A fall in the score counts for less when the game is already all but decided.
[[nodiscard]] Grade grade_of(Score best, Score played);

// Scores are the mover's.
struct Judgement {
  Colour mover = Colour::black;
  bool had_choice = false;
  Score score = kDraw;
  std::vector<SearchInfo> alternatives;  // The lines that were found to be better, the best first.

  [[nodiscard]] Score best_score() const { return alternatives.empty() ? score : alternatives.front().score; }
  [[nodiscard]] Grade grade() const { return grade_of(best_score(), score); }
};

// The limits are for the whole judgement, which owes nothing to the engine's earlier searches.
[[nodiscard]] Judgement judge(Engine& engine, const Turn& turn, const Limits& limits,
                              const std::function<bool()>& wants_stop);

}  // namespace damier::analysis
