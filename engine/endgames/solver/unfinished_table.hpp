#pragma once

#include <optional>
#include <span>
#include <string>

#include "engine/endgames/solver/solver.hpp"

namespace damier {

// A divided table while it is being made, in two files beside its own. NAME.sections grows, and NAME.head is replaced
// once the growth is on the disk, so a build may be killed at any moment. One program writes them, and any may read.
class UnfinishedTable {
 public:
  UnfinishedTable(const Slice& slice, const Path& folder);

  [[nodiscard]] TableFile open() const;
  // How many an earlier build has solved in this layout, by its head alone.
  [[nodiscard]] std::uint64_t positions_solved(TableLayout layout) const;

  // Keeps what an earlier build has solved in this layout, if all of it is sound, and else begins anew. Returns
  // what was damaged, if anything.
  std::optional<std::string> begin(TableLayout layout) const;
  // The subslices are the next ones, in any order. With the last of them the table gets its own file.
  void extend(std::span<const SolvedSubslice> solved) const;
  void remove() const;

 private:
  Slice slice_;
  Path table_, head_, sections_;
};

}  // namespace damier
