#pragma once

#include <span>

#include "engine/book/book.hpp"

// Lincke's drop-out expansion: a book grows where a line is short and its moves are good, so that poor moves drop out
// early and the best are followed furthest. It stops at kings, and so has no cycles.
namespace damier {

// Brings every score into line with the positions that follow it in the book.
void back_up_scores(Book& book, std::span<const Position> roots);

// For each root, the position outside the book that is cheapest to reach: a line costs one for each ply, and one for
// each `score_a_ply` that its moves fall short of the best. No position is named twice.
[[nodiscard]] std::vector<Position> next_positions(const Book& book, std::span<const Position> roots,
                                                   double score_a_ply);

}  // namespace damier
