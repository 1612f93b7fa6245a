#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <tuple>

//      .  1  .  2  .  3  .  4      row 0: Black's back row
//      5  .  6  .  7  .  8  .
//      .  9  . 10  . 11  . 12      Black's men move down,
//     13  . 14  . 15  . 16  .
//      . 17  . 18  . 19  . 20
//     21  . 22  . 23  . 24  .      White's move up.
//      . 25  . 26  . 27  . 28
//     29  . 30  . 31  . 32  .      row 7: White's back row
namespace damier {

enum class Colour : std::uint8_t { black, white };

[[nodiscard]] constexpr Colour opponent(Colour colour) {
  return colour == Colour::black ? Colour::white : Colour::black;
}
[[nodiscard]] constexpr int index(Colour colour) { return static_cast<int>(colour); }

// One of the 32 dark squares. Its index is one less than its number.
enum class Square : std::uint8_t {};
inline constexpr int kSquareCount = 32;

[[nodiscard]] constexpr Square square_at(int index) { return static_cast<Square>(index); }
[[nodiscard]] constexpr Square square_numbered(int number) { return square_at(number - 1); }
[[nodiscard]] constexpr int index(Square square) { return static_cast<int>(square); }
[[nodiscard]] constexpr int number(Square square) { return index(square) + 1; }
[[nodiscard]] constexpr int row(Square square) { return index(square) / 4; }
[[nodiscard]] constexpr int column(Square square) { return 2 * (index(square) % 4) + 1 - row(square) % 2; }
// The same square as the other player counts it.
[[nodiscard]] constexpr Square rotated(Square square) { return square_at(kSquareCount - 1 - index(square)); }

enum class Direction : std::uint8_t { down_left, down_right, up_left, up_right };
inline constexpr std::array kDirections{Direction::down_left, Direction::down_right, Direction::up_left,
                                        Direction::up_right};

[[nodiscard]] constexpr int index(Direction direction) { return static_cast<int>(direction); }
[[nodiscard]] constexpr Direction opposite(Direction direction) { return static_cast<Direction>(3 - index(direction)); }
[[nodiscard]] constexpr bool is_forward(Direction direction, Colour colour) {
  return index(direction) / 2 == index(colour);
}

// The next square that way, which must be on the board.
[[nodiscard]] constexpr Square neighbour(Square square, Direction direction) {
  const int from_odd_row = (index(direction) < 2 ? 3 : -5) + index(direction) % 2;
  return square_at(index(square) + from_odd_row + 1 - row(square) % 2);
}

// A set of squares, a bit for each.
class Squares {
 public:
  constexpr Squares() = default;
  constexpr explicit Squares(std::uint32_t bits) : bits_(bits) {}
  constexpr explicit Squares(Square square) : bits_(1U << index(square)) {}

  [[nodiscard]] constexpr std::uint32_t bits() const { return bits_; }
  [[nodiscard]] constexpr bool any() const { return bits_ != 0; }
  [[nodiscard]] constexpr bool none() const { return bits_ == 0; }
  [[nodiscard]] constexpr bool several() const { return (bits_ & (bits_ - 1)) != 0; }
  [[nodiscard]] constexpr bool has(Square square) const { return (bits_ >> index(square) & 1) != 0; }
  [[nodiscard]] constexpr Square first() const { return square_at(std::countr_zero(bits_)); }

  // Spelt out because on baseline x86-64 std::popcount is a call into a library.
  [[nodiscard]] constexpr int count() const {
    const std::uint32_t pairs = bits_ - (bits_ >> 1 & 0x55555555);
    const std::uint32_t rows = (pairs & 0x33333333) + (pairs >> 2 & 0x33333333);
    return static_cast<int>(((rows + (rows >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24);
  }

  // Each square's neighbour that way; those at the edge drop out.
  [[nodiscard, gnu::always_inline]] constexpr Squares shifted(Direction direction) const {
    switch (direction) {
      case Direction::down_left: return Squares((bits_ & kEvenRows) << 4 | (bits_ & kOddRowsButLeftEdge) << 3);
      case Direction::down_right: return Squares((bits_ & kEvenRowsButRightEdge) << 5 | (bits_ & kOddRows) << 4);
      case Direction::up_left: return Squares((bits_ & kEvenRows) >> 4 | (bits_ & kOddRowsButLeftEdge) >> 5);
      default: return Squares((bits_ & kEvenRowsButRightEdge) >> 3 | (bits_ & kOddRows) >> 4);
    }
  }

  // The same neighbours, sorted so that they take fewer shifts: in the next row one is four squares on, and the other
  // three or five. Along a diagonal the two kinds take turns.
  [[nodiscard]] constexpr Squares down_by_four() const { return Squares(bits_ << 4); }
  [[nodiscard]] constexpr Squares up_by_four() const { return Squares(bits_ >> 4); }
  [[nodiscard]] constexpr Squares down_by_odd() const {
    return Squares((bits_ & kEvenRowsButRightEdge) << 5 | (bits_ & kOddRowsButLeftEdge) << 3);
  }
  [[nodiscard]] constexpr Squares up_by_odd() const {
    return Squares((bits_ & kEvenRowsButRightEdge) >> 3 | (bits_ & kOddRowsButLeftEdge) >> 5);
  }

  // In all four directions.
  [[nodiscard]] constexpr Squares neighbours() const {
    Squares all;
    for (const Direction direction : kDirections) all.bits_ |= shifted(direction).bits_;
    return all;
  }

  [[nodiscard]] constexpr Squares rotated() const {
    std::uint32_t bits = __builtin_bswap32(bits_);
    bits = (bits >> 4 & 0x0f0f0f0f) | (bits & 0x0f0f0f0f) << 4;
    bits = (bits >> 2 & 0x33333333) | (bits & 0x33333333) << 2;
    return Squares((bits >> 1 & 0x55555555) | (bits & 0x55555555) << 1);
  }

  static auto stored(auto& it) { return std::tie(it.bits_); }
  constexpr bool operator==(const Squares&) const = default;
  constexpr Squares operator~() const { return Squares(~bits_); }
  constexpr Squares operator&(Squares other) const { return Squares(bits_ & other.bits_); }
  constexpr Squares operator|(Squares other) const { return Squares(bits_ | other.bits_); }
  constexpr Squares operator^(Squares other) const { return Squares(bits_ ^ other.bits_); }
  constexpr Squares operator-(Squares other) const { return Squares(bits_ & ~other.bits_); }
  constexpr Squares& operator&=(Squares other) { return *this = *this & other; }
  constexpr Squares& operator|=(Squares other) { return *this = *this | other; }
  constexpr Squares& operator-=(Squares other) { return *this = *this - other; }

  struct Iterator {
    std::uint32_t rest;
    constexpr Square operator*() const { return Squares(rest).first(); }
    constexpr void operator++() { rest &= rest - 1; }
    constexpr bool operator==(const Iterator&) const = default;
  };
  [[nodiscard]] constexpr Iterator begin() const { return {bits_}; }
  [[nodiscard]] static constexpr Iterator end() { return {0}; }

 private:
  static constexpr std::uint32_t kEvenRows = 0x0f0f0f0f, kOddRows = 0xf0f0f0f0;
  static constexpr std::uint32_t kEvenRowsButRightEdge = 0x07070707, kOddRowsButLeftEdge = 0xe0e0e0e0;

  std::uint32_t bits_ = 0;
};

inline constexpr Squares kAllSquares = ~Squares();

// own.count() - other.count(), as one count of 64 bits.
[[nodiscard]] constexpr int surplus(Squares own, Squares other) {
  std::uint64_t bits = std::uint64_t{own.bits()} << 32 | (~other).bits();
  bits -= bits >> 1 & 0x5555555555555555;
  bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
  return static_cast<int>(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56) - kSquareCount;
}

[[nodiscard]] constexpr Squares crowning_row(Colour colour) {
  return Squares(colour == Colour::black ? 0xf0000000 : 0x0000000f);
}

// The steps that these men need in all to be crowned.
[[nodiscard]] constexpr int steps_to_crown(Squares men, Colour colour) {
  int steps = 0;
  for (const Square man : men) steps += colour == Colour::white ? row(man) : row(rotated(man));
  return steps;
}

}  // namespace damier
