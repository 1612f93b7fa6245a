#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/notation/pdn/reader.hpp"
#include "protocol/web/views.hpp"

namespace damier::web {

inline constexpr std::size_t kMaxCollectionBytes = 64 << 20;

// The games of one PDN file, which are read a few at a time so that the page stays awake.
class Collection {
 public:
  // Throws an Error that names the file, if it cannot be read.
  explicit Collection(const Path& file);

  // The headings of the next games, and fewer at the end. That of a problem, which is a set-up position with a move to
  // make, also has its FEN. With the last come a note about text outside any game, and the faults of single games, each
  // of which is kept as far as it could be read. Throws an Error if the file is not PDN, or has no game.
  [[nodiscard]] Json read(std::size_t count);

  // The indices of the games whose main line passes through the position.
  [[nodiscard]] std::vector<std::size_t> reaching(const Position& position) const;
  // The moves that those games play there, the commonest first, with their results. A game counts once for a move.
  [[nodiscard]] Json moves_played(const Position& position) const;
  // A game, at that position if it has it, and else at its start.
  [[nodiscard]] Json cursor(std::size_t index, const std::optional<Position>& position) const;

 private:
  struct StoredGame {
    std::string pdn;
    std::optional<Result> result;
    std::vector<std::uint64_t> hashes;  // Of the first position, and of that after each ply.
  };

  std::string name_, note_;
  std::optional<pdn::Reader> reader_;
  std::vector<StoredGame> games_;
  std::vector<std::string> faults_;
};

}  // namespace damier::web
