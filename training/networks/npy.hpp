#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/storage/bytes.hpp"

// Structured arrays in version 1.0 of NumPy's .npy format.
namespace damier {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

struct NpyField {
  std::string name, type;  // The type as NumPy spells it: "<f4".
  std::vector<int> shape;
  std::string bytes;  // The last index runs fastest.
};
using NpyRecord = std::vector<NpyField>;

[[nodiscard]] NpyField npy_field(std::string name, std::vector<int> shape, std::span<const float> values);
[[nodiscard]] NpyField npy_field(std::string name, std::uint64_t value);

// An array of no dimension, and one of records that all have the same fields.
[[nodiscard]] std::string encode_npy(const NpyRecord& record);
[[nodiscard]] std::string encode_npy(const std::vector<NpyRecord>& records);

}  // namespace damier
