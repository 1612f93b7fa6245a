#include "engine/engine.hpp"

#include "engine/analysis/solution_text.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "protocol/python/engine_options.hpp"

namespace damier::python {
namespace {

using SharedEngine = Synchronized<Engine>;

// Returns work(engine, gil), and warns of what the engine has had to do without.
template <typename Work>
auto use_engine(SharedEngine& shared, Work work) {
  std::vector<std::string> faults;
  auto result = shared.use([&](Engine& engine, ReleasedGil& gil) {
    auto its_result = work(engine, gil);
    faults = engine.take_faults();
    return its_result;
  });
  warn(faults);
  return result;
}

void make_engine(SharedEngine* made, const nb::kwargs& keywords) {
  const Keywords given = read_keywords(keywords);
  Engine engine = without_gil([&](ReleasedGil&) {
    // An engine would only mention a folder without tables.
    if (!given.options.endgame_path.empty()) require_table_folder(path_from(given.options.endgame_path));
    return Engine(given.options);
  });
  warn(engine.take_faults());
  new (made) SharedEngine(std::in_place, std::move(engine));
}

void configure(SharedEngine& shared, const nb::kwargs& keywords) {
  const Keywords given = read_keywords(keywords);
  warn(shared.use([&](Engine& engine, ReleasedGil&) {
    for (const Option* option : given.named) engine.set_option(option->name, option->get(given.options));
    return engine.take_faults();
  }));
}

struct ScoredLine {
  std::vector<Move> pv;
  Score score = kDraw;
  Chances chances;
};

struct Found : ScoredLine {
  std::vector<ScoredLine> lines;
  int depth = 0;
  std::uint64_t nodes = 0;
  bool is_from_book = false;
  std::optional<double> paper_value;
};

Found found_in(const SearchResult& result, const Engine& engine) {
  const auto scored = [&](const SearchInfo& info) {
    return ScoredLine{info.line, info.score,
                      engine.wdl().chances(info.score, engine.game().position(), info.is_from_tables)};
  };
  const SearchInfo best = result.best ? result.lines.at(0) : SearchInfo{.score = result.score};
  Found found{scored(best), {}, best.depth, result.nodes, best.is_from_book, result.paper_value};
  for (const SearchInfo& info : result.lines) found.lines.push_back(scored(info));
  return found;
}

Milliseconds from_seconds(std::string_view name, double seconds) {
  constexpr double kMaxSeconds = 1e9;
  if (!(seconds >= 0 && seconds <= kMaxSeconds)) throw Error("{} must be from 0 to 1e9 seconds, not {}", name, seconds);
  return Seconds(seconds);
}

// The board is a copy, as another thread may move on the caller's.
Found search_board(SharedEngine& shared, Game game, std::optional<std::int64_t> depth,
                   std::optional<std::int64_t> nodes, std::optional<double> time, std::optional<std::int64_t> mate,
                   std::optional<double> clock, double increment, std::optional<std::int64_t> moves_to_go,
                   std::optional<std::vector<Move>> root_moves) {
  Limits limits = limits_of(depth, nodes);
  if (time) limits.move_time = from_seconds("time", *time);
  if (mate) limits.mate = in_range("mate", *mate, 1, kMaxDepth);
  if (!clock && (increment != 0 || moves_to_go)) throw Error("increment and moves_to_go need a clock");
  if (clock) limits.clock = {from_seconds("clock", *clock), from_seconds("increment", increment)};
  if (moves_to_go) limits.clock->moves_to_go = in_range("moves_to_go", *moves_to_go, 1, INT32_MAX);
  if (!limits.any()) throw Error("a search needs a limit: depth, nodes, time, mate or clock");
  if (root_moves && root_moves->empty()) throw Error("root_moves must have at least one move");
  if (root_moves) limits.searchmoves = *std::move(root_moves);
  return use_engine(shared, [&](Engine& engine, ReleasedGil& gil) {
    engine.set_game(std::move(game));
    return found_in(engine.search(limits, gil.observer()), engine);
  });
}

struct SolvedProblem : analysis::SolutionLists {
  Position position;
  Solution solution;
};

SolvedProblem solve_board(SharedEngine& shared, Game game, std::optional<std::int64_t> nodes,
                          std::optional<double> time) {
  Limits limits = limits_of({}, nodes);
  if (time) limits.move_time = from_seconds("time", *time);
  if (!limits.any()) throw Error("solving needs a limit: nodes or time");
  return use_engine(shared, [&](Engine& engine, ReleasedGil& gil) {
    engine.set_game(std::move(game));
    const Solution solution = engine.solve(limits, gil.observer().wants_stop);
    return SolvedProblem{analysis::lists_of(solution), engine.game().position(), solution};
  });
}

std::optional<Move> move_at(const ScoredLine& line, std::size_t ply) {
  return ply < line.pv.size() ? std::optional(line.pv[ply]) : std::nullopt;
}

void bind_results(nb::module_& module) {
  nb::class_<ScoredLine>(module, "ScoredLine", "A line of best play, and what it is worth to the side to move.")
      .def_prop_ro(
          "move", [](const ScoredLine& line) { return move_at(line, 0); },
          "The first move, or None if there is no legal one.")
      .def_ro("pv", &ScoredLine::pv, nb::rv_policy::copy, "The principal variation.")
      .def_ro("score", &ScoredLine::score, "In hundredths of a man. Beyond 19,000 either way the game is decided.")
      .def_prop_ro(
          "mate",
          [](const ScoredLine& line) {
            return counts_plies(line.score) ? std::optional(moves_to_end(line.score)) : std::nullopt;
          },
          "The winner's moves to the end of the game, negative for the loser, or None if the end is not in sight.")
      .def_prop_ro(
          "wdl",
          [](const ScoredLine& line) { return std::tuple(line.chances.win, line.chances.draw, line.chances.loss); },
          "The chances of a win, a draw and a loss, in thousandths.")
      .def("__repr__",
           [](const ScoredLine& line) { return fmt::format("<score {}, pv {}>", line.score, to_text(line.pv)); });
  nb::class_<Found, ScoredLine>(module, "SearchResult", "The line that the engine would play, and how it was found.")
      .def_prop_ro(
          "ponder", [](const Found& found) { return move_at(found, 1); }, "The reply that it expects, or None.")
      .def_ro("lines", &Found::lines, nb::rv_policy::copy, "As many lines as the option multipv asks for, best first.")
      .def_ro("depth", &Found::depth, "The last that was searched, in plies.")
      .def_ro("nodes", &Found::nodes, "The positions that were searched.")
      .def_ro("is_from_book", &Found::is_from_book, "Whether the opening book chose the move.")
      .def_ro("paper_value", &Found::paper_value, "From -1 to 1 under search='paper', or else None.");
}

void bind_solution(nb::module_& module) {
  using Problem = const SolvedProblem&;
  const auto result = [](Problem problem) {
    const std::optional<Outcome> outcome = problem.solution.verdict.exact();
    return outcome ? std::optional(outcome_name(*outcome)) : std::nullopt;
  };
  const auto summary = [](Problem problem) {
    return analysis::solution_summary(problem.solution, problem.position.side);
  };
  const auto as_pdn = [](Problem problem) {
    return pdn::to_pdn(
        {.start = problem.position, .line = analysis::solution_line(problem.solution, problem.position.side)});
  };
  nb::class_<SolvedProblem>(module, "Solution",
                            "What was proved for the side to move. str() says it in words.\n\n"
                            "The lists are empty unless there is a result.")
      .def_prop_ro("result", result, "'win', 'draw' or 'loss', or None without a proof.")
      .def_prop_ro(
          "at_least", [](Problem problem) { return outcome_name(problem.solution.verdict.at_least); },
          "The worst result that has not been ruled out.")
      .def_prop_ro(
          "at_most", [](Problem problem) { return outcome_name(problem.solution.verdict.at_most); },
          "The best result that has not been ruled out.")
      .def_ro("moves", &SolvedProblem::moves, nb::rv_policy::copy,
              "The first moves that are proved to keep the result.")
      .def_ro("open_moves", &SolvedProblem::open_moves, nb::rv_policy::copy, "The first moves that may keep it too.")
      .def_ro("line", &SolvedProblem::line, nb::rv_policy::copy, "The main line, to an ending that the tables know.")
      .def_ro("only_moves", &SolvedProblem::only_moves,
              "The places in the line at which every other move is proved worse.")
      .def_prop_ro(
          "nodes", [](Problem problem) { return problem.solution.nodes; }, "The positions that were searched.")
      .def("pdn", as_pdn, "The position and its line as PDN, with the other defences as variations.")
      .def("__str__", summary)
      .def("__repr__", [summary](Problem problem) { return fmt::format("<Solution: {}>", summary(problem)); });
}

}  // namespace

void bind_engine(nb::module_& module) {
  bind_results(module);
  bind_solution(module);
  const std::string help =
      "The engine. Threads that share one take turns; to search at once, give each its own.\n\n"
      "Its options are keywords, for which None is the default. `weights` may also be a Network.\n" +
      keywords_help();
  nb::class_<SharedEngine>(module, "Engine", help.c_str())
      .def("__init__", make_engine,
           nb::sig("def __init__(self, **options: bool | int | str | os.PathLike[str] | Network | None) -> None"))
      .def("configure", configure,
           nb::sig("def configure(self, **options: bool | int | str | os.PathLike[str] | Network | None) -> None"),
           "Changes options, in the order given.")
      .def_prop_ro(
          "options",
          [](SharedEngine& shared) {
            return keywords_of(shared.use([](const Engine& engine, ReleasedGil&) { return engine.options(); }));
          },
          nb::sig("def options(self, /) -> dict[str, bool | int | str]"), "A copy of the value of each option.")
      .def(
          "new_game", [](SharedEngine& shared) { shared.use([](Engine& engine, ReleasedGil&) { engine.new_game(); }); },
          "Forgets what earlier searches learned.")
      .def("search", search_board, "board"_a, nb::kw_only(), "depth"_a = nb::none(), "nodes"_a = nb::none(),
           "time"_a = nb::none(), "mate"_a = nb::none(), "clock"_a = nb::none(), "increment"_a = 0.0,
           "moves_to_go"_a = nb::none(), "root_moves"_a = nb::none(),
           "Searches until the first of its limits is reached. The board's past counts through the draw rules.\n\n"
           "`depth` is in plies, and `time` in seconds. `mate` stops at a win within so many moves, or once there is\n"
           "shown to be none. With a `clock`, the seconds that the mover has left, the engine plans its own time.\n"
           "`root_moves` are the only ones to choose from.")
      .def("solve", solve_board, "board"_a, nb::kw_only(), "nodes"_a = nb::none(), "time"_a = nb::none(),
           "Proves the board's result by the rules and the endgame tables, or finds no proof within the limits.\n\n"
           "`time` is in seconds. It returns once nothing is left open, and forgets what earlier searches learned.")
      .def(
          "evaluate",
          [](SharedEngine& shared, const Game& game) {
            return shared.use(
                [position = game.position()](const Engine& engine, ReleasedGil&) { return engine.evaluate(position); });
          },
          "board"_a, "The network's output for the side to move, from -1 to 1, without a search.");
}

}  // namespace damier::python
