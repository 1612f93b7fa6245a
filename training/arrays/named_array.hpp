#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace damier {

// An array as NumPy holds one, with a name.
struct NamedArray {
  std::string name, type;  // The type as NumPy spells it: "<f4".
  std::vector<int> shape;
  std::string bytes;  // The last index runs fastest.

  template <typename T>
  [[nodiscard]] static NamedArray of(std::string name, std::string type, std::vector<int> shape,
                                     std::span<const T> items) {
    return {std::move(name), std::move(type), std::move(shape),
            std::string(reinterpret_cast<const char*>(items.data()), items.size_bytes())};
  }
  [[nodiscard]] static NamedArray of_texts(std::string name, std::vector<int> shape,
                                           const std::vector<std::string>& texts);

  // These throw an Error that names the array if its type is another.
  [[nodiscard]] std::size_t item_bytes() const;
  [[nodiscard]] std::vector<double> numbers() const;
  [[nodiscard]] std::vector<std::string> texts() const;
};

using Arrays = std::vector<NamedArray>;

// As Python writes a tuple: "(3,)".
[[nodiscard]] std::string shape_text(const std::vector<int>& shape);

}  // namespace damier
