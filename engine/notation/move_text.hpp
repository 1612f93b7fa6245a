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

// The legal moves that the squares can mean: the one with just that path, or else those with these ends that land
// on the other squares in turn. Paths with the same effect count once, so more than one is a true ambiguity.
[[nodiscard]] std::vector<Move> moves_matching(const Position& position, std::span<const Square> path);

// Takes either separator. Throws an Error that says why the move is malformed, illegal or ambiguous.
[[nodiscard]] Move parse_move(const Position& position, std::string_view text);

// Whether the squares are the start of a legal jump that goes on.
[[nodiscard]] bool is_unfinished_jump(const Position& position, std::span<const Square> squares);

// Why no legal move matches: "a capture is compulsory".
[[nodiscard]] std::string why_illegal(const Position& position, std::span<const Square> path);

}  // namespace damier
