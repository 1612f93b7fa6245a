#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/endgames/format/slice.hpp"
#include "engine/endgames/format/table_value.hpp"

// A table is a row of pages, each compressed by itself: first those of outcomes, two bits for each number of the
// slice's index, then those of distances, a byte each. A distance is kept only for a win that takes over one ply,
// since all others follow from a look at the moves. What is not kept repeats its neighbour.
namespace damier {

inline constexpr std::uint32_t kPageBytes = 4096;
inline constexpr std::uint32_t kOutcomesInAByte = 4;
using Page = std::array<std::uint8_t, kPageBytes>;

struct PageLayout {
  std::uint32_t outcome_pages, distance_pages;

  constexpr explicit PageLayout(const SliceIndex& index)
      : outcome_pages((index.size() - 1) / (kPageBytes * kOutcomesInAByte) + 1),
        distance_pages((index.size() - 1) / kPageBytes + 1) {}

  [[nodiscard]] constexpr std::uint32_t pages() const { return outcome_pages + distance_pages; }

  // Where a number's facts are, in bytes from the start of the first page.
  [[nodiscard]] static constexpr std::uint32_t outcome_byte(std::uint32_t number) { return number / kOutcomesInAByte; }
  [[nodiscard]] constexpr std::uint32_t distance_byte(std::uint32_t number) const {
    return outcome_pages * kPageBytes + number;
  }
};

[[nodiscard]] constexpr std::uint8_t outcome_bits(Outcome outcome, std::uint32_t number) {
  return static_cast<std::uint8_t>((sign(outcome) + 1) << number % kOutcomesInAByte * 2);
}
[[nodiscard]] constexpr Outcome outcome_in(std::uint8_t byte, std::uint32_t number) {
  return static_cast<Outcome>((byte >> number % kOutcomesInAByte * 2 & 3) - 1);
}

[[nodiscard]] bool is_uniform(const Page& page);

// One byte if the page holds no other, or else a raw deflate stream.
[[nodiscard]] std::string compress_page(const Page& page);
// Throws an Error unless the bytes give exactly a page.
[[nodiscard]] Page expand_page(std::string_view bytes);

}  // namespace damier
