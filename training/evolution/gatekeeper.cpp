#include "training/evolution/gatekeeper.hpp"

#include "training/games/openings.hpp"

namespace damier {
namespace {

constexpr int kMinOpeningPlies = 6;
// The test is made again in every generation, so its level is strict.
constexpr double kShown = 0.995;
constexpr std::int64_t kPairsToShow = 10;
// The champions whose matches with the source are pooled, and the fewest pairs of each.
constexpr std::size_t kPooledChampions = 8;
constexpr int kMinPairsWithSource = 25;
// Older champions' games count for less in the chances, by this factor a generation, as long as so many positions stay.
constexpr double kFading = 0.9, kPositionsToKeep = 20'000;

bool shows_superiority(const Tally& tally) {
  return tally.pairs() >= kPairsToShow && likelihood_of_superiority(tally) > kShown;
}

}  // namespace

Gatekeeper::Gatekeeper(const Kernel& kernel, const WorkerPool& pool, std::string_view best, std::string_view source)
    : kernel_(kernel), pool_(pool) {
  if (!source.empty()) source_.emplace(decode_network(source).network, kernel_);
  if (best.empty()) return;
  const NetworkFile file = decode_network(best);
  best_chances_ = file.wdl;
  if (best != source) best_.emplace(file.network, kernel_);
}

Tally Gatekeeper::match(const PackedNetwork& network, const PackedNetwork& opponent, const GatingMatch& size,
                        const Random& random, WdlSamples* samples) const {
  const auto play = [&](std::size_t game) {
    const bool has_black = game % 2 == 0;
    Searcher black(has_black ? network : opponent, tables_, size.nodes);
    Searcher white(has_black ? opponent : network, tables_, size.nodes);
    // A game that was ended by its scores could not show them wrong.
    SearchedGame played = play_searched_game(random_opening(random.fork(game / 2), kMinOpeningPlies), black, white,
                                             tables_, GameLength::played_out);
    const Colour own = has_black ? Colour::black : Colour::white;
    std::erase_if(played.scores, [&](const ScoredPosition& scored) { return !samples || scored.position.side != own; });
    return SearchedGame{{Game(), played.played.result}, played.scores};
  };
  const std::vector<SearchedGame> games = pool_(2 * static_cast<std::size_t>(size.pairs), play);
  Tally tally;
  for (std::size_t game = 0; game < games.size(); game += 2)
    tally.add_pair(games[game].played.result, games[game + 1].played.result);
  if (samples != nullptr)
    for (const SearchedGame& game : games) samples->add(game);
  return tally;
}

void Gatekeeper::judge(GenerationRecord& record, GateState& state, const Random& random) {
  PackedNetwork champion(record.champion.network, kernel_);
  if (state.samples.positions() * kFading > kPositionsToKeep) state.samples.fade(kFading);
  record.is_best = true;
  // The first champion plays itself, for its chances. While the source is the best network, one match is for both.
  if (best_ || !source_) {
    const Tally own = match(champion, best_ ? *best_ : champion, record.gating, random.fork("best"), &state.samples);
    record.is_best = !record.gating.is_binding || !shows_superiority(own.reversed());
  }
  if (source_) {
    const GatingMatch size{std::max(record.gating.pairs, kMinPairsWithSource), record.gating.nodes};
    const Tally own = match(champion, *source_, size, random.fork("source"), best_ ? nullptr : &state.samples);
    if (state.against_source.size() >= kPooledChampions) state.against_source.erase(state.against_source.begin());
    state.against_source.push_back(own);
    Tally pooled;
    for (const Tally& tally : state.against_source) pooled += tally;
    record.is_best = record.is_best && own.score() >= 0.5 && shows_superiority(pooled);
  }
  record.champion.wdl = fit_wdl_model(state.samples, best_chances_);
  if (!record.is_best) return;
  best_.emplace(std::move(champion));
  best_chances_ = record.champion.wdl;
}

}  // namespace damier
