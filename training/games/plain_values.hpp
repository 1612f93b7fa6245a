#pragma once

#include <vector>

#include "engine/storage/bytes.hpp"

namespace damier {

// A count, and then that many values as they lie in memory. They must have no padding and no pointers.
template <typename Plain>
void write_plain(ByteWriter& writer, std::span<const Plain> values) {
  static_assert(std::has_unique_object_representations_v<Plain>);
  writer.write<std::uint64_t>(values.size());
  writer.write_all<char>({reinterpret_cast<const char*>(values.data()), values.size_bytes()});
}

template <typename Plain>
[[nodiscard]] std::vector<Plain> read_plain(ByteReader& reader) {
  const auto count = reader.read<std::uint64_t>();
  if (count > reader.remaining() / sizeof(Plain)) throw Error("damaged: its contents end too soon");
  std::vector<Plain> values(count);
  reader.read_all<char>({reinterpret_cast<char*>(values.data()), values.size() * sizeof(Plain)});
  return values;
}

}  // namespace damier
