#include "engine/book/book.hpp"

#include <algorithm>

#include "engine/storage/bytes.hpp"

namespace damier {

std::vector<Position> Book::positions() const {
  std::vector<Position> all;
  all.reserve(size());
  for (const auto& page : pages_) all.push_back(page.first);
  return all;
}

std::span<const BookMove> Book::moves_in(const Position& position) const {
  const auto page = pages_.find(position);
  return page == pages_.end() ? std::span<const BookMove>() : page->second;
}

std::string Book::encode() const {
  ByteWriter writer;
  writer.write(origin);
  for (const auto& [position, moves] : pages_) {
    writer.write(position);
    for (const Move move : moves_in_file_order(position))
      writer.write(static_cast<std::int16_t>(std::ranges::find(moves, move, &BookMove::move)->score));
  }
  return seal(kBookFormat, writer.bytes());
}

Book Book::unpacked(const PackedBook& packed) {
  Book book;
  book.origin = packed.origin();
  for (std::size_t place = 0; place < packed.size(); ++place)
    book.set(packed.position_at(place), packed.moves_at(place));
  return book;
}

}  // namespace damier
