#pragma once

#include <span>

#include "engine/book/book.hpp"
#include "engine/endgames/format/slice.hpp"
#include "engine/support/random.hpp"
#include "protocol/cli/program.hpp"

// The commands of damier-train that make what the engine uses besides its network.
namespace damier {

int endgames_command(Arguments arguments);
int label_command(Arguments arguments);
int book_command(Arguments arguments);
int tune_command(Arguments arguments);

// Any of the slice's positions with either side to move, all equally likely.
[[nodiscard]] Position random_ending(const Slice& slice, Random& random);
// Likewise among all with that many pieces, from 2 to kMaxTablePieces, and some on each side.
[[nodiscard]] Position random_ending(int pieces, Random& random);

// Brings every score into line with the positions that follow it in the book.
void back_up_scores(Book& book, std::span<const Position> roots);
// Lincke's drop-out expansion: a book grows where a line is short and its moves are good, so that poor moves drop out
// early and the best are followed furthest. It stops at kings, and so has no cycles.
// For each root, this finds the position outside the book that is cheapest to reach: a line costs one for each ply, and
// one for each `score_per_ply` that its moves fall short of the best. No position is named twice.
[[nodiscard]] std::vector<Position> next_positions(const Book& book, std::span<const Position> roots,
                                                   double score_per_ply);

}  // namespace damier
