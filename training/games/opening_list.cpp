#include "training/games/opening_list.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace damier {
namespace {

// An opening is each move's place among the legal ones, then one of these marks, and then the pieces of its first
// position unless that is the usual one.
enum StartMark : std::uint8_t { kUsualStart = MoveList::kCapacity, kBlackStarts, kWhiteStarts };

using PieceSets = std::array<std::uint32_t, 3>;
using PieceBytes = std::array<std::uint8_t, sizeof(PieceSets)>;

}  // namespace

void OpeningList::push_back(const Game& opening) {
  offsets_.push_back(static_cast<std::uint32_t>(bytes_.size()));
  for (std::size_t ply = 0; ply < opening.moves().size(); ++ply) {
    const MoveList moves = legal_moves(opening.positions()[ply]);
    bytes_.push_back(static_cast<std::uint8_t>(std::ranges::find(moves, opening.moves()[ply]) - moves.begin()));
  }
  const Position& start = opening.start();
  if (start == Position::start()) return bytes_.push_back(kUsualStart);
  bytes_.push_back(start.side == Colour::black ? kBlackStarts : kWhiteStarts);
  const auto pieces = std::bit_cast<PieceBytes>(PieceSets{start.own.bits(), start.other.bits(), start.kings.bits()});
  bytes_.insert(bytes_.end(), pieces.begin(), pieces.end());
}

Game OpeningList::operator[](std::size_t place) const {
  const auto first = bytes_.begin() + offsets_[place];
  const auto mark = std::find_if(first, bytes_.end(), [](std::uint8_t byte) { return byte >= kUsualStart; });
  Position start = Position::start();
  if (*mark != kUsualStart) {
    PieceBytes pieces{};
    std::copy_n(mark + 1, pieces.size(), pieces.begin());
    const auto [own, other, kings] = std::bit_cast<PieceSets>(pieces);
    start = {Squares(own), Squares(other), Squares(kings), *mark == kBlackStarts ? Colour::black : Colour::white};
  }
  Game game(start);
  for (auto move = first; move != mark; ++move) game.play(legal_moves(game.position())[*move]);
  return game;
}

}  // namespace damier
