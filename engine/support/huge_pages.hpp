#pragma once

#include <cstddef>
#include <new>
#include <vector>

namespace damier {

// Memory that is read at random costs less in huge pages, of which the processor can keep all the addresses. It is
// aligned to a line of the cache at least. Null if there is not enough.
[[nodiscard]] void* allocate_huge_pages(std::size_t bytes);

struct HugePageDeleter {
  std::size_t bytes = 0;
  void operator()(void* memory) const;
};

template <typename T>
struct HugePageAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming)

  HugePageAllocator() = default;
  template <typename Other>
  explicit HugePageAllocator(const HugePageAllocator<Other>& /*other*/) {}

  [[nodiscard]] T* allocate(std::size_t count) const {
    void* const memory = allocate_huge_pages(count * sizeof(T));
    if (memory == nullptr) throw std::bad_alloc();
    return static_cast<T*>(memory);
  }
  void deallocate(T* memory, std::size_t count) const { HugePageDeleter{count * sizeof(T)}(memory); }

  bool operator==(const HugePageAllocator&) const = default;
};

template <typename T>
using HugePageVector = std::vector<T, HugePageAllocator<T>>;

}  // namespace damier
