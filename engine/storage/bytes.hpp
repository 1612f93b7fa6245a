#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "engine/support/error.hpp"

namespace damier {

static_assert(std::endian::native == std::endian::little, "files hold numbers in little-endian order");

template <typename T>
concept Number = std::is_arithmetic_v<T>;

class ByteWriter {
 public:
  template <Number T>
  void write(T number) {
    write_all<T>({&number, 1});
  }

  template <Number T>
  void write_all(std::span<const T> numbers) {
    bytes_.append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
  }

  // A 32-bit length, then the bytes.
  void write_text(std::string_view text) {
    write(static_cast<std::uint32_t>(text.size()));
    bytes_ += text;
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// Reads what a ByteWriter wrote, and throws an Error rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <Number T>
  [[nodiscard]] T read() {
    T number{};
    read_all<T>({&number, 1});
    return number;
  }

  template <Number T>
  void read_all(std::span<T> numbers) {
    if (!numbers.empty()) std::memcpy(numbers.data(), take(numbers.size_bytes()).data(), numbers.size_bytes());
  }

  [[nodiscard]] std::string_view read_text() { return take(read<std::uint32_t>()); }

  std::string_view take(std::size_t count) {
    if (count > rest_.size()) throw Error("damaged: its contents end too soon");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  [[nodiscard]] std::size_t remaining() const { return rest_.size(); }

  void expect_end() const {
    if (!rest_.empty()) throw Error("damaged: {} bytes follow its contents", rest_.size());
  }

 private:
  std::string_view rest_;
};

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
