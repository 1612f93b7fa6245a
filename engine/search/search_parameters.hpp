#pragma once

#include <span>
#include <string>
#include <string_view>

#include "engine/rules/score.hpp"

namespace damier {

// The constants of the full search. Margins are scores; reductions count hundredths of a ply.
struct SearchParameters {
  int aspiration_window = 5;
  int history_bonus = 454;   // For each ply of depth, to a move that refutes.
  int forced_extension = 1;  // On the principal line, a capture that is the only move costs no depth.
  int stranger_depth = 4;    // From here, a position with no best move in the table is searched a ply less deeply.

  // A finding that is up to this many plies too shallow will do, if it clears the window by a margin for each.
  int hearsay_plies = 4;
  int hearsay_margin = 12;

  // Steps that come late in the order are searched less deeply.
  int reduction = 61;
  int reduction_growth = 88;
  int principal_relief = 6;
  int history_relief = 180;

  // The rest trust the network's score of a quiet position. They win no match, and so are off.

  // One that looks this much better than needed is not searched.
  int standing_depth = 0;
  int standing_margin = 31;
  int standing_margin_a_ply = 18;

  // Nor is one that a much shallower search finds this much better. That stands in for the null move of chess,
  // which zugzwang rules out here.
  int probe_depth = 1000;
  int probe_margin = 15;
  int probe_margin_a_ply = 3;
  int probe_percent = 29;

  // In one that looks this much worse than needed, late steps are reduced further.
  int hopeless_margin = 66;
  int hopeless_reduction = 0;

  [[nodiscard]] bool stands() const { return standing_depth > 0; }
  [[nodiscard]] bool probes() const { return probe_depth <= kMaxDepth; }
  [[nodiscard]] bool reduces_hopeless() const { return hopeless_reduction > 0; }

  // "name=value,..." for all constants, and the way back for any of them. Throws an Error for a bad text.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] static SearchParameters parse(std::string_view text);

  bool operator==(const SearchParameters&) const = default;
};

struct SearchParameter {
  std::string_view name;
  int SearchParameters::*field;
  int min, max;
  int step;  // About the least change that makes a difference; 0 for a switch, which is not tuned.
  bool (SearchParameters::*is_in_use)() const = nullptr;  // Null if it always is.
};

[[nodiscard]] std::span<const SearchParameter> search_parameter_table();

}  // namespace damier
