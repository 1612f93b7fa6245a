#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/endgames/format/slice.hpp"
#include "engine/endgames/format/table_value.hpp"
#include "engine/storage/files.hpp"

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

struct OutcomeCounts {
  std::uint64_t wins = 0, draws = 0, losses = 0;
  int max_distance = 0;

  [[nodiscard]] std::uint64_t positions() const { return wins + draws + losses; }
  OutcomeCounts& operator+=(const OutcomeCounts& more);
};

// "2k1m-0k2m.endgame"
[[nodiscard]] std::string table_file_name(const Slice& slice);

// A table's file: a sealed head with the slice and its counts, a directory with each compressed page's length and
// checksum, and the pages.
[[nodiscard]] std::string table_file_bytes(const Slice& slice, const OutcomeCounts& counts,
                                           std::span<const std::string> pages);

// Reads single pages, for any number of threads. Whatever is wrong, the Error names the file and the cause.
class TableFile {
 public:
  // These check the head, the directory and the length. The bytes must outlive the table.
  [[nodiscard]] static TableFile on_disk(const Slice& slice, const Path& folder);
  [[nodiscard]] static TableFile in_memory(const Slice& slice, std::string_view bytes);

  [[nodiscard]] const Slice& slice() const { return slice_; }
  [[nodiscard]] const OutcomeCounts& counts() const { return counts_; }
  [[nodiscard]] std::size_t size() const { return starts_.back(); }

  [[nodiscard]] Page page(std::uint32_t number) const;
  void check_every_page() const;

 private:
  // Gives the bytes from an offset: fewer than asked for at the end.
  using Reader = std::function<std::string(std::size_t offset, std::size_t count)>;

  TableFile(const Slice& slice, Path name, Reader read);
  void read_head_and_directory();
  [[nodiscard]] std::string checked_pages(std::uint32_t first, std::uint32_t last) const;

  Slice slice_;
  Path name_;
  Reader read_;
  OutcomeCounts counts_;
  std::vector<std::uint32_t> starts_;  // Of each page, and of the file's end.
  std::vector<std::uint32_t> checksums_;
};

}  // namespace damier
