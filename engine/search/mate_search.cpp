#include "engine/search/mate_search.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

#include "engine/endgames/values_in_game.hpp"

namespace damier {
namespace {

constexpr int kUsualPliesPerMove = 3;  // More than two, to make up for most reductions.
constexpr std::uint64_t kNodesBetweenStopChecks = 1024;
// The cache grows with the search, as most proofs take less time than clearing a large one would.
constexpr std::size_t kMinCacheEntries = 1 << 10, kMaxCacheEntries = 1 << 20;

}  // namespace

MateSearch::MateSearch(const Game& game, TimeManager& time)
    : game_(game), time_(time), repeated_(repeated_positions(game)), cache_(kMinCacheEntries) {}

bool MateSearch::find_win(std::span<RootMove> moves, int max_plies) {
  for (int plies = 1; plies <= max_plies && !stopped_; plies += 2)
    for (RootMove& root : moves)
      if (is_best(game_, root.move, plies)) {
        bring_to_front(moves, root, plies);
        return true;
      }
  return false;
}

// Every move loses no later than the first is said to.
void MateSearch::find_longest_defence(std::span<RootMove> moves) {
  for (int plies = plies_to_end(moves.front().score); plies > 0 && !stopped_; plies -= 2)
    for (RootMove& root : moves)
      if (is_best(game_, root.move, plies)) {
        if (&root != &moves.front() || root.score != loss_in(plies)) bring_to_front(moves, root, plies);
        return;
      }
}

void MateSearch::prove_distances(std::span<RootMove> moves, std::size_t lines) {
  for (std::size_t line = 0; line < lines; ++line) {
    const Score claimed = moves[line].score;
    if (!is_short_mate(claimed) || plies_to_end(claimed) <= 2) continue;
    if (claimed < kDraw)
      find_longest_defence(moves.subspan(line));
    else if (find_win(moves.subspan(line), plies_to_end(claimed) - 2))
      continue;
    if (!stopped_) continue;
    // The slower losses before this line lose their distances too, which keeps the scores in order.
    for (std::size_t other = 0; other < lines; ++other)
      if (Score& score = moves[other].score; counts_plies(score) && (other >= line || score < kDraw))
        score = score > kDraw ? kTableWin : -kTableWin;
    return;
  }
}

// The game ends in exactly that many plies. A stop only cuts the line short.
void MateSearch::bring_to_front(std::span<RootMove> moves, RootMove& best, int plies) {
  best.score = plies % 2 == 1 ? win_in(plies) : loss_in(plies);
  best.pv = {best.move};
  for (Game ahead = game_; --plies > 0;) {
    ahead.play(best.pv.back());
    const MoveList replies = legal_moves(ahead.position());
    const Move* const reply = std::ranges::find_if(replies, [&](Move move) { return is_best(ahead, move, plies); });
    if (reply == replies.end()) break;
    best.pv.push_back(*reply);
  }
  std::rotate(moves.data(), &best, &best + 1);
}

// Whether the winner's move wins within that many plies, or the loser's holds out for all of them.
bool MateSearch::is_best(const Game& game, Move move, int plies) {
  const bool is_winner = plies % 2 == 1;
  const bool won = wins_after(game.position(), move, game.king_steps(), is_winner ? plies : plies - 2);
  return !stopped_ && won == is_winner;
}

// The plies include the move.
bool MateSearch::wins_after(const Position& position, Move move, int king_steps, int plies) {
  return plies > 0 && wins(position.after(move), position.is_king_step(move) ? king_steps + 1 : 0, plies - 1);
}

// The plies left are odd on the attacker's turn, and even on the defender's. The quickest win meets no position twice,
// so the only repetitions that count are those of the game's repeated positions.
bool MateSearch::wins(const Position& position, int king_steps, int plies) {
  assert(plies >= 0 && plies <= 2 * kMaxDepth);
  stopped_ = stopped_ || nodes_ >= max_nodes_ || (++nodes_ % kNodesBetweenStopChecks == 0 && time_.must_stop());
  const bool is_attacker = plies % 2 == 1;
  if (!can_move(position)) return !is_attacker;
  if (stopped_ || plies == 0 || king_steps >= kKingStepsToDraw || std::ranges::count(repeated_, position) > 0)
    return false;

  // An entry is the key, with the answer in its lowest bit.
  const auto steps_left = static_cast<std::uint64_t>(std::min(kKingStepsToDraw - king_steps, plies));
  const std::uint64_t key = scramble(position.hash() + (steps_left << 8) + static_cast<std::uint64_t>(plies));
  if (const std::uint64_t entry = cache_entry(key); entry >> 1 == key >> 1) return (entry & 1) != 0;

  const auto is_won = [&](Move move) { return wins_after(position, move, king_steps, plies); };
  const MoveList moves = legal_moves(position);
  const bool won = is_attacker ? std::ranges::any_of(moves, is_won) : std::ranges::all_of(moves, is_won);
  if (const std::size_t size = cache_.size(); size < nodes_ && size < kMaxCacheEntries) {
    cache_.resize(2 * size);
    std::copy_n(cache_.data(), size, cache_.data() + size);
  }
  cache_entry(key) = key >> 1 << 1 | (won ? 1 : 0);
  return won;
}

SearchResult search_for_mate(const Game& game, const MoveList& candidates, int moves, Limits limits, TimeManager& time,
                             const Observer& observer, const UsualSearch& search) {
  const int max_plies = std::min(2 * moves - 1, limits.depth.value_or(kMaxPlies));
  limits.depth = std::min(kUsualPliesPerMove * moves, limits.depth.value_or(kMaxDepth));
  bool has_won = false;
  Observer watching = observer;
  watching.wants_stop = [&] { return has_won || time.must_stop(); };
  watching.on_info = [&](const SearchInfo& info) {
    if (info.rank == 1) has_won = info.score >= win_in(max_plies);
    if (observer.on_info) observer.on_info(info);
  };
  SearchResult result = search(limits, watching);
  if (result.score >= win_in(max_plies)) return result;

  MateSearch full_width(game, time);
  if (limits.nodes) full_width.allow_nodes(*limits.nodes - std::min(result.nodes, *limits.nodes));
  std::vector<RootMove> roots = root_moves(candidates);
  const bool found = full_width.find_win(roots, max_plies);
  result.nodes += full_width.nodes();
  if (!found) return result;

  // The win takes the first place, and the usual search's lines follow it.
  const RootMove& win = roots.front();
  std::vector<SearchInfo>& lines = result.lines;
  const std::size_t count = std::max<std::size_t>(lines.size(), 1);
  std::erase_if(lines, [&](const SearchInfo& info) { return info.line.front() == win.move; });
  const int plies = plies_to_end(win.score);
  lines.insert(lines.begin(), {.depth = plies, .seldepth = plies, .score = win.score, .line = win.pv});
  lines.resize(count);
  for (int rank = 0; SearchInfo & info : lines) {
    info.rank = ++rank;
    info.nodes = result.nodes;
    info.elapsed = time.elapsed();
    if (observer.on_info) observer.on_info(info);
  }
  return SearchResult::of(win.pv, win.score, result.nodes);
}

}  // namespace damier
