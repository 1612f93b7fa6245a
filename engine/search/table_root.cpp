#include <algorithm>

#include "engine/search/full_search.hpp"
#include "engine/search/mate_search.hpp"

namespace damier {
namespace {

constexpr int kDepthWhenTimed = 16;  // The move is as good as known, so nobody should have to wait for it.
constexpr std::size_t kMaxTableLinePlies = 12;

struct ScoredLine {
  Score score;
  std::vector<Move> moves;
};

bool is_as_good(const RankedMove& move, const RankedMove& best) {
  return move.worth == best.worth && move.is_proved == best.is_proved;
}

// The preferred move if none is better, or else the best.
const RankedMove& best_of(std::span<const RankedMove> ranked, Move preferred) {
  const auto found = std::ranges::find(ranked, preferred, &RankedMove::move);
  return found != ranked.end() && is_as_good(*found, ranked.front()) ? *found : ranked.front();
}

class TableRoot {
 public:
  TableRoot(ValuesInGame& values, const Game& game, std::span<const RankedMove> ranked)
      : values_(values), game_(game), ranked_(ranked), outcome_(ranked.front().worth.in_game.outcome()) {}

  // A slower conversion may be the quicker end. But a search that finds an end and loses sight of it again could lead
  // in a circle, so after one repetition only the distance counts.
  [[nodiscard]] MoveList moves_to_search() const {
    const bool best_only =
        outcome_ == Outcome::draw || (outcome_ == Outcome::win && !repeated_positions(game_).empty());
    MoveList moves;
    for (const RankedMove& ranked : ranked_)
      if (best_only ? is_as_good(ranked, ranked_.front()) : ranked.worth.in_game.outcome() == outcome_)
        moves.push_back(ranked.move);
    return moves;
  }

  // What becomes of the search's best line.
  [[nodiscard]] ScoredLine corrected(const ScoredLine& found, std::size_t max_plies) const {
    const bool may_be_slow = is_short_mate(found.score) && found.score != win_in(1) && leaves_out_a_win();
    if (counts_plies(found.score) && found.score * sign(outcome_) > 0 && !may_be_slow) return found;
    return line_from(best_of(ranked_, found.moves.front()), found.moves, max_plies);
  }

  void send_lines(SearchInfo info, int lines, const Observer& observer) const {
    const auto send = [&](const ScoredLine& line) {
      info.score = line.score;
      info.line = line.moves;
      observer.on_info(info);
    };
    info.tb_hits = ranked_.size();
    info.is_from_tables = true;
    const ScoredLine best = corrected({info.score, info.line}, kMaxTableLinePlies);
    send(best);
    for (const RankedMove& other : ranked_)
      if (other.move != best.moves.front() && ++info.rank <= lines) send(line_from(other, {}, kMaxTableLinePlies));
  }

 private:
  [[nodiscard]] bool leaves_out_a_win() const {
    const auto wins = [](const RankedMove& ranked) { return ranked.worth.in_game.outcome() == Outcome::win; };
    return std::ranges::count_if(ranked_, wins) > std::ssize(moves_to_search());
  }

  // Best play after a move, which keeps to the preferred line where that is as good.
  [[nodiscard]] ScoredLine line_from(const RankedMove& first, std::span<const Move> preferred,
                                     std::size_t max_plies) const {
    ScoredLine line{table_score(first.worth.in_game.outcome(), first.worth.in_game.distance()), {first.move}};
    for (Game ahead = game_; line.moves.size() < max_plies;) {
      ahead.play(line.moves.back());
      if (ahead.ending()) break;
      const std::vector<RankedMove> ranked = rank_moves(values_, ahead, legal_moves(ahead.position()), 1);
      if (ranked.empty()) break;
      line.moves.push_back(
          best_of(ranked, line.moves.size() < preferred.size() ? preferred[line.moves.size()] : Move{}).move);
    }
    return line;
  }

  ValuesInGame& values_;
  const Game& game_;
  std::span<const RankedMove> ranked_;
  Outcome outcome_;
};

}  // namespace

std::optional<SearchResult> search_with_tables(const EndgameTables& tables, const Game& game,
                                               const MoveList& candidates, Limits limits, int lines, TimeManager& time,
                                               const Observer& observer, const SearchAmong& search) {
  ValuesInGame values(tables, game, [&] { return time.must_stop(); });
  const std::vector<RankedMove> ranked = rank_moves(values, game, candidates, lines);
  if (ranked.empty()) return std::nullopt;
  const TableRoot root(values, game, ranked);

  Observer correcting = observer;
  if (observer.on_info) correcting.on_info = [&](const SearchInfo& info) { root.send_lines(info, lines, observer); };
  if (!limits.depth && limits.is_timed()) limits.depth = kDepthWhenTimed;
  const SearchResult result = search(root.moves_to_search(), limits, 1, correcting, nullptr);

  ScoredLine found{result.score, {result.best.value_or(ranked.front().move)}};
  if (result.reply) found.moves.push_back(*result.reply);
  const ScoredLine best = root.corrected(found, 2);
  return SearchResult::of(best.moves, best.score, result.nodes);
}

}  // namespace damier
