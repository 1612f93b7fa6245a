#include <algorithm>
#include <cmath>

#include "engine/storage/text_file.hpp"
#include "training/studies/commands.hpp"
#include "training/studies/common/study.hpp"
#include "training/studies/matrix/matrix.hpp"

namespace damier::studies::matrix {
namespace {

void report_strategy(const std::string& side, const std::vector<std::string>& names, const Strategy& strategy,
                     Report& report) {
  report.table(side + "_strategy", {side, "chance"});
  for (std::size_t choice = 0; choice < names.size(); ++choice)
    report.row({names[choice], strategy.probabilities[choice]});
}

const std::string& chosen(const std::vector<std::string>& names, const Strategy& pure) {
  return names[std::ranges::max_element(pure.probabilities) - pure.probabilities.begin()];
}

void report_game(const PayoffTable& table, Report& report) {
  const Solution pure = pure_solution(table.payoffs), mixed = mixed_solution(table.payoffs);
  // A fair game should read 0, not the rounding of a sum of payoffs.
  const auto tidy = [&](double value) { return std::abs(value) < 1e-11 * pure.gap() ? 0.0 : value; };
  report.add("rows", table.row_names.size());
  report.add("columns", table.column_names.size());
  report.add("pure_max_min", pure.rows.guarantee);
  report.add("prudent_row", chosen(table.row_names, pure.rows));
  report.add("pure_min_max", pure.columns.guarantee);
  report.add("prudent_column", chosen(table.column_names, pure.columns));
  const std::vector<Cell> saddles = saddle_points(table.payoffs);
  report.add("saddle_points", saddles.size());
  report.add("mixed_max_min", tidy(mixed.rows.guarantee));
  report.add("mixed_min_max", tidy(mixed.columns.guarantee));
  report.add("value", tidy(mixed.value()));
  if (!saddles.empty()) report.table("saddles", {"saddle_row", "saddle_column"});
  for (const Cell& cell : saddles) report.row({table.row_names[cell.row], table.column_names[cell.column]});
  report_strategy("row", table.row_names, mixed.rows, report);
  report_strategy("column", table.column_names, mixed.columns, report);
}

Matrix random_game(int max_choices, Random random) {
  Matrix payoffs(1 + random.below(max_choices));
  const int columns = 1 + random.below(max_choices);
  for (std::vector<double>& row : payoffs)
    for (int column = 0; column < columns; ++column) row.push_back(random.below(19) - 9);
  return payoffs;
}

void report_random_games(int games, int max_choices, const StudySettings& settings, Report& report) {
  using Gaps = std::pair<double, double>;  // Of the pure and of the mixed solution.
  const std::vector<Gaps> gaps = settings.run_jobs("games", games, [&](std::size_t game) {
    const Matrix payoffs = random_game(max_choices, settings.random().fork(game));
    return Gaps(pure_solution(payoffs).gap(), std::abs(mixed_solution(payoffs).gap()));
  });
  report.section("random_games",
                 fmt::format("Random games, up to {} choices a side, payoffs from -9 to 9", max_choices));
  report.add("games", games);
  report.add("with_a_saddle_point", std::ranges::count(gaps, 0.0, &Gaps::first));
  report.add("widest_pure_gap", std::ranges::max(gaps).first);
  report.add("widest_mixed_gap", std::ranges::max(gaps, {}, &Gaps::second).second);
}

}  // namespace
}  // namespace damier::studies::matrix

int damier::studies::matrix_study(Arguments arguments) {
  using namespace matrix;
  constexpr std::size_t kMaxFileBytes = 4 << 20;
  StudySettings settings;
  std::optional<Path> file;
  Labels labels = Labels::detect;
  DecimalMark mark = DecimalMark::detect;
  int games = 2000, max_choices = 12;
  CommandLine line("damier-train study matrix [FILE.csv] [options]",
                   "Finds the value, the saddle points and optimal mixed strategies of a zero-sum game. An entry is "
                   "what the\ncolumn player pays the row player. Without a file it solves the thesis's examples, "
                   "rock-paper-scissors,\nand random games, on which max-min must equal min-max.",
                   {"damier-train study matrix", "damier-train study matrix game.csv --json",
                    "damier-train study matrix --games 100 --size 100"});
  line.optional_operand(file);
  line.choice("labels", labels, {"detect", "none", "rows", "columns", "both"}, "which choices the file names");
  line.choice("decimal", mark, {"detect", "point", "comma"}, "the file's decimal mark");
  line.integer("games", games, 1, 1'000'000, "how many random games");
  line.integer("size", max_choices, 1, kMaxChoices, "the most choices that a player has in a random game");
  settings.parse(line, arguments);

  Report report;
  if (file) {
    if (line.given("games") || line.given("size")) throw UsageError("--games and --size do not go with a file");
    const std::string text = read_text_file(*file, kMaxFileBytes);
    report.section("game", "The game");
    naming_file(*file, [&] { report_game(read_payoff_table(text, labels, mark), report); });
  } else {
    report.section("figure_1_4", "The thesis, Figure 1.4");
    report_game(read_payoff_table("2,0,-2\n5,-1,1\n0,-2,3"), report);
    report.section("figure_1_5", "The thesis, Figures 1.1 and 1.5");
    report_game(read_payoff_table("1,4,1\n2,3,4\n0,-2,7"), report);
    report.section("rock_paper_scissors", "Rock-paper-scissors");
    report_game(read_payoff_table(",rock,paper,scissors\nrock,0,-1,1\npaper,1,0,-1\nscissors,-1,1,0"), report);
    report_random_games(games, max_choices, settings, report);
  }
  settings.print(report);
  return 0;
}
