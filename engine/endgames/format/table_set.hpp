#pragma once

#include <atomic>
#include <limits>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "engine/endgames/format/page_cache.hpp"

namespace damier {

// Open tables behind one cache, for any number of threads. They hold facts about positions with Black to move and no
// capture to make. A table that cannot be read is left out from then on, and answers are empty where one is lacking.
class TableSet {
 public:
  static constexpr std::uint32_t kAnyPages = std::numeric_limits<std::uint32_t>::max() - 1;

  // `pages` is how many all its tables will have, and `faults` says why others were left out.
  TableSet(std::uint32_t pages, int cache_megabytes, std::vector<std::string> faults = {});

  // About the memory that a set of these files takes, beside the pages in its cache.
  [[nodiscard]] static int megabytes_to_index(std::span<const TableFile> files);

  // No other thread may use the set meanwhile. The file takes the place of an earlier state of the same table.
  void add(TableFile file);
  [[nodiscard]] bool has(const Slice& slice) const { return usable(slice) != nullptr; }

  [[nodiscard, gnu::always_inline]] std::optional<Outcome> outcome(const Position& quiet) {
    Table* const table = usable(Slice::of(quiet));
    if (table == nullptr) return std::nullopt;
    const Section& section = table->section_of(quiet);
    const std::uint32_t number = section.index.of(quiet);
    const std::optional<std::uint8_t> byte = read(*table, section, PageLayout::outcome_byte(number));
    return byte ? std::optional(outcome_in(*byte, number)) : std::nullopt;
  }
  // Only for a win that takes over one ply.
  [[nodiscard]] std::optional<int> distance(const Position& quiet);

  // Why tables were left out since the last call.
  [[nodiscard]] std::vector<std::string> take_faults();
  // Throws an Error that says why the table is lacking.
  [[noreturn]] void throw_fault(const Slice& slice);

 private:
  struct Section {
    SliceIndex index;
    std::uint32_t first_page = 0;  // In its file.
  };
  struct Table {
    Table(TableFile its_file, std::uint32_t its_first_page);

    [[nodiscard]] std::size_t place(int own_leader, int other_leader) const {
      const int place = own_leader * own_stride + other_leader * other_stride;
      return static_cast<std::size_t>(place);
    }
    [[nodiscard]] const Section& section_of(const Position& quiet) const {
      return sections[place(leader_of_black(quiet.own - quiet.kings), leader_of_white(quiet.other - quiet.kings))];
    }

    std::atomic<bool> usable = true;
    int other_stride, own_stride;  // 0 for a side by whose leader the slice is not divided.
    std::uint32_t first_page;      // In the cache, which numbers the pages of all tables in one row.
    std::vector<Section> sections;
    TableFile file;
  };

  [[nodiscard]] Table* usable(const Slice& slice) const {
    Table* const table = tables_[slice.id()].get();
    return table != nullptr && table->usable.load(std::memory_order_relaxed) ? table : nullptr;
  }
  [[gnu::always_inline]] std::optional<std::uint8_t> read(Table& table, const Section& section, std::uint32_t place) {
    const std::uint32_t page = section.first_page + place / kPageBytes, offset = place % kPageBytes;
    const std::optional<std::uint8_t> cached = cache_.find(table.first_page + page, offset);
    return cached ? cached : read_from_file(table, page, offset);
  }
  [[gnu::noinline]] std::optional<std::uint8_t> read_from_file(Table& table, std::uint32_t page, std::uint32_t offset);

  std::vector<std::unique_ptr<Table>> tables_;  // By the slice's id.
  std::uint32_t pages_ = 0;
  PageCache cache_;
  std::mutex faults_mutex_;
  std::vector<std::string> faults_;
};

}  // namespace damier
