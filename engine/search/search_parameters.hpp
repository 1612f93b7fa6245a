#pragma once

#include <span>
#include <string>
#include <string_view>

namespace damier {

// The parameters of the full search. Margins are scores; reductions count hundredths of a ply.
// Zugzwang rules out a null move. These win no SPRT here: singular extensions, enhanced transposition cut-offs, killer
// moves, counter-move and correction history, futility and late move pruning, razoring, ProbCut, contempt, and a
// policy of n-tuples for the order of moves and their reductions, which knows no more than the history does.
struct SearchParameters {
  int aspiration_window = 5;
  int history_bonus = 454;   // For each ply of depth, to a move that causes a cut-off.
  int forced_extension = 1;  // In a PV node, a capture that is the only move costs no depth.

  // A transposition table entry that is up to this many plies too shallow still gives a cut-off, if its score clears
  // the window by the margin for each missing ply.
  int tt_margin_depth = 4;
  int tt_margin = 12;

  int iir_depth = 4;  // Internal iterative reduction (IIR) applies from this depth up.

  // Late move reductions (LMR): base + scale * ln(depth) * ln(move number), less in a PV node and for a good history.
  int lmr_base = 61;
  int lmr_scale = 88;
  int lmr_pv = 6;
  int lmr_history = 180;
  int lmr_eval = 3;     // And this much more for each point by which the position's own score is below alpha.
  int lmr_ending = 10;  // With no more pieces than this a third as much, as so many endings are won by a sacrifice.

  // Lazy evaluation. The network is not asked where the count of the pieces is this far below alpha.
  int lazy_margin = 140;
  // Nor are its n-tuples where the layers miss the window by more than this. They are prefetched and so cost about 1%
  // of the time, which is less than a margin of 20 or 60 loses.
  int tuple_margin = 30000;

  // Reverse futility pruning (RFP), up to a depth, where the count of the pieces is margin + scale * depth above beta.
  // A margin of less than a man would hide the sacrifices that save a draw.
  int rfp_depth = 4;
  int rfp_margin = 100;
  int rfp_scale = 20;

  int shot_share = 6;  // The search for shots may add this many nodes to each hundred.

  // "name=value,..." for all parameters, and the way back for any of them. Throws an Error for a bad text.
  [[nodiscard]] std::string text() const;
  [[nodiscard]] static SearchParameters parse(std::string_view text);

  bool operator==(const SearchParameters&) const = default;
};

struct SearchParameter {
  std::string_view name;
  int SearchParameters::*field;
  int min, max;
  int step;  // About the least change that makes a difference; 0 for a switch, which is not tuned.
};

[[nodiscard]] std::span<const SearchParameter> search_parameter_table();

}  // namespace damier
