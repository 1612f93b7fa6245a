#include "engine/search/outcome_search.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/search/tree_search.hpp"

namespace damier {
namespace {

// Progress is counted from here: above a draw, and below any win that has a distance.
constexpr Score kWinWithoutDistance = kMaxEvaluation / 2;
// What progress counts: a piece, a man's row, a king's step nearer to the loser, and a square of the loser's room.
constexpr Score kWinnersPiece = 300, kLosersPiece = 450, kWinnersRow = 10, kLosersRow = 4, kStepNearer = 3, kRoom = 4;

int steps_between(Square one, Square other) {
  return std::max(std::abs(row(one) - row(other)), std::abs(column(one) - column(other)));
}

// How near the side to move, which is Black and wins, has come to the end. Captures and men's moves cannot be taken
// back, so they count most. Between those, its kings close in and take the room from the other side's.
Score progress(const Position& position) {
  Score score = kWinWithoutDistance + kWinnersPiece * position.own.count() - kLosersPiece * position.other.count();
  score -= kWinnersRow * steps_to_crown(position.own - position.kings, Colour::black);
  score -= kLosersRow * steps_to_crown(position.other - position.kings, Colour::white);

  const Squares own_kings = position.own & position.kings, other_kings = position.other & position.kings;
  for (const Square king : own_kings) {
    int nearest = 7;
    for (const Square other : other_kings.any() ? other_kings : position.other)
      nearest = std::min(nearest, steps_between(king, other));
    score += kStepNearer * (7 - nearest);
  }
  const Squares free = position.vacant() - own_kings.neighbours();
  Squares room = other_kings;
  for (Squares before; room != before;) room |= (before = room).neighbours() & free;
  return score - kRoom * room.count();
}

struct MoveOutcome {
  Move move;
  Outcome outcome;
};

// Best first. While any move is unknown, the best of the others is certain only if it wins or holds the root's draw.
std::vector<MoveOutcome> outcomes_of(const EndgameTables& tables, const Position& root, const MoveList& moves) {
  std::vector<MoveOutcome> known;
  for (const Move move : moves)
    if (const std::optional<Outcome> reply = tables.outcome(root.after(move)))
      known.push_back({move, opposite(*reply)});
  std::ranges::stable_sort(known, std::greater{}, &MoveOutcome::outcome);
  const Outcome enough = tables.outcome(root) == Outcome::draw ? Outcome::draw : Outcome::win;
  if (known.size() < moves.size() && !known.empty() && known.front().outcome < enough) known.clear();
  return known;
}

// A measure of progress is shown as a table win that is further off than any with a distance. A draw that the search
// has found by the rules stays one.
Score shown_score(Outcome outcome, Score searched) {
  if (outcome != Outcome::draw && (searched == kDraw || is_decisive(searched))) return searched;
  return table_score(outcome, kMaxPlies);
}

}  // namespace

OutcomeProbe::OutcomeProbe(const EndgameTables* tables, const Position& root) : tables_(tables) {
  const std::optional<Outcome> outcome = applies_to(root) ? tables->outcome(root) : std::nullopt;
  if (outcome && outcome != Outcome::draw) winner_ = outcome == Outcome::win ? root.side : opponent(root.side);
}

std::optional<Score> OutcomeProbe::score(const Position& position, int ply, int depth) const {
  const egdb::Effort effort = depth > 0 || winner_ ? egdb::Effort::quick : egdb::Effort::in_memory;
  const std::optional<Outcome> outcome = tables_->outcome(position, effort);
  const bool is_winner = position.side == winner_;
  if (outcome && (!winner_ || outcome != (is_winner ? Outcome::win : Outcome::loss))) return table_score(*outcome, ply);
  if (!winner_ || ((depth > 0 || must_capture(position)) && ply < kMaxPlies)) return std::nullopt;
  return is_winner ? progress(position.seen_by_mover()) : -progress(position.passed().seen_by_mover());
}

std::optional<SearchResult> search_by_outcomes(const EndgameTables& tables, const Position& root,
                                               const MoveList& candidates, const Limits& limits, int lines,
                                               const Observer& observer, const SearchAmong& search) {
  if (!tables.lacks_distances(root) && !tables.outcome(root)) return std::nullopt;
  const std::vector<MoveOutcome> known = outcomes_of(tables, root, candidates);
  if (known.empty()) return std::nullopt;
  const Outcome best = known.front().outcome;
  MoveList keeping;
  for (const auto& [move, outcome] : known)
    if (outcome == best) keeping.push_back(move);

  Observer correcting = observer;
  if (observer.on_info)
    correcting.on_info = [&](SearchInfo info) {
      info.score = shown_score(best, info.score);
      info.tb_hits += known.size();
      info.is_from_tables = true;
      observer.on_info(info);
      if (info.rank < std::ssize(keeping)) return;
      while (info.rank < lines && info.rank < std::ssize(known)) {
        const MoveOutcome& worse = known[info.rank++];
        info.score = table_score(worse.outcome, kMaxPlies);
        info.line = {worse.move};
        observer.on_info(info);
      }
    };
  // To the tables all draws are alike, so the network chooses among them.
  SearchResult result = search(keeping, limits, lines, correcting, best == Outcome::draw ? nullptr : &tables);
  result.score = shown_score(best, result.score);
  return result;
}

}  // namespace damier
