#include "training/tools/drop_out.hpp"

#include <algorithm>
#include <limits>
#include <unordered_map>
#include <unordered_set>

namespace damier {
namespace {

constexpr double kOutOfReach = std::numeric_limits<double>::infinity();

Score best_of(std::span<const BookMove> moves) { return std::ranges::max(moves, {}, &BookMove::score).score; }

void back_up(Book& book, const Position& position, std::unordered_set<std::uint64_t>& done) {
  const std::span<const BookMove> known = book.moves_in(position);
  if (known.empty() || !done.insert(position.hash()).second) return;
  std::vector<BookMove> moves(known.begin(), known.end());
  for (BookMove& move : moves) {
    const Position next = position.after(move.move);
    back_up(book, next, done);
    if (!book.moves_in(next).empty()) move.score = -best_of(book.moves_in(next));
  }
  book.set(position, std::move(moves));
}

struct Exit {
  Position position;
  double cost;
};

struct ExitFinder {
  const Book& book;
  double score_a_ply;
  std::unordered_map<std::uint64_t, Exit> found;

  Exit cheapest_from(const Position& position) {
    if (position.kings.any() || !can_move(position)) return {position, kOutOfReach};
    const std::span<const BookMove> moves = book.moves_in(position);
    if (moves.empty()) return {position, 0};
    if (const auto known = found.find(position.hash()); known != found.end()) return known->second;
    Exit cheapest{position, kOutOfReach};
    const Score best = best_of(moves);
    for (const BookMove& move : moves) {
      Exit exit = cheapest_from(position.after(move.move));
      exit.cost += (moves.size() > 1 ? 1 : 0) + (best - move.score) / score_a_ply;
      if (exit.cost < cheapest.cost) cheapest = exit;
    }
    return found[position.hash()] = cheapest;
  }
};

}  // namespace

void back_up_scores(Book& book, std::span<const Position> roots) {
  std::unordered_set<std::uint64_t> done;
  for (const Position& root : roots) back_up(book, root, done);
}

std::vector<Position> next_positions(const Book& book, std::span<const Position> roots, double score_a_ply) {
  ExitFinder finder{book, score_a_ply, {}};
  std::vector<Position> positions;
  for (const Position& root : roots) {
    const Exit exit = finder.cheapest_from(root);
    if (exit.cost < kOutOfReach && std::ranges::count(positions, exit.position) == 0)
      positions.push_back(exit.position);
  }
  return positions;
}

}  // namespace damier
