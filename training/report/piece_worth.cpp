#include "training/report/piece_worth.hpp"

#include "engine/rules/legal_moves.hpp"

namespace damier::report {
namespace {

constexpr std::size_t kProbes = 200;

// The first position of a random game that will do, once the mover is down to that many pieces.
std::optional<Position> probe_with(int pieces, Random& random) {
  constexpr int kMaxPlies = 200;
  Position position = Position::start();
  for (int ply = 0; ply < kMaxPlies && can_move(position); ++ply) {
    const bool is_level = std::abs(position.own.count() - position.other.count()) <= 1;
    if (position.own.count() == pieces && is_level && !must_capture(position)) return position.seen_by_mover();
    const MoveList moves = legal_moves(position);
    position = position.after(random.pick(moves));
  }
  return std::nullopt;
}

}  // namespace

std::vector<Position> probe_positions() {
  constexpr int kFewestPieces = 4, kStages = kMaxPiecesASide - kFewestPieces;
  Random random(1);
  std::vector<Position> positions;
  while (positions.size() < kProbes) {
    const int pieces = kFewestPieces + static_cast<int>(positions.size() % kStages);
    if (const auto position = probe_with(pieces, random)) positions.push_back(*position);
  }
  return positions;
}

SquareValues piece_worth(Piece piece, std::span<const Position> positions,
                         const std::function<double(const Position&)>& lead) {
  std::array<double, kSquareCount> rises{}, trials{};
  for (const Position& position : positions) {
    const double without = lead(position);
    for (const Square square : position.vacant() - (piece == Piece::man ? crowning_row(position.side) : Squares())) {
      Position given = position;
      given.own |= Squares(square);
      if (piece == Piece::king) given.kings |= Squares(square);
      rises[index(square)] += lead(given) - without;
      ++trials[index(square)];
    }
  }
  SquareValues worth;
  for (int square = 0; square < kSquareCount; ++square)
    if (trials[square] > 0) worth[square] = rises[square] / trials[square];
  return worth;
}

}  // namespace damier::report
