#include "training/book/book_search.hpp"

#include <algorithm>

#include "training/book/drop_out.hpp"
#include "training/games/self_play.hpp"
#include "training/games/worker_pool.hpp"

namespace damier {
namespace {

constexpr int kMaxMultiPv = 64;
constexpr std::uint64_t kFirstSearchDivisor = 8;
// A move that is further below the best keeps the score of the first, short search.
constexpr Score kContenderMargin = 20;
constexpr int kMaxSelfPlayPlies = 150;

}  // namespace

BookSearch::BookSearch(Engine& engine, const Book& book, std::uint64_t nodes)
    : engine_(engine), book_(book), nodes_(nodes) {
  engine_.new_game();
}

std::span<const BookMove> BookSearch::add(const Position& position) {
  for (const Book* source : {&book_, &added()})
    if (const std::span<const BookMove> known = source->moves_in(position); !known.empty()) return known;
  const MoveList moves = legal_moves(position);
  if (const Position next = position.after(moves[0]); moves.size() == 1 && is_book_material(next))
    added_.set(position, {{moves[0], -best_score(add(next))}});
  else
    added_.set(position, scored_moves(position));
  return added_.moves_in(position);
}

void BookSearch::add_until_lost(const PlayedGame& played) {
  if (played.result == Result::draw) return;
  const auto is_imposed = [](const Position& position) { return std::ranges::count(book_roots(), position) > 0; };
  double at_start = 0;
  for (std::size_t ply = 0; ply < played.game.moves().size(); ++ply) {
    const Position& position = played.game.positions()[ply];
    if (!is_book_material(position)) return;
    const std::span<const BookMove> moves = add(position);
    const bool winner_moves = played.result == win_for(position.side);
    const Score best = winner_moves ? -best_score(moves) : best_score(moves);
    const Score after_move =
        winner_moves ? best : std::ranges::find(moves, played.game.moves()[ply], &BookMove::move)->score;
    if (ply == 0 || is_imposed(position))
      at_start = std::min(engine_.wdl().chances(best, position).expected_points(), 0.5);
    if (is_imposed(played.game.positions()[ply + 1])) continue;
    if (engine_.wdl().chances(after_move, position).expected_points() <= at_start / 2) return;
  }
}

PlayedGame BookSearch::play_from_book(const Game& opening, std::uint64_t nodes, Random random) {
  nodes += random.below(nodes / 8 + 1);  // Or else games from one line of the book would be the same.
  std::vector<ScoredPosition> scores;
  const MoveChooser choose = [&](const Game& game) {
    if (const auto found = choose_among(book_.moves_in(game.position()), random.fork(game.moves().size())))
      return found->move;
    engine_.set_option("MultiPV", "1");
    const BookMove best = search(game, {}, nodes).front();
    scores.push_back({game.position(), game.king_steps(), best.score});
    return best.move;
  };
  const auto adjudicate = [&](const Game& game) -> std::optional<GameEnd> {
    if (const std::optional<Result> agreed = agreed_result(scores)) return GameEnd(*agreed, Termination::scores);
    if (std::ssize(game.moves()) < kMaxSelfPlayPlies) return std::nullopt;
    return GameEnd(Result::draw, Termination::move_limit);
  };
  return play_game(opening, choose, choose, {.adjudicate = adjudicate});
}

// Most moves lose a man, and an exact score for each would take the nodes that the choice among the good ones needs.
std::vector<BookMove> BookSearch::scored_moves(const Position& position) {
  engine_.set_option("MultiPV", std::to_string(kMaxMultiPv));
  std::vector<BookMove> shallow = search(Game(position), {}, 1 + nodes_ / kFirstSearchDivisor), deep;
  // Should the contenders turn out poor, others take their place.
  for (Score best = best_score(shallow);; best = best_score(deep)) {
    std::vector<Move> contenders;
    std::erase_if(shallow, [&](const BookMove& scored) {
      const bool contends = scored.score >= best - kContenderMargin;
      if (contends) contenders.push_back(scored.move);
      return contends;
    });
    if (contenders.empty()) break;
    std::ranges::copy(search(Game(position), std::move(contenders), nodes_), std::back_inserter(deep));
  }
  std::ranges::copy(shallow, std::back_inserter(deep));
  return deep;
}

// The lines of the last whole depth, the best first. No moves means all.
std::vector<BookMove> BookSearch::search(const Game& game, std::vector<Move> moves, std::uint64_t nodes) {
  engine_.set_game(game);
  Limits limits = Limits::soft(nodes);
  limits.searchmoves = std::move(moves);
  const SearchResult result = engine_.search(limits, {.wants_stop = interrupted});
  if (interrupted()) throw Interrupted{};
  std::vector<BookMove> scored;
  scored.reserve(result.lines.size());
  for (const SearchInfo& report : result.lines) scored.push_back({report.line.front(), report.score});
  return scored;
}

}  // namespace damier
