#include "engine/book/packed_book.hpp"

#include <algorithm>
#include <unordered_set>

#include "engine/storage/bytes.hpp"

namespace damier {
namespace embedded {
std::string_view built_in_book_file();
}
namespace {

Position read_position(ByteReader& reader) {
  const auto position = reader.read<Position>();
  const bool too_many = std::max(position.own.count(), position.other.count()) > kMaxPiecesASide;
  if (too_many || position.side > Colour::white || (position.own & position.other).any() ||
      (position.kings - position.occupied()).any())
    throw Error("damaged: it has an impossible position");
  return position;
}

}  // namespace

BookMove best_move(std::span<const BookMove> moves) { return std::ranges::max(moves, {}, &BookMove::score); }

Score best_score(std::span<const BookMove> moves) { return best_move(moves).score; }

std::vector<BookMove> best_moves(std::span<const BookMove> moves) {
  std::vector<BookMove> equals;
  for (const BookMove& move : moves)
    if (move.score >= best_score(moves) - kEqualBookScores) equals.push_back(move);
  return equals;
}

std::optional<BookMove> choose_among(std::span<const BookMove> moves, Random random) {
  if (moves.empty()) return std::nullopt;
  return random.pick(best_moves(moves));
}

MoveList moves_in_file_order(const Position& position) {
  MoveList moves = legal_moves(position);
  // A step's path is its two ends, which are much cheaper to compare.
  if (must_capture(position))
    std::ranges::sort(moves, {}, &Move::path);
  else
    std::ranges::sort(moves, {}, [](Move step) { return std::pair(step.from(), step.to()); });
  return moves;
}

PackedBook::PackedBook(Unsealed file) : contents_(std::move(file.contents)) {
  ByteReader reader(contents_);
  if (file.version >= 2) reader.read(origin_);
  for (std::optional<Position> last; reader.remaining() > 0;) {
    offsets_.push_back(static_cast<std::uint32_t>(contents_.size() - reader.remaining()));
    const Position position = read_position(reader);
    if (last && !BookOrder()(*last, position)) throw Error("damaged: its positions are out of order");
    last = position;
    reader.take(legal_moves(position).size() * sizeof(std::int16_t));
  }
}

PackedBook PackedBook::decode(std::string_view bytes) { return PackedBook(unseal(kBookFormat, bytes)); }

PackedBook PackedBook::load(const Path& path) {
  Unsealed file = read_sealed(kBookFormat, path);
  return naming_file(path, [&] { return PackedBook(std::move(file)); });
}

PackedBook PackedBook::built_in() { return decode(embedded::built_in_book_file()); }

Position PackedBook::position_from(std::uint32_t offset) const {
  return ByteReader(std::string_view(contents_).substr(offset)).read<Position>();
}

std::vector<BookMove> PackedBook::moves_at(std::size_t place) const {
  ByteReader reader(std::string_view(contents_).substr(offsets_[place]));
  std::vector<BookMove> moves;
  for (const Move move : moves_in_file_order(reader.read<Position>()))
    moves.push_back({move, reader.read<std::int16_t>()});
  return moves;
}

std::vector<BookMove> PackedBook::moves_in(const Position& position) const {
  const auto found = std::ranges::lower_bound(offsets_, position, BookOrder(),
                                              [this](std::uint32_t offset) { return position_from(offset); });
  if (found == offsets_.end() || position_from(*found) != position) return {};
  return moves_at(static_cast<std::size_t>(found - offsets_.begin()));
}

bool PackedBook::has_subtree_of(std::size_t positions, const Position& root) const {
  if (positions > size()) return false;
  std::unordered_set<std::uint64_t> found;
  for (std::vector waiting{root}; found.size() < positions && !waiting.empty();) {
    const Position position = waiting.back();
    waiting.pop_back();
    const std::vector<BookMove> moves = moves_in(position);
    if (moves.empty() || !found.insert(position.hash()).second) continue;
    for (const BookMove& move : moves) waiting.push_back(position.after(move.move));
  }
  return found.size() >= positions;
}

}  // namespace damier
