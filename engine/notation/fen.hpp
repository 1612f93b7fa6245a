#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/position.hpp"

namespace damier {

[[nodiscard]] constexpr std::string_view colour_name(Colour colour) {
  return colour == Colour::black ? "Black" : "White";
}

// The square that has this number, if there is one.
[[nodiscard]] std::optional<Square> square_named(std::string_view digits);
// From a1 to h8, light or dark.
[[nodiscard]] bool is_algebraic_square(std::string_view name);
// The square of a number, or of an algebraic name with Black at the bottom: a1 is 4.
[[nodiscard]] std::optional<Square> square_in_either_notation(std::string_view name);

// b and w for men, B and W for kings.
[[nodiscard]] char letter_on(const Position& position, Square square, char vacant);
// Those of all squares, from 1 to 32.
[[nodiscard]] std::string letters_of(const Position& position, char vacant);

// As PDN has it: "B:W21,K22:B1,2".
[[nodiscard]] std::string to_fen(const Position& position);

// Also reads it as people type it: in lower case, with spaces, quotes, ranges or a final dot, either colour first.
// A man on its crowning row is read as a king. Throws an Error that names the fault.
[[nodiscard]] Position parse_fen(std::string_view text);

// The positions that a FEN of PDN 3.0 can mean, of which there is at least one. "?" leaves the turn open, and programs
// differ on which side's corner is a1. The first has Black to move and Black at the bottom, if that can be.
// A FEN with no list of pieces, "W::", takes those of `board`. Throws an Error that names the fault.
[[nodiscard]] std::vector<Position> fen_readings(std::string_view text, const Position& board = {});

}  // namespace damier
