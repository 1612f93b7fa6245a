#pragma once

#include "training/arrays/named_array.hpp"

// Structured arrays in NumPy's .npy format. A record has a field for each named array.
namespace damier {

inline constexpr std::string_view kNpyMagic = "\x93NUMPY";

// One record is an array of no dimension. Several must have the same fields, and be at least one.
[[nodiscard]] std::string to_npy(const Arrays& record);
[[nodiscard]] std::string to_npy(std::span<const Arrays> records);

// Reads those, also after numpy.save has written them again. Each fault is an Error with its cause.
class NpyRecords {
 public:
  // The bytes must outlive it.
  explicit NpyRecords(std::string_view bytes);

  [[nodiscard]] std::size_t size() const { return data_.size() / record_bytes_; }
  [[nodiscard]] Arrays operator[](std::size_t place) const;

 private:
  Arrays fields_;  // Without their bytes.
  std::size_t record_bytes_ = 0;
  std::string_view data_;
};

}  // namespace damier
