#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/endgames/format/page.hpp"
#include "engine/storage/files.hpp"

namespace damier {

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
