#pragma once

#include <map>
#include <optional>
#include <span>
#include <tuple>
#include <vector>

#include "engine/rules/legal_moves.hpp"
#include "engine/rules/score.hpp"
#include "engine/storage/files.hpp"

namespace damier {

struct BookMove {
  Move move;
  Score score;  // For the mover: from the book if the next position is in it, or else from a search.

  bool operator==(const BookMove&) const = default;
};

// Opening positions, each with a score for every one of its moves.
class Book {
 public:
  // Scores this close to the best are taken for equal.
  static constexpr Score kEqualWithin = 2;

  [[nodiscard]] std::size_t size() const { return pages_.size(); }
  // Empty for a position that is not in the book.
  [[nodiscard]] std::span<const BookMove> moves_in(const Position& position) const;
  void set(const Position& position, std::vector<BookMove> moves) { pages_[key_of(position)] = std::move(moves); }

  // One of the best moves, drawn by lot.
  [[nodiscard]] std::optional<BookMove> choose(const Position& position, Random random) const;

  // To and from the bytes of a .book file. Each fault is an Error with its cause, and with the path if there is one.
  [[nodiscard]] std::string encode() const;
  [[nodiscard]] static Book decode(std::string_view bytes);
  [[nodiscard]] static Book load(const Path& path);
  // The book inside the engine.
  [[nodiscard]] static Book built_in();

  bool operator==(const Book&) const = default;

 private:
  using Key = std::tuple<std::uint32_t, std::uint32_t, std::uint32_t, Colour>;

  static Key key_of(const Position& position) {
    return {position.own.bits(), position.other.bits(), position.kings.bits(), position.side};
  }
  static Book from_contents(std::string_view contents);

  std::map<Key, std::vector<BookMove>> pages_;
};

}  // namespace damier
