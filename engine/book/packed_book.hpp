#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/legal_moves.hpp"
#include "engine/rules/score.hpp"
#include "engine/storage/sealed_file.hpp"

namespace damier {

inline constexpr FileFormat kBookFormat{"DAMIERBK", "book", 2, 256 << 20};

// The engine whose scores a book has. Another's are on another scale, and cannot be backed up together with them.
struct BookOrigin {
  std::string engine;          // As the flags that chose it.
  std::uint64_t checksum = 0;  // Of its network, its tables and its settings.
  std::uint64_t nodes = 0;     // Of a search in the last run. It is 0 if the origin is unknown, as in version 1.

  static auto stored(auto& it) { return std::tie(it.engine, it.checksum, it.nodes); }
  bool operator==(const BookOrigin&) const = default;
};

struct BookMove {
  Move move;
  Score score;  // For the mover: from the book if the next position is in it, or else from a search.

  bool operator==(const BookMove&) const = default;
};

// There must be a move.
[[nodiscard]] BookMove best_move(std::span<const BookMove> moves);
[[nodiscard]] Score best_score(std::span<const BookMove> moves);

// Scores this close to the best are taken for equal.
inline constexpr Score kEqualBookScores = 2;
// The moves that the engine may play, and one of them drawn by lot.
[[nodiscard]] std::vector<BookMove> best_moves(std::span<const BookMove> moves);
[[nodiscard]] std::optional<BookMove> choose_among(std::span<const BookMove> moves, Random random);

// A file holds its origin, and then positions in the first order, each followed by a 16-bit score for each of its
// moves in the second.
struct BookOrder {
  static auto key(const Position& it) { return std::tuple(it.own.bits(), it.other.bits(), it.kings.bits(), it.side); }
  bool operator()(const Position& one, const Position& other) const { return key(one) < key(other); }
};
[[nodiscard]] MoveList moves_in_file_order(const Position& position);

// A book to play from. It stays as its file has it, and is probed by binary search, so it opens quickly and takes
// little more memory than the file. Book is the form that can be changed.
class PackedBook {
 public:
  // Each fault is an Error with its cause, and with the path if there is one.
  [[nodiscard]] static PackedBook decode(std::string_view bytes);
  [[nodiscard]] static PackedBook load(const Path& path);
  // The book inside the engine.
  [[nodiscard]] static PackedBook built_in();

  [[nodiscard]] const BookOrigin& origin() const { return origin_; }
  [[nodiscard]] std::size_t size() const { return offsets_.size(); }
  // The position at that place in the file, and its moves.
  [[nodiscard]] Position position_at(std::size_t place) const { return position_from(offsets_[place]); }
  [[nodiscard]] std::vector<BookMove> moves_at(std::size_t place) const;

  // Empty for a position that is not in the book.
  [[nodiscard]] std::vector<BookMove> moves_in(const Position& position) const;
  // Whether so many of its positions can be reached from that one, which counts too.
  [[nodiscard]] bool has_subtree_of(std::size_t positions, const Position& root) const;

 private:
  explicit PackedBook(Unsealed file);

  [[nodiscard]] Position position_from(std::uint32_t offset) const;

  BookOrigin origin_;
  std::string contents_;
  std::vector<std::uint32_t> offsets_;  // Where each position begins.
};

}  // namespace damier
