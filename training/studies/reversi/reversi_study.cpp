#include <algorithm>

#include "training/evolution/operators/evolve.hpp"
#include "training/evolution/operators/operators.hpp"
#include "training/studies/commands.hpp"
#include "training/studies/common/study.hpp"
#include "training/studies/reversi/game_tree.hpp"
#include "training/studies/reversi/weighted_squares.hpp"

namespace damier::studies::reversi {
namespace {

constexpr std::array<std::string_view, 3> kTieNames{"deeper", "first", "any"};
constexpr std::array kBoards{kFourByFour, kCornerless, kCross, kSixBySix, kEightByEight};
constexpr int kMaxEmptySquares = 12;  // For a walk of the tree, on any board but the narrow cross.
constexpr int kFinalPairs = 1000;

struct Settings : StudySettings {
  Board board = kFourByFour;
  std::optional<Position> position;
  WeightedStrategy strategy;
  Side side = Side::second;
  int generations = 30;
  int pairs = 20;
  evolution::Operators operators;

  [[nodiscard]] Position root() const { return position.value_or(after_first_move(board)); }
};

struct WeightSpecies {
  using Genome = evolution::RealGenes;

  static Genome crossed(const Genome& parent, const Genome& mate, const evolution::Operators& operators,
                        Random& random) {
    return evolution::crossed(parent, mate, operators, random);
  }
  // Only ratios matter, so bounds lose nothing, and they keep a long run's numbers finite.
  static void mutate(Genome& child, const evolution::Operators& operators, Random& random) {
    evolution::mutate(child.values, child.steps, operators, random);
    for (float& weight : child.values) weight = std::clamp(weight, -1000.0F, 1000.0F);
    for (float& step : child.steps) step = std::min(step, 100.0F);
  }
};

Figure names_of(const Board& board, const auto& moves) {
  std::vector<std::string> names(moves.size());
  std::ranges::transform(moves, names.begin(), [&](Square move) { return name_of(board, move); });
  return Figure::list(names);
}

Figure weights_picture(const WeightedStrategy& strategy) {
  const Board& board = strategy.board;
  std::vector<std::string> rows(board.width);
  for (int index = 0; index < board.width * board.width; ++index) {
    const Square square = board.square_at(index / board.width, index % board.width);
    const auto found = std::ranges::find_if(strategy.classes, [&](Squares set) { return (set & only(square)) != 0; });
    const std::size_t number = found - strategy.classes.begin();
    rows[index / board.width] +=
        fmt::format("{:>8}", number < strategy.weights.size() ? fmt::format("{:.2f}", strategy.weights[number]) : "#");
  }
  return Figure::picture(rows);
}

void report_game_counts(const Settings& settings, Report& report) {
  Progress progress;
  const int at_root = std::popcount(settings.board.squares & ~settings.root().discs());
  const GameCounts counts = count_games(settings.board, settings.root(), [&](int empty, std::size_t positions) {
    progress.update(1 - empty / std::max(1.0, 1.0 * at_root),
                    fmt::format("{} positions with {} empty squares", positions, empty));
  });
  report.section("tree", settings.position ? "Every game from the position" : "Every game, with the first move fixed");
  report.add("games", counts.games());
  report.add("first_player_wins", counts.first_wins);
  report.add("second_player_wins", counts.second_wins);
  report.add("drawn", counts.draws);
  report.add("blocked", counts.blocked);
  report.add("shortest_game", counts.shortest);
  report.add("lowest_drawn_score", counts.lowest_drawn_score);
  report.add("first_player_places_the_last_three", counts.first_ends_alone);
  report.add("first_player_wins_in_random_play", Figure::share(counts.first_chance));
  report.add("second_player_wins_in_random_play", Figure::share(counts.second_chance));
}

Position report_perfect_play(const Settings& settings, Report& report) {
  PerfectPlay play = perfect_play(settings.board, settings.root());
  if (!settings.position) play.line.insert(play.line.begin(), legal_moves(settings.board, kStart).front());
  const int lead = play.end.lead_of(Side::first);
  report.section("perfect_play", "Perfect play");
  report.add("winner", lead > 0 ? "first player" : lead < 0 ? "second player" : "neither");
  report.add("first_player_discs", play.end.count(Side::first));
  report.add("second_player_discs", play.end.count(Side::second));
  report.add("line", names_of(settings.board, play.line));
  report.add("alpha_beta_nodes", play.nodes);
  report.add("end", Figure::picture(diagram_of(settings.board, play.end)));
  return play.end;
}

void report_predecessors(const Board& board, const Position& position, const char* title, Report& report) {
  const std::set<Position> reachable = board.is_small() ? reachable_positions(board) : std::set<Position>();
  report.section("predecessors", title);
  report.table("counts", {"last_disc_by", "by_the_formula", "legal", "reachable"});
  for (const Side placer : {Side::first, Side::second}) {
    const Predecessors found = predecessors(position, placer);
    const auto in_games = std::ranges::count_if(found.legal, [&](const Position& p) { return reachable.contains(p); });
    report.row({placer == Side::first ? "first player" : "second player", found.by_formula, found.legal.size(),
                board.is_small() ? Figure(in_games) : Figure()});
  }
}

void report_replies(const Settings& settings, WeightedStrategy strategy, Report& report) {
  report.table("against_every_reply", {"ties", "games", "won", "drawn", "lost", "wins_against_random_play"});
  for (std::size_t ties = 0; ties < kTieNames.size(); ++ties) {
    strategy.ties = static_cast<Ties>(ties);
    const StrategyTree tree = against_every_reply(strategy, settings.side, settings.root());
    report.row({kTieNames[ties], tree.games(), tree.wins, tree.draws, tree.losses, Figure::share(tree.win_chance)});
  }
}

void report_strategy(const Settings& settings, Report& report) {
  report.section("weighted_squares", !settings.board.is_small()     ? "Weighted squares"
                                     : settings.side == Side::first ? "Weighted squares, for the first player"
                                                                    : "Weighted squares, for the second player");
  report.add("plays", names_of(settings.board, settings.strategy.choices(settings.root())));
  report.add("weights", weights_picture(settings.strategy));
  if (settings.board.is_small()) report_replies(settings, settings.strategy, report);
}

// On a small board the fitness is exact. On a large one a whole field plays the same openings, new each generation.
double fitness_of(const WeightedStrategy& strategy, const Settings& settings, const Random& games) {
  if (settings.board.is_small()) return against_every_reply(strategy, settings.side, settings.root()).score();
  double points = 0;
  for (int pair = 0; pair < settings.pairs; ++pair) points += play_pair(strategy, settings.strategy, games.fork(pair));
  return points / settings.pairs;
}

WeightedStrategy evolve_weights(const Settings& settings, std::vector<Report::Row>& curve) {
  const WeightedStrategy& start = settings.strategy;
  const auto strategy_of = [&](const evolution::RealGenes& genes) {
    return WeightedStrategy{start.board, start.classes, genes.values, start.ties, start.depth};
  };
  const auto score = [&](const std::vector<evolution::RealGenes>& field, const Random& games) {
    std::vector<double> fitness(field.size());
    parallel_for(field.size(), settings.threads, [&](std::size_t index, int) {
      fitness[index] = fitness_of(strategy_of(field[index]), settings, games);
    });
    return fitness;
  };
  Progress progress;
  const auto watch = [&](const auto& generation) {
    progress.update(1.0 * generation.number / settings.generations, fmt::format("generation {}", generation.number));
    if (on_curve(generation.number, settings.generations) || settings.operators.reached_by(generation.best_fitness()))
      curve.push_back({generation.number, Figure::share(generation.best_fitness())});
    return true;
  };
  const Random random = settings.random();
  const std::vector ancestors(settings.operators.parents,
                              evolution::RealGenes{start.weights, std::vector(start.weights.size(), 1.0F)});
  const auto field = evolution::with_offspring(WeightSpecies(), ancestors, settings.operators, random.fork("start"));
  return strategy_of(evolution::evolve(WeightSpecies(), field, settings.operators, settings.generations,
                                       random.fork("evolution"), score, watch)
                         .champion());
}

void report_evolution(const Settings& settings, Report& report) {
  std::vector<Report::Row> curve;
  const WeightedStrategy champion = evolve_weights(settings, curve);
  report.section("evolution", settings.board.is_small() ? "Weights evolved for their score against random play"
                                                        : "Weights evolved for their score against those above");
  report.add("weights", weights_picture(champion));
  if (settings.board.is_small()) {
    report_replies(settings, champion, report);
  } else {
    Mean score;
    const Random openings = settings.random().fork("final match");
    for (int pair = 0; pair < kFinalPairs; ++pair)
      score.add(100 * play_pair(champion, settings.strategy, openings.fork(pair)));
    report.add("fresh_games", 2 * kFinalPairs);
    report.add("percent_of_the_points", Figure(score, 1));
  }
  report.table("curve", {"generation", "best_score"}, curve);
}

std::vector<float> read_weights(const Board& board, std::string_view text) {
  std::vector<float> weights;
  for (const std::string_view word : split(text, ','))
    weights.push_back(
        static_cast<float>(parse_real(fmt::format("weight {}", weights.size() + 1), trim(word), -1000, 1000)));
  std::vector<std::string> names;
  for (const Squares squares : square_classes(board)) names.push_back(name_of(board, std::countr_zero(squares)));
  if (weights.size() != names.size())
    throw Error("this board needs {} weights, for {}, not {}", names.size(), join(names, ", "), weights.size());
  return weights;
}

Settings read_settings(Arguments arguments) {
  Settings settings;
  WeightedStrategy& strategy = settings.strategy;
  std::size_t board = 0;
  std::string position, weights;
  CommandLine line("damier-train study reversi [options]",
                   "Counts every game of Reversi on a small board, finds perfect play, tries the strategy of weighted "
                   "squares,\nevolves better weights, and counts a position's predecessors. The 6x6 and 8x8 boards "
                   "are walked only\nfrom a position with at most 12 empty squares.",
                   {"damier-train study reversi", "damier-train study reversi --board cross --generations 0",
                    "damier-train study reversi --board 8x8 --generations 200 --pairs 100",
                    "damier-train study reversi --position 'OXXX/XXXX/OXOX/.X.O X'"});
  line.choice("board", board, {"4x4", "cornerless", "cross", "6x6", "8x8"}, "the board");
  line.text("position", position, "TEXT", "rows of O (first player), X and '.', with '/' between, then O or X to move");
  line.text("weights", weights, "A,B,...", "a weight for each class of squares, instead of the paper's 3, 2 and 1");
  line.choice("side", settings.side, {"first", "second"}, "who follows the weights on a 4x4 board");
  line.choice("ties", strategy.ties, {kTieNames.begin(), kTieNames.end()},
              "how the strategy chooses among equal moves");
  line.integer("depth", strategy.depth, 1, 8, "plies that the strategy looks ahead");
  line.integer("generations", settings.generations, 0, 1'000'000, "generations of weights; 0 evolves none");
  line.integer("pairs", settings.pairs, 1, 1'000'000, "pairs of games that judge a set of weights on a large board");
  evolution::add_operator_flags(line, settings.operators);
  evolution::add_step_flags(line, settings.operators);
  settings.parse(line, arguments);
  evolution::check(settings.operators);

  settings.board = kBoards[board];
  strategy = WeightedStrategy::of_the_paper(settings.board, strategy.ties, strategy.depth);
  if (line.given("weights"))
    strategy.weights = reading_flag("weights", [&] { return read_weights(settings.board, weights); });
  if (line.given("position"))
    settings.position = reading_flag("position", [&] { return read_position(settings.board, position); });
  return settings;
}

}  // namespace
}  // namespace damier::studies::reversi

int damier::studies::reversi_study(Arguments arguments) {
  using namespace reversi;
  const Settings settings = read_settings(arguments);
  const Board& board = settings.board;
  Report report;
  std::optional<Position> end;
  if (board.squares == kCross.squares || std::popcount(board.squares & ~settings.root().discs()) <= kMaxEmptySquares) {
    report_game_counts(settings, report);
    end = report_perfect_play(settings, report);
  }
  if (settings.position)
    report_predecessors(board, *settings.position, "The predecessors of the position", report);
  else if (end)
    report_predecessors(board, *end, "The predecessors of that end", report);
  report_strategy(settings, report);
  if (settings.generations > 0) report_evolution(settings, report);
  settings.print(report);
  return 0;
}
