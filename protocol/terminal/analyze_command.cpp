#include <iostream>

#include "engine/analysis/annotation.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "protocol/cli/console.hpp"
#include "protocol/cli/progress.hpp"
#include "protocol/terminal/commands.hpp"
#include "protocol/terminal/game_files.hpp"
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
  while (const auto entry = next_game(reader, UnknownTurn::is_an_error)) {
    ++totals.games;
    totals.plies += is_problem(*entry) ? 1 : entry->record.line.plies.size();
    totals.errors += entry->errors.size();
  }
  return totals;
}

struct FileSummary {
  std::map<std::string, analysis::Summary> players;
  std::size_t problems = 0;
  bool had_faults = false;  // The engine went without some tables or memory.

  void add(const pdn::Record& game, const Findings& findings) {
    if (findings.best_line) ++problems;
    if (!findings.review) return;
    for (const analysis::MoveAnalysis& analysed : findings.review->moves)
      players[analysis::player_name(game, analysed.position.side)].add(analysed);
  }

  [[nodiscard]] std::string text() const {
    if (players.empty() && problems == 0) return "There is no analysis to sum up.\n";
    return (players.empty() ? "" : analysis::summary_table(players)) +
           (problems == 0 ? "" : fmt::format("Problems that were given their best line: {}\n", problems));
  }
};

// Also writes the findings into the game. Once it is interrupted, games stay as they are.
Findings analyze_game(Engine& engine, pdn::Entry& game, const Limits& limits, const std::function<void()>& count_ply) {
  if (interrupted()) return {};
  if (is_problem(game)) {
    auto best_line = analysis::solve_problem(engine, game.record.start, limits, interrupted);
    if (!best_line) return {};
    game.record = analysis::with_solution(std::move(game.record), *best_line);
    count_ply();
    return {.best_line = std::move(best_line)};
  }
  const auto on_move = [&](std::size_t /*ply*/, const analysis::MoveAnalysis& /*analysed*/) { count_ply(); };
  auto review = analysis::review_game(engine, game.record, limits, {on_move, interrupted});
  if (review) game.record = analysis::annotated(std::move(game.record), review->moves);
  return {.review = std::move(review)};
}

// Analyses a few games at a time, each on one core with an engine of that core's own, and writes them in order.
FileSummary analyze_games(pdn::Reader reader, const FileTotals& totals, Options options, const Limits& limits,
                          const std::function<void(const pdn::Entry&, const Findings&, Progress&)>& write) {
  constexpr std::size_t kGamesForEachHelper = 8;
  const auto workers = static_cast<int>(std::clamp<std::size_t>(totals.games, 1, options.threads));
  // Spare cores help in each search, unless its result has to repeat.
  options.threads = limits.is_timed() ? options.threads / workers : 1;
  std::vector<std::unique_ptr<Engine>> engines;
  while (std::ssize(engines) < workers) engines.push_back(std::make_unique<Engine>(options));

  FileSummary summary;
  Progress progress;
  for (std::optional<pdn::Entry> next = reader.next(); next;) {
    std::vector<pdn::Entry> games;
    for (; next && games.size() <= kGamesForEachHelper * (engines.size() - 1); next = reader.next())
      games.push_back(std::move(*next));
    std::vector<Findings> findings(games.size());
    parallel_for(games.size(), workers, [&](std::size_t game, int worker) {
      findings[game] =
          analyze_game(*engines[worker], games[game], limits, [&] { progress.count(totals.plies, "plies"); });
    });
    for (const auto& engine : engines)
      for (const std::string& fault : engine->take_faults()) {
        progress.note(fault);
        summary.had_faults = true;
      }
    for (std::size_t game = 0; game < games.size(); ++game) {
      summary.add(games[game].record, findings[game]);
      write(games[game], findings[game], progress);
    }
  }
  return summary;
}

}  // namespace

int analyze_command(Arguments arguments) {
  constexpr int kDefaultMoveTime = 500;
  Path file, out_file, json_file;
  OutputGuard guard;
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
  line.path("out", out_file, "FILE", "write here, and not to standard output");
  add_overwrite_flag(line, guard);
  add_limit_flags(line, limits, kDefaultMoveTime);
  add_engine_flags(line, options, {"level", "seed"});
  line.parse(arguments);
  if (!limits.any()) limits.move_time = Milliseconds(kDefaultMoveTime);
  file = input_path(file);

  const std::string bytes = read_file(file, kMaxFileBytes);
  catch_interrupts();
  add_engine_inputs(guard, options);
  guard.reads(file);
  ReplacedOutput out = open_out(guard, out_file), json = guard.replacing("--json", output_path(json_file));
  const bool shares_terminal = !out && console::is_terminal(stdout) && console::is_terminal(stderr);
  const auto write = [&](const pdn::Entry& game, const Findings& findings, Progress& progress) {
    if (json) json.write(json_line(game, findings));
    if (!out && is_printed(json_file)) return;
    if (shares_terminal) return progress.note(fmt::format("{}\n", trim(pdn::to_pdn(game.record))));
    write_game(out, game.record);
  };
  const FileTotals totals = count_plies({file.string(), bytes});
  const FileSummary summary = analyze_games({file.string(), bytes}, totals, options, limits, write);
  out.commit();
  json.commit();
  std::cerr << summary.text();
  if (interrupted()) throw Error("interrupted; the games that were not finished are written as they were");
  return totals.errors == 0 && !summary.had_faults ? 0 : 1;
}

}  // namespace damier
