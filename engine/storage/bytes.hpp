#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <vector>

#include "engine/support/error.hpp"

namespace damier {

static_assert(std::endian::native == std::endian::little, "files hold numbers in little-endian order");

template <typename T>
concept Number = std::is_arithmetic_v<T> || std::is_enum_v<T>;
template <typename T>
concept Resizable = std::is_same_v<T, std::vector<typename T::value_type>>;

// Writes values one after the other. A number or an enumerator is its bytes. A string or a vector is a 32-bit length
// and then its items, and an array only its items. A struct is the members that its stored() ties, or else has a
// write() and a read() of its own.
class ByteWriter {
 public:
  template <typename T>
  void write(const T& value) {
    if constexpr (Number<T>) {
      write_all<T>({&value, 1});
    } else if constexpr (std::is_convertible_v<T, std::string_view>) {
      write(static_cast<std::uint32_t>(value.size()));
      bytes_ += value;
    } else if constexpr (std::ranges::range<T>) {
      if constexpr (Resizable<T>) write(static_cast<std::uint32_t>(value.size()));
      for (const auto& item : value) write(item);
    } else if constexpr (requires { T::stored(value); }) {
      std::apply([&](const auto&... members) { (write(members), ...); }, T::stored(value));
    } else {
      value.write(*this);
    }
  }

  template <Number T>
  void write_all(std::span<const T> numbers) {
    bytes_.append(reinterpret_cast<const char*>(numbers.data()), numbers.size_bytes());
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

// Reads what a ByteWriter wrote, and throws an Error rather than read past the end.
class ByteReader {
 public:
  explicit ByteReader(std::string_view bytes) : rest_(bytes) {}

  template <typename T>
  [[nodiscard]] T read() {
    T value{};
    read(value);
    return value;
  }

  template <typename T>
  void read(T& value) {
    if constexpr (std::is_same_v<T, bool>)
      value = read<std::uint8_t>() != 0;
    else if constexpr (Number<T>)
      read_all<T>({&value, 1});
    else if constexpr (std::is_same_v<T, std::string>)
      value = read_text();
    else if constexpr (Resizable<T>)
      for (auto left = read<std::uint32_t>(); left > 0; --left) read(value.emplace_back());
    else if constexpr (std::ranges::range<T>)
      for (auto& item : value) read(item);
    else if constexpr (requires { T::stored(value); })
      std::apply([&](auto&... members) { (read(members), ...); }, T::stored(value));
    else
      value = T::read(*this);
  }

  template <Number T>
  void read_all(std::span<T> numbers) {
    if (!numbers.empty()) std::memcpy(numbers.data(), take(numbers.size_bytes()).data(), numbers.size_bytes());
  }

  void read_finite(std::span<float> weights) {
    read_all(weights);
    for (const float weight : weights)
      if (!std::isfinite(weight)) throw Error("damaged: a weight is not a number");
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
