#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/position.hpp"

namespace damier {

// "11-15", or a capture with every landing square: "10x17x26".
[[nodiscard]] std::string to_text(Move move);
// The moves with a space between them.
[[nodiscard]] std::string to_text(std::span<const Move> moves);

// The squares named in a move's text, with either separator. Throws an Error if it is not of that form.
[[nodiscard]] std::vector<Square> parse_path(std::string_view text);

// The legal moves that the squares can mean: the one with just that path, or else those with these ends that land
// on the other squares in turn. Paths with the same effect count once, so more than one is a true ambiguity.
[[nodiscard]] std::vector<Move> moves_matching(const Position& position, std::span<const Square> path);

// These throw an Error that says why the move is illegal or ambiguous.
[[nodiscard]] Move move_along(const Position& position, std::span<const Square> path);
[[nodiscard]] Move parse_move(const Position& position, std::string_view text);

// Why no legal move matches: "a capture is compulsory".
[[nodiscard]] std::string why_illegal(const Position& position, std::span<const Square> path);

}  // namespace damier
