#include "engine/search/paper/paper_verdict.hpp"

#include <algorithm>

namespace damier {

SearchResult run_paper_search(const PackedNetwork& network, const Position& position, const MoveList& candidates,
                              const Limits& limits, TimeManager& time, const Observer& observer) {
  SearchResult verdict;
  const auto search_to = [&](int depth, bool may_stop) {
    PaperSearch search(network, {.depth = depth});
    const auto choice = search.choose(position, candidates, [&] {
      return may_stop && (time.must_stop() || (limits.nodes && verdict.nodes + search.nodes() >= *limits.nodes));
    });
    verdict.nodes += search.nodes();
    if (!choice) return;
    constexpr auto kLargest = static_cast<float>(kMaxEvaluation);
    verdict.best = choice->move;
    verdict.score = static_cast<Score>(std::clamp(100 * choice->lead, -kLargest, kLargest));
    verdict.paper_value = choice->value();
    if (observer.on_info)
      observer.on_info({.depth = depth,
                        .seldepth = depth,
                        .score = verdict.score,
                        .line = {choice->move},
                        .nodes = verdict.nodes,
                        .elapsed = time.elapsed()});
  };
  constexpr int kPapersDepth = Horizon{}.depth;
  const int depth = limits.depth.value_or(kPapersDepth);
  search_to(std::min(depth, kPapersDepth), false);
  if (depth > kPapersDepth) search_to(depth, true);
  return verdict;
}

}  // namespace damier
