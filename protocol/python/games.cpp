#include "engine/search/paper/paper_search.hpp"
#include "protocol/python/bindings.hpp"
#include "training/games/openings.hpp"

// Games between networks, by the trainer's own loop and players.
namespace damier::python {
namespace {

// A move's search cannot be interrupted, so these keep it to seconds. The trainer has the same limit of depth.
constexpr int kMaxPaperDepth = 12, kMaxNodesAMove = 1'000'000;
constexpr int kMaxMovesEach = 1000, kMaxGamesACall = 100'000'000;

using Pair = std::pair<SharedNetwork, SharedNetwork>;

SearchedGame play_as_in_paper(const Game& opening, const Pair& pair, int depth, int max_moves, ReleasedGil& gil) {
  PaperSearch black(pair.first.packed(), {.depth = depth}), white(pair.second.packed(), {.depth = depth});
  const MoveChooser choose = [&](const Game& game) {
    gil.throw_if_interrupted();
    return (game.position().side == Colour::black ? black : white).best_move(game.position());
  };
  return {play_game(opening, choose, choose, {.max_plies = 2 * max_moves})};
}

SearchedGame play_with_full_search(const Game& opening, const Pair& pair, int nodes, ReleasedGil& gil) {
  const EndgameTables& tables = built_in_tables();
  Searcher black(pair.first.packed(), tables, nodes), white(pair.second.packed(), tables, nodes);
  std::vector<ScoredPosition> scores;
  const MoveChooser choose = [&](const Game& game) {
    gil.throw_if_interrupted();
    const SearchResult found = (game.position().side == Colour::black ? black : white).search(game);
    scores.push_back({game.position(), game.king_steps(), found.score});
    return *found.best;
  };
  PlayedGame played = play_game(opening, choose, choose, adjudication_rules(tables));
  return {std::move(played), std::move(scores)};
}

auto play_games(const std::vector<Pair>& pairs, const std::vector<Game>& openings, std::optional<std::int64_t> depth,
                std::optional<std::int64_t> nodes, std::optional<std::int64_t> max_moves, bool keep_boards,
                std::optional<std::int64_t> threads) {
  if (depth.has_value() == nodes.has_value())
    throw Error("give either depth, for the paper's search, or nodes, for the engine's");
  if (nodes && max_moves) throw Error("max_moves is the paper's draw rule, and goes with depth");
  const int effort =
      depth ? in_range("depth", *depth, 1, kMaxPaperDepth) : in_range("nodes", *nodes, 1, kMaxNodesAMove);
  const int moves_each = in_range("max_moves", max_moves.value_or(100), 1, kMaxMovesEach);
  const auto count =
      in_range<std::size_t>("the number of games", std::ssize(pairs) * std::ssize(openings), 0, kMaxGamesACall);

  std::vector<std::int8_t> results(count);
  std::vector<float> leads(count);
  std::vector<std::int32_t> plies(count);
  std::vector<Game> boards(keep_boards ? count : 0);
  SampleColumns columns;
  without_gil([&](ReleasedGil& gil) {
    std::vector<std::vector<TrainingSample>> samples(nodes ? count : 0);
    gil.parallel_for(count, thread_count(threads), [&](std::size_t place) {
      const Pair& pair = pairs[place / openings.size()];
      const Game& opening = openings[place % openings.size()];
      SearchedGame searched = depth ? play_as_in_paper(opening, pair, effort, moves_each, gil)
                                    : play_with_full_search(opening, pair, effort, gil);
      const auto& [game, result, termination] = searched.played;
      const Position& last = game.position();
      results[place] = result == Result::draw ? 0 : result == Result::black_wins ? 1 : -1;
      leads[place] = material_lead(last.side == Colour::black ? last : last.passed());
      plies[place] = static_cast<std::int32_t>(game.moves().size());
      if (nodes) samples[place] = samples_of(searched);
      if (keep_boards) boards[place] = std::move(searched.played.game);
    });
    for (std::vector<TrainingSample>& of_game : samples) columns.add(std::exchange(of_game, {}));
  });
  return std::tuple(to_array<std::int8_t>(std::move(results), {pairs.size(), openings.size()}),
                    to_array<float>(std::move(leads), {pairs.size(), openings.size()}),
                    to_array<std::int32_t>(std::move(plies), {pairs.size(), openings.size()}),
                    std::move(columns).arrays(), std::move(boards));
}

std::vector<Game> random_openings(std::int64_t count, std::uint64_t seed) {
  constexpr int kMaxOpenings = 10'000'000;
  return without_gil([&, size = in_range<std::size_t>("count", count, 0, kMaxOpenings)](ReleasedGil& gil) {
    std::vector<Game> openings;
    while (openings.size() < size) {
      gil.throw_if_interrupted();
      openings.push_back(random_opening(Random(seed).fork(openings.size())));
    }
    return openings;
  });
}

}  // namespace

void bind_games(nb::module_& module) {
  module.def("play_games", play_games, "pairs"_a, "openings"_a, "depth"_a.none(), "nodes"_a.none(),
             "max_moves"_a.none(), "keep_boards"_a, "threads"_a.none());
  module.def("random_openings", random_openings);
  module.def("load_openings", [](const Path& name) {
    return without_gil([&](ReleasedGil&) {
      std::vector<Game> openings;
      for (Game opening : load_opening_list(name.string())) openings.push_back(std::move(opening));
      return openings;
    });
  });
}

}  // namespace damier::python
