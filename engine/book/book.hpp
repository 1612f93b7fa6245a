#pragma once

#include <map>
#include <span>
#include <vector>

#include "engine/book/packed_book.hpp"

namespace damier {

// Opening positions, each with a score for every one of its moves, in the form in which a book is built.
class Book {
 public:
  BookOrigin origin;

  [[nodiscard]] std::size_t size() const { return pages_.size(); }
  // In the order of the file.
  [[nodiscard]] std::vector<Position> positions() const;
  // Empty for a position that is not in the book.
  [[nodiscard]] std::span<const BookMove> moves_in(const Position& position) const;
  void set(const Position& position, std::vector<BookMove> moves) { pages_[position] = std::move(moves); }
  // Takes the positions that this one does not have.
  void merge(Book other) { pages_.merge(other.pages_); }

  // To and from the bytes of a .book file. Each fault is an Error with its cause, and with the path if there is one.
  [[nodiscard]] std::string encode() const;
  [[nodiscard]] static Book decode(std::string_view bytes) { return unpacked(PackedBook::decode(bytes)); }
  [[nodiscard]] static Book load(const Path& path) { return unpacked(PackedBook::load(path)); }

  bool operator==(const Book&) const = default;

 private:
  static Book unpacked(const PackedBook& packed);

  std::map<Position, std::vector<BookMove>, BookOrder> pages_;
};

}  // namespace damier
