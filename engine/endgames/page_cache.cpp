#include "engine/endgames/page_cache.hpp"

#include <algorithm>
#include <cstring>

namespace damier {

PageCache::PageCache(std::size_t pages, std::size_t slots)
    : places_(pages),
      stamps_(std::max<std::size_t>(1, std::min(slots, pages))),
      words_(std::make_unique_for_overwrite<Word[]>(stamps_.size() * kWordsAPage)) {}

void PageCache::store(std::uint32_t page, const Page& bytes) {
  if (is_uniform(bytes)) return places_[page].store(kUniform + bytes.front(), std::memory_order_relaxed);

  const std::scoped_lock lock(storing_);
  const auto slot = static_cast<std::uint32_t>(stores_++ % stamps_.size());
  stamps_[slot].store(0, std::memory_order_relaxed);
  for (std::size_t number = 0; number < kWordsAPage; ++number) {
    Word word = 0;
    std::memcpy(&word, &bytes[number * sizeof(Word)], sizeof(Word));
    word_at(slot, number).store(word, std::memory_order_release);
  }
  stamps_[slot].store(stores_ << 32 | (page + 1), std::memory_order_release);
  places_[page].store(slot, std::memory_order_relaxed);
}

}  // namespace damier
