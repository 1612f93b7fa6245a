#include "engine/analysis/review.hpp"

#include <algorithm>
#include <utility>

#include "engine/book/three_move_ballots.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/text.hpp"

namespace damier::analysis {
namespace {

// The rest of a move's limits pays for the second searches.
constexpr double kShareForFirstSearch = 0.8, kShareForSecondSearch = 4;
constexpr int kExtraDepthForSecondSearch = 2;
constexpr int kSafeBelow = 250, kHopelessFrom = 900;  // In the chance of a loss.
constexpr std::size_t kMaxSolutionPlies = 300;

// With that multiple of the time and the nodes.
Limits share_of(Limits limits, double share) {
  if (limits.move_time) *limits.move_time *= share;
  if (limits.nodes) limits.nodes = 1 + static_cast<std::uint64_t>(static_cast<double>(*limits.nodes) * share);
  return limits;
}

// The score of a move, from that of the position after it.
Score backed_up(Score next) { return -next + (is_decisive(next) ? (next > 0 ? 1 : -1) : 0); }

bool leads_to(const Turn& turn, const Turn& next) {
  const Game game = after(turn.game, turn.played);
  return !game.ending() && game.position() == next.game.position();
}

bool is_known_draw(const Engine& engine) { return !engine.game().ending() && engine.known_result() == Result::draw; }

std::vector<Move> other_moves(const Turn& turn) {
  std::vector<Move> others;
  for (const Move move : legal_moves(turn.game.position()))
    if (!move.same_effect(turn.played)) others.push_back(move);
  return others;
}

// Nobody chose the moves of a ballot. The board counts them in a tag, and a match lists them in another.
std::size_t imposed_plies(const pdn::Record& record, std::span<const Turn> turns) {
  if (const auto count = to_integer(record.tag("DamierBallotPlies")); count > 0)
    return static_cast<std::size_t>(*count);
  const std::vector<std::string_view> listed = split_words(record.tag("Opening"));
  const auto text_of = [](const Turn& turn) { return to_text(turn.played); };
  const auto first_turns = turns.first(std::min(listed.size(), turns.size()));
  return std::ranges::equal(listed, first_turns, {}, {}, text_of) ? listed.size() : 0;
}

// How far the game follows an opening of the tournament deck. Those are known to be sound, though a search may favour
// one side.
std::size_t plies_in_deck(std::span<const Turn> turns) {
  static const std::vector<Game> deck = three_move_ballots();
  std::size_t plies = 0;
  for (const Game& ballot : deck) {
    std::size_t ply = 0;
    while (ply < std::min(ballot.moves().size(), turns.size()) &&
           turns[ply].game.position() == ballot.positions()[ply] && turns[ply].played == ballot.moves()[ply])
      ++ply;
    plies = std::max(plies, ply);
  }
  return plies;
}

// `others` are the moves to compare it with. `known` is the score of the move that was played,
// if the rest of the game has given it one.
MoveAnalysis review_move(Engine& engine, const Turn& turn, const std::vector<Move>& others, std::optional<Score> known,
                         const Limits& limits, const std::function<bool()>& wants_stop) {
  MoveAnalysis analysed{.position = turn.game.position(), .wdl = engine.wdl()};
  engine.set_game(after(turn.game, turn.played));
  analysed.is_known_draw = is_known_draw(engine);
  engine.set_game(turn.game);
  analysed.score = known ? *known : scored_lines(engine, {turn.played}, limits, wants_stop).front().score;
  if (others.empty()) return analysed;
  const auto search_others = [&](const Limits& its_limits) {
    analysed.alternatives = scored_lines(engine, others, its_limits, wants_stop);
    std::erase_if(analysed.alternatives, [&](const SearchInfo& info) { return info.score <= analysed.score; });
  };
  search_others(share_of(limits, kShareForFirstSearch));
  if (analysed.grade() == Grade::sound) return analysed;

  // Hindsight saw further along the played move than the search did along the others, which may fail in the same way.
  Limits longer = share_of(limits, kShareForSecondSearch);
  if (longer.depth) longer.depth = std::min(*longer.depth + kExtraDepthForSecondSearch, kMaxDepth);
  // Two scores can be compared only if they were searched alike.
  if (!known) analysed.score = scored_lines(engine, {turn.played}, longer, wants_stop).front().score;
  search_others(longer);
  return analysed;
}

}  // namespace

std::vector<SearchInfo> scored_lines(Engine& engine, std::vector<Move> moves, Limits limits,
                                     const std::function<bool()>& wants_stop) {
  limits.searchmoves = std::move(moves);
  return engine.search(limits, {.wants_stop = wants_stop}).lines;
}

std::optional<GameReview> review_game(Engine& engine, const pdn::Record& record, const Limits& limits,
                                      const ReviewObserver& observer) {
  const std::vector<Turn> turns = turns_of(record);
  std::vector<MoveAnalysis> moves(turns.size());
  const std::size_t imposed = imposed_plies(record, turns), unjudged = std::max(imposed, plies_in_deck(turns));
  engine.new_game();
  for (std::size_t ply = turns.size(); ply-- > 0;) {
    std::optional<Score> known;
    if (ply + 1 < turns.size() && leads_to(turns[ply], turns[ply + 1])) known = backed_up(moves[ply + 1].best_score());
    const std::vector<Move> others = other_moves(turns[ply]);
    moves[ply] = review_move(engine, turns[ply], ply < unjudged ? std::vector<Move>() : others, known, limits,
                             observer.wants_stop);
    moves[ply].had_choice = ply >= imposed && !others.empty();
    if (observer.wants_stop && observer.wants_stop()) return std::nullopt;
    if (observer.on_move) observer.on_move(ply, moves[ply]);
  }
  const std::optional<std::size_t> lost_at = losing_ply(moves, record.result());
  return GameReview{std::move(moves), lost_at};
}

std::optional<std::size_t> losing_ply(std::span<const MoveAnalysis> moves, std::optional<Result> result) {
  if (moves.empty()) return std::nullopt;
  const MoveAnalysis& last = moves.back();
  const Colour loser = last.score < 0 ? last.position.side : opponent(last.position.side);
  const Chances at_end = last.score < 0 ? last.chances() : last.chances().for_opponent();
  const bool has_lost = result ? result == win_for(opponent(loser)) && at_end.is_lost() : at_end.loss >= kHopelessFrom;
  if (!has_lost) return std::nullopt;

  std::optional<std::size_t> worst;
  int worst_cost = 0;
  bool holds_later = false;  // So the loser was let off from any lost position before this one.
  for (std::size_t ply = moves.size(); ply-- > 0;) {
    if (moves[ply].position.side != loser) continue;
    const int before = moves[ply].best_chances().loss, after = moves[ply].chances().loss;
    if (after < kSafeBelow || (holds_later && moves[ply].chances().is_lost())) break;
    if (moves[ply].best_chances().is_lost()) continue;
    holds_later = true;
    if (after - before > worst_cost) {
      worst = ply;
      worst_cost = after - before;
    }
    if (before < kSafeBelow) break;
  }
  return worst;
}

std::optional<BestLine> solve_problem(Engine& engine, const Position& position, const Limits& limits,
                                      const std::function<bool()>& wants_stop) {
  engine.new_game();
  Game game(position);
  Score score = loss_in(0);
  while (!game.ending() && game.moves().size() < kMaxSolutionPlies) {
    const MoveList moves = legal_moves(game.position());
    engine.set_game(game);
    const SearchInfo best = scored_lines(engine, {moves.begin(), moves.end()}, limits, wants_stop).front();
    if (wants_stop && wants_stop()) return std::nullopt;
    const Score for_solver = game.position().side == position.side ? best.score : -best.score;
    if (game.moves().empty())
      score = for_solver;
    else if (!is_decisive(for_solver) || (for_solver > 0) != (score > 0))
      break;
    for (const Move move : best.line)
      if (!game.ending()) game.play(move);
    if (!is_decisive(score)) break;
  }
  engine.set_game(Game(position));
  return BestLine{score, {game.moves().begin(), game.moves().end()}, engine.wdl(), is_known_draw(engine)};
}

}  // namespace damier::analysis
