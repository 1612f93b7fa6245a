#include "engine/engine.hpp"

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "engine/notation/move_text.hpp"
#include "engine/parts.hpp"
#include "engine/proof/solver.hpp"
#include "engine/search/mate_search.hpp"
#include "engine/search/paper/paper_search.hpp"

namespace damier {
namespace {

// Threads that take turns on a core search no more, and keep the one that watches the clock waiting.
int search_threads(const Options& options) { return std::min(options.threads, available_cores()); }

// Analysis wants the search's own opinion, and only a game has a limit of time.
bool is_for_the_book(const Limits& limits, const Options& options) {
  return options.own_book && limits.is_timed() && options.multi_pv == 1 && limits.searchmoves.empty();
}

// How many positions of the built-in book took as much searching as this move may. A book's scores come from its
// leaves, so near them a slow game's own search knows more.
std::size_t book_positions_worth(const Limits& limits, const Options& options) {
  constexpr Milliseconds kTimeForPosition{100};
  if (!options.book_file.empty() || limits.depth || limits.nodes || limits.soft_nodes) return 0;
  const TimeBudget budget = budget_for(limits, Milliseconds(options.move_overhead_ms));
  const double positions = search_threads(options) * budget.soft.value_or(*budget.hard) / kTimeForPosition;
  return static_cast<std::size_t>(std::clamp(positions, 0.0, 1e9));
}

MoveList candidates_in(const Position& position, const std::vector<Move>& searchmoves) {
  MoveList legal = legal_moves(position);
  if (searchmoves.empty()) return legal;
  MoveList candidates;
  for (const Move move : searchmoves) {
    if (!legal.contains(move)) throw Error("illegal move {}", in_quotes(to_text(move)));
    if (!candidates.contains(move)) candidates.push_back(move);
  }
  return candidates;
}

// No more of the hash than the proof could fill, since clearing it takes time.
std::uint64_t bytes_to_solve(const Limits& limits, const TimeBudget& budget, const Options& options) {
  constexpr double kBytesForNode = 32, kNodesInMillisecond = 1500, kMinBytes = 1 << 20;
  double bytes = options.hash_megabytes * 0x1p20;
  if (limits.nodes) bytes = std::min(bytes, kBytesForNode * static_cast<double>(*limits.nodes));
  if (budget.hard)
    bytes = std::min(bytes, kBytesForNode * kNodesInMillisecond * search_threads(options) * budget.hard->count());
  return static_cast<std::uint64_t>(std::max(bytes, kMinBytes));
}

Random random_for(const Game& game, int seed) {
  return Random(seed == 0 ? std::random_device()() : seed).fork(game.position().hash()).fork(game.moves().size());
}

}  // namespace

Engine::Engine(const Options& options) : options_(options), parts_(std::make_unique<EngineParts>(options)) {}

Engine::Engine(Engine&&) noexcept = default;
Engine::~Engine() = default;

void Engine::set_option(std::string_view name, std::string_view value) {
  const Option& option = find_option(name);
  Options changed = options_;
  option.set(changed, value);
  if (option.action != nullptr) (*parts_.*option.action)(options_, changed);
  options_ = std::move(changed);
}

void Engine::prepare() {
  parts_->prover.reset();
  for (bool is_first_try = true; !parts_->table; is_first_try = false) {
    try {
      parts_->table = std::make_unique<TranspositionTable>(options_.hash_megabytes);
    } catch (const Error& error) {
      if (options_.hash_megabytes == 1) throw;
      if (is_first_try) parts_->faults.push_back(fmt::format("{}; a smaller one is used", error.what()));
      options_.hash_megabytes /= 2;
    }
  }
}

void Engine::new_game() {
  prepare();
  game_ = Game();
  parts_->clear_search();
}

SearchResult Engine::search(const Limits& limits, const Observer& observer) {
  return with_lines(observer, std::bind_front(&Engine::run_search, this, limits));
}

SearchResult Engine::run_search(const Limits& limits, const Observer& observer) {
  TimeManager time(budget_for(limits, Milliseconds(options_.move_overhead_ms)), observer);
  const MoveList candidates = candidates_in(game_.position(), limits.searchmoves);
  const bool as_in_paper = options_.search == "paper";
  if (candidates.empty()) return {.score = loss_in(0), .paper_value = as_in_paper ? std::optional(-1.0) : std::nullopt};
  if (limits.mate) {
    Limits usual = limits;
    usual.mate.reset();
    return search_for_mate(game_, candidates, *limits.mate, usual, time, observer,
                           std::bind_front(&Engine::search, this));
  }
  if (as_in_paper) return run_paper_search(*parts_->network, game_.position(), candidates, limits, time, observer);
  prepare();
  if (options_.level < kFullStrength) {
    // A search of its own, on one thread: what an earlier one found would let the level see too far.
    parts_->clear_search();
    const auto search = [&](const Limits& its_limits, int lines, const Observer& its_observer) {
      return FullSearch(*parts_->network, *parts_->table, 1)
          .run(game_, candidates, its_limits, lines, time, its_observer);
    };
    return search_at_level(level_numbered(options_.level), search, candidates.size(), limits, observer,
                           random_for(game_, options_.seed));
  }
  return search_at_full_strength(candidates, limits, time, observer);
}

SearchResult Engine::search_at_full_strength(const MoveList& candidates, const Limits& limits, TimeManager& time,
                                             const Observer& observer) {
  if (is_for_the_book(limits, options_)) {
    if (!parts_->book) parts_->book = PackedBook::built_in();
    const auto found = choose_among(parts_->book->moves_in(game_.position()), random_for(game_, options_.seed));
    if (found && parts_->book->has_subtree_of(book_positions_worth(limits, options_), game_.position())) {
      SearchInfo info{.score = found->score, .line = {found->move}, .is_from_book = true};
      if (const std::vector replies = parts_->book->moves_in(game_.position().after(found->move)); !replies.empty())
        info.line.push_back(best_move(replies).move);
      if (observer.on_info) observer.on_info(info);
      return SearchResult::of(info.line, info.score, 0);
    }
  }
  // A win in the transposition table may lead through a position that has since come a second time.
  const std::vector<Position> repeated_before = std::exchange(parts_->repeated, repeated_positions(game_));
  if (parts_->has_found_a_win && !parts_->repeated.empty() && parts_->repeated != repeated_before)
    parts_->clear_search();
  if (!parts_->search)
    parts_->search = std::make_unique<FullSearch>(*parts_->network, *parts_->table, search_threads(options_),
                                                  parts_->endgames.get(), parts_->parameters, ShortMates::proved);
  SearchResult result = parts_->search->run(game_, candidates, limits, options_.multi_pv, time, observer);
  parts_->has_found_a_win = parts_->has_found_a_win || is_decisive(result.score);
  return result;
}

Solution Engine::solve(const Limits& limits, const std::function<bool()>& wants_stop) {
  const TimeBudget budget = budget_for(limits, {});
  if (const std::uint64_t bytes = bytes_to_solve(limits, budget, options_);
      !parts_->prover || parts_->prover->bytes() != bytes) {
    parts_->clear_search();
    parts_->table.reset();
    parts_->prover = std::make_unique<Prover>(*parts_->network, *parts_->endgames, bytes, search_threads(options_));
  }
  Prover& prover = *parts_->prover;
  const Observer observer{.wants_stop = wants_stop};
  TimeManager time(budget, observer);
  return damier::solve(prover, game_, limits.nodes.value_or(UINT64_MAX), [&] { return time.must_stop(); });
}

std::optional<Result> Engine::known_result() const { return result_by_tables(*parts_->endgames, game_); }

const WdlModel& Engine::wdl() const { return parts_->wdl; }

int Engine::hashfull() const { return parts_->table ? parts_->table->hashfull() : 0; }

double Engine::evaluate(const Position& position) const {
  Accumulators last = parts_->network->empty_accumulators();
  return std::tanh(double{parts_->network->lead(position, last)});
}

std::vector<std::string> Engine::take_faults() {
  for (std::string& fault : parts_->endgames->take_faults()) parts_->faults.push_back(std::move(fault));
  return std::exchange(parts_->faults, {});
}

}  // namespace damier
