#pragma once

#include <array>
#include <cstddef>

namespace damier::studies {

// A list of moves that needs no allocation, for a game that knows how many there can be.
template <typename Item, std::size_t kCapacity>
class ShortList {
 public:
  using value_type = Item;

  void push_back(Item item) { items_[size_++] = item; }
  void keep_first(std::size_t count) { size_ = count < size_ ? count : size_; }

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] const Item* begin() const { return items_.data(); }
  [[nodiscard]] const Item* end() const { return items_.data() + size_; }
  [[nodiscard]] const Item& front() const { return items_.front(); }
  [[nodiscard]] const Item& operator[](std::size_t index) const { return items_[index]; }
  [[nodiscard]] Item& operator[](std::size_t index) { return items_[index]; }

 private:
  std::array<Item, kCapacity> items_{};
  std::size_t size_ = 0;
};

}  // namespace damier::studies
