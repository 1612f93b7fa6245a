#pragma once

#include <optional>
#include <span>
#include <vector>

#include "engine/notation/pdn/token.hpp"
#include "engine/rules/position.hpp"

namespace damier::pdn {

using Tokens = std::span<const Token>;

// The place of the bracket that closes the line that the tokens are in, or their number.
[[nodiscard]] std::size_t end_of_line(Tokens tokens);

// Finds the moves that one game's tokens mean. Where a token can mean several things, the `rest` after it may tell.
class MoveFinder {
 public:
  // The squares of the move. Some programs write each hop of a jump as a move, "10x17 17x26": those leave `rest`.
  [[nodiscard]] std::vector<Square> take_path(const Position& position, const Token& move, Tokens& rest);

  // Of the captures that a short form may mean, those after which the line stays legal longest.
  [[nodiscard]] std::vector<Move> best_followed(const Position& position, std::span<const Move> moves,
                                                Tokens rest) const;
  // Of the positions that a FEN may mean, the first from which it does.
  [[nodiscard]] Position best_followed(std::span<const Position> readings, Tokens rest) const;

 private:
  [[nodiscard]] std::size_t legal_plies_from(const Position& start, Tokens rest) const;

  std::optional<bool> white_at_bottom_;
};

}  // namespace damier::pdn
