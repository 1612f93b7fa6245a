#include <iostream>
#include <mutex>
#include <utility>

#include "engine/analysis/annotation.hpp"
#include "engine/analysis/review.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/command_line.hpp"
#include "protocol/cli/progress.hpp"
#include "protocol/terminal/commands.hpp"
#include "protocol/terminal/game_output.hpp"
#include "protocol/terminal/json_lines.hpp"

namespace damier {
namespace {

constexpr std::size_t kMaxFileBytes = 256 << 20;

struct FileTotals {
  std::size_t games = 0, plies = 0, errors = 0;  // A problem counts as a game of one ply.
};

// One whose moves could not be read may only look like a problem.
bool is_problem(const pdn::Entry& entry) { return entry.errors.empty() && analysis::is_problem(entry.record); }

// A first reading, which tells of faults at once, and of how much work there is.
FileTotals count_plies(pdn::Reader reader) {
  FileTotals totals;
  while (const auto entry = reader.next()) {
    ++totals.games;
    totals.plies += is_problem(*entry) ? 1 : entry->record.line.plies.size();
    totals.errors += entry->errors.size();
    for (const std::string& error : entry->errors) std::cerr << error << '\n';
    if (!entry->record.has_unknown_turn()) continue;
    ++totals.errors;
    std::cerr << fmt::format("game {}: the side to move is unknown; put B or W for the ? in its FEN\n", entry->number);
  }
  if (const auto note = reader.note()) std::cerr << *note << '\n';
  return totals;
}

struct FileSummary {
  std::map<std::string, analysis::Summary> players;
  std::size_t problems = 0;
  bool had_faults = false;  // The engine went without some tables or memory.

  [[nodiscard]] std::string text() const {
    if (players.empty() && problems == 0) return "There is no analysis to sum up.\n";
    return (players.empty() ? "" : analysis::summary_table(players)) +
           (problems == 0 ? "" : fmt::format("Problems that were given their best line: {}\n", problems));
  }
};

// Analyses a few games at a time, each on one core with an engine of that core's own.
class Analyzer {
 public:
  Analyzer(Options options, Limits limits, const FileTotals& totals)
      : limits_(std::move(limits)), total_plies_(totals.plies) {
    const auto workers = static_cast<int>(std::clamp<std::size_t>(totals.games, 1, options.threads));
    // Spare cores help in each search, unless its result has to repeat.
    options.threads = limits_.is_timed() ? options.threads / workers : 1;
    while (std::ssize(engines_) < workers) engines_.push_back(std::make_unique<Engine>(options));
  }

  // Once it is interrupted, games pass through as they are.
  FileSummary run(pdn::Reader reader, GameOutput& output, ReplacedOutput& json) && {
    constexpr std::size_t kGamesForEachHelper = 8;
    while (auto entry = reader.next()) {
      games_.push_back(std::move(*entry));
      if (games_.size() > kGamesForEachHelper * (engines_.size() - 1)) flush(output, json);
    }
    flush(output, json);
    return std::move(summary_);
  }

 private:
  void flush(GameOutput& output, ReplacedOutput& json) {
    std::vector<Findings> findings(games_.size());
    parallel_for(games_.size(), static_cast<int>(engines_.size()), [&](std::size_t game, int worker) {
      if (interrupted()) return;
      if (is_problem(games_[game]))
        findings[game].best_line = solve(*engines_[worker], games_[game].record);
      else
        findings[game].review = review(*engines_[worker], games_[game].record);
      for (const std::string& fault : engines_[worker]->take_faults()) {
        progress_.note(fault);
        const std::lock_guard lock(summary_mutex_);
        summary_.had_faults = true;
      }
    });
    for (const pdn::Entry& game : games_) {
      if (output.shares_terminal())
        progress_.note(fmt::format("{}\n", trim(pdn::to_pdn(game.record))));
      else
        output.write(game.record);
    }
    for (std::size_t game = 0; json && game < games_.size(); ++game)
      json.write(json_line(games_[game], findings[game]));
    games_.clear();
  }

  std::optional<analysis::BestLine> solve(Engine& engine, pdn::Record& problem) {
    auto solution = analysis::solve_problem(engine, problem.start, limits_, interrupted);
    if (!solution) return std::nullopt;
    problem = analysis::with_solution(std::move(problem), *solution);
    count_ply();
    const std::lock_guard lock(summary_mutex_);
    ++summary_.problems;
    return solution;
  }

  std::optional<analysis::GameReview> review(Engine& engine, pdn::Record& game) {
    const auto on_move = [this](std::size_t /*ply*/, const analysis::MoveAnalysis& /*analysed*/) { count_ply(); };
    auto reviewed = analysis::review_game(engine, game, limits_, {on_move, interrupted});
    if (!reviewed) return std::nullopt;
    game = analysis::annotated(std::move(game), reviewed->moves);
    const std::lock_guard lock(summary_mutex_);
    for (const analysis::MoveAnalysis& analysed : reviewed->moves)
      summary_.players[analysis::player_name(game, analysed.mover)].add(analysed);
    return reviewed;
  }

  void count_ply() { progress_.count(total_plies_, "plies"); }

  Limits limits_;
  std::vector<std::unique_ptr<Engine>> engines_;
  std::vector<pdn::Entry> games_;
  FileSummary summary_;
  std::mutex summary_mutex_;
  std::size_t total_plies_;
  Progress progress_;
};

}  // namespace

int analyze_command(Arguments arguments) {
  constexpr int kDefaultMoveTime = 500;
  Path file, json_file;
  Destination destination;
  Limits limits;
  Options options{.threads = available_cores(), .move_overhead_ms = 0};
  CommandLine line("damier analyze GAMES.pdn [options]",
                   "Writes the games again with the score and the chances after each move, marks and better lines on\n"
                   "the poor ones, and the move that lost the game. A position without moves gets its best line.\n"
                   "Your own comments stay. The file - is standard input.",
                   {"damier analyze damier-games.pdn", "damier analyze match.pdn --movetime 2000 --out analysed.pdn",
                    "damier analyze match.pdn --depth 12 --out match.pdn --overwrite"});
  line.operand("GAMES.pdn", file);
  line.path("json", json_file, "FILE", "also write a line of JSON for each game");
  destination.add_flags(line);
  add_limit_flags(line, limits, kDefaultMoveTime);
  add_engine_flags(line, options, {"level", "seed"});
  line.parse(arguments);
  if (!limits.any()) limits.move_time = Milliseconds(kDefaultMoveTime);
  file = input_path(file);
  destination.may_print = !is_printed(json_file);

  const std::string bytes = read_file(file, kMaxFileBytes);
  catch_interrupts();
  add_engine_inputs(destination.guard, options);
  GameOutput output(destination, std::array{file});
  ReplacedOutput json = destination.guard.replacing("--json", output_path(json_file));
  const FileTotals totals = count_plies({file.string(), bytes});
  const FileSummary summary = Analyzer(options, limits, totals).run({file.string(), bytes}, output, json);
  output.finish();
  json.commit();
  std::cerr << summary.text();
  if (interrupted()) throw Error("interrupted; the games that were not finished are written as they were");
  return totals.errors == 0 && !summary.had_faults ? 0 : 1;
}

}  // namespace damier
