#pragma once

#include <span>
#include <string>
#include <string_view>

namespace damier {

// The constants of the full search. Margins are scores; reductions count hundredths of a ply.
struct Tuning {
  int aspiration_window = 12;

  // A position that looks this much better than needed is not searched.
  int standing_depth = 3;
  int standing_margin = 10;
  int standing_margin_a_ply = 14;

  // Nor is one that a much shallower search finds this much better. That stands in for the null move of chess,
  // which zugzwang rules out here.
  int probe_depth = 4;
  int probe_margin = 10;
  int probe_margin_a_ply = 3;
  int probe_percent = 40;

  // Steps that come late in the order are searched less deeply.
  int reduction = 50;
  int reduction_growth = 45;
  int principal_relief = 80;
  int history_relief = 60;
  int hopeless_margin = 60;
  int hopeless_reduction = 50;

  // "name=value,..." for all constants, and the way back for any of them. Throws an Error for a bad text.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] static Tuning parse(std::string_view text);

  bool operator==(const Tuning&) const = default;
};

struct Constant {
  std::string_view name;
  int Tuning::*field;
  int min, max;
  int step;  // About the least change that makes a difference.
};

[[nodiscard]] std::span<const Constant> search_constants();

}  // namespace damier
