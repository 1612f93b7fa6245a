#pragma once

#include <span>
#include <string>
#include <string_view>

namespace damier {

// The constants of the full search. Margins are scores; reductions count hundredths of a ply.
struct Tuning {
  int aspiration_window = 12;
  int history_bonus = 300;   // For each ply of depth, to a move that refutes.
  int forced_extension = 1;  // On the principal line, a capture that is the only move costs no depth.

  // A position that looks this much better than needed is not searched.
  int standing_depth = 3;
  int standing_margin = 18;
  int standing_margin_a_ply = 14;
  int standing_margin_in_ending = 15;

  // Nor is one that a much shallower search finds this much better. That stands in for the null move of chess,
  // which zugzwang rules out here.
  int probe_depth = 5;
  int probe_margin = 15;
  int probe_margin_a_ply = 3;
  int probe_percent = 35;

  // A position that has no best move in the table is searched a ply less deeply, from this depth on.
  int stranger_depth = 4;

  // Steps that come late in the order are searched less deeply.
  int reduction = 80;
  int reduction_growth = 80;
  int principal_relief = 20;
  int history_relief = 70;
  int hopeless_margin = 60;
  int hopeless_reduction = 60;

  // "name=value,..." for all constants, and the way back for any of them. Throws an Error for a bad text.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] static Tuning parse(std::string_view text);

  bool operator==(const Tuning&) const = default;
};

struct Constant {
  std::string_view name;
  int Tuning::*field;
  int min, max;
  int step;  // About the least change that makes a difference; 0 for a switch, which is not tuned.
};

[[nodiscard]] std::span<const Constant> search_constants();

}  // namespace damier
