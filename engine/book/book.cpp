#include "engine/book/book.hpp"

#include <algorithm>

#include "engine/storage/bytes.hpp"
#include "engine/storage/sealed_file.hpp"

namespace damier {
namespace embedded {
std::string_view built_in_book_file();
}
namespace {

constexpr FileFormat kBookFormat{"DAMIERBK", "book", 1, 256 << 20};

// A file holds only scores, for the legal moves in this order.
MoveList moves_in_file_order(const Position& position) {
  MoveList moves = legal_moves(position);
  std::ranges::sort(moves, {}, &Move::path);
  return moves;
}

Position read_position(ByteReader& reader) {
  const auto position = reader.read<Position>();
  const bool too_many = std::max(position.own.count(), position.other.count()) > kMaxPiecesASide;
  if (too_many || position.side > Colour::white || (position.own & position.other).any() ||
      (position.kings - position.occupied()).any())
    throw Error("damaged: it has an impossible position");
  return position;
}

}  // namespace

std::span<const BookMove> Book::moves_in(const Position& position) const {
  const auto page = pages_.find(key_of(position));
  return page == pages_.end() ? std::span<const BookMove>() : page->second;
}

std::optional<BookMove> Book::choose(const Position& position, Random random) const {
  const std::span<const BookMove> moves = moves_in(position);
  if (moves.empty()) return std::nullopt;
  const Score best = std::ranges::max(moves, {}, &BookMove::score).score;
  std::vector<BookMove> equals;
  for (const BookMove& move : moves)
    if (move.score >= best - kEqualWithin) equals.push_back(move);
  return random.pick(equals);
}

std::string Book::encode() const {
  ByteWriter writer;
  for (const auto& [key, moves] : pages_) {
    const auto [own, other, kings, side] = key;
    const Position position{Squares(own), Squares(other), Squares(kings), side};
    writer.write(position);
    for (const Move move : moves_in_file_order(position))
      writer.write(static_cast<std::int16_t>(std::ranges::find(moves, move, &BookMove::move)->score));
  }
  return seal(kBookFormat, writer.bytes());
}

Book Book::from_contents(std::string_view contents) {
  Book book;
  for (ByteReader reader(contents); reader.remaining() > 0;) {
    const Position position = read_position(reader);
    std::vector<BookMove> moves;
    for (const Move move : moves_in_file_order(position)) moves.push_back({move, reader.read<std::int16_t>()});
    book.set(position, std::move(moves));
  }
  return book;
}

Book Book::decode(std::string_view bytes) { return from_contents(unseal(kBookFormat, bytes).contents); }

Book Book::load(const Path& path) {
  const Unsealed file = read_sealed(kBookFormat, path);
  return naming_file(path, [&] { return from_contents(file.contents); });
}

Book Book::built_in() { return decode(embedded::built_in_book_file()); }

}  // namespace damier
