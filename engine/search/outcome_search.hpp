#pragma once

#include <functional>
#include <optional>

#include "engine/endgames/endgame_tables.hpp"
#include "engine/rules/legal_moves.hpp"
#include "engine/search/limits.hpp"

// Play by tables that have no distances. They keep the result, and the search has to make the progress.
namespace damier {

// The search's view of the positions for which EndgameTables::lacks_distances.
class OutcomeProbe {
 public:
  OutcomeProbe() = default;
  OutcomeProbe(const EndgameTables* tables, const Position& root);

  [[nodiscard]] bool applies_to(const Position& position) const {
    return tables_ != nullptr && tables_->lacks_distances(position);
  }
  // The side whose progress the scores measure, if any.
  [[nodiscard]] std::optional<Colour> winner() const { return winner_; }
  // Empty if the search has to go on. From a root outside these tables, to reach a known result is enough. From a won
  // or lost one inside them, lines that keep the result are searched to the horizon, and scored by their progress.
  [[nodiscard]] std::optional<Score> score(const Position& position, int ply, int depth) const;

 private:
  const EndgameTables* tables_ = nullptr;
  std::optional<Colour> winner_;  // If the root is inside.
};

// A search for that many lines among some moves, which probes these tables, or none for null.
using SearchAmong =
    std::function<SearchResult(const MoveList&, const Limits&, int lines, const Observer&, const EndgameTables*)>;

// Plays a position whose result the tables know, where they lack its distance or a table that it leads to. Only the
// moves that keep the result are searched. Empty if those are not known.
[[nodiscard]] std::optional<SearchResult> search_by_outcomes(const EndgameTables& tables, const Position& root,
                                                             const MoveList& candidates, const Limits& limits,
                                                             int lines, const Observer& observer,
                                                             const SearchAmong& search);

}  // namespace damier
