#pragma once

#include <optional>

#include "training/arrays/named_array.hpp"

// Structured arrays in NumPy's .npy format. A record has a field for each named array.
namespace damier {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

// There must be a record, and all must have the same fields. A lone one may have the shape of no dimension.
[[nodiscard]] std::string to_npy(std::span<const Arrays> records, const std::vector<int>& shape);

// The record that --record chooses, or else the only one. It also reads what numpy.save has written again. Each fault
// is an Error with its cause.
[[nodiscard]] Arrays record_in_npy(std::string_view bytes, std::optional<std::size_t> chosen);

}  // namespace damier
