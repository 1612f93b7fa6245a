#include "engine/support/huge_pages.hpp"

#ifdef __linux__
#include <sys/mman.h>
#endif

namespace damier {
namespace {

constexpr std::size_t kHugePage = 2 << 20;

std::align_val_t alignment_for(std::size_t bytes) { return std::align_val_t{bytes < kHugePage ? 64 : kHugePage}; }

}  // namespace

void* allocate_huge_pages(std::size_t bytes) {
  void* const memory = operator new(bytes, alignment_for(bytes), std::nothrow);
#ifdef __linux__
  if (memory != nullptr && bytes >= kHugePage) madvise(memory, bytes, MADV_HUGEPAGE);
#endif
  return memory;
}

void HugePageDeleter::operator()(void* memory) const { operator delete(memory, alignment_for(bytes)); }

}  // namespace damier
