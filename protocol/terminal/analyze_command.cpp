#include <atomic>
#include <iostream>
#include <utility>

#include "engine/analysis/annotation.hpp"
#include "engine/analysis/game_analysis.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "engine/notation/pdn/writer.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/command_line.hpp"
#include "protocol/cli/progress.hpp"
#include "protocol/terminal/commands.hpp"
#include "protocol/terminal/game_output.hpp"

namespace damier {
namespace {

constexpr std::size_t kMaxFileBytes = 256 << 20;

struct FileTotals {
  std::size_t plies = 0, errors = 0;
};

// A first reading, which tells of faults at once, and of how much work there is.
FileTotals count_plies(pdn::Reader reader) {
  FileTotals totals;
  while (const auto entry = reader.next()) {
    totals.plies += entry->record.line.plies.size();
    totals.errors += entry->errors.size();
    for (const std::string& error : entry->errors) std::cerr << error << '\n';
  }
  if (const auto note = reader.note()) std::cerr << *note << '\n';
  return totals;
}

// Analyses the moves of a few games at a time, each move on one core with an engine of that core's own.
class Analyzer {
 public:
  Analyzer(Options options, Limits limits, std::size_t total_plies)
      : limits_(std::move(limits)), total_plies_(total_plies) {
    const std::size_t workers = std::min<std::size_t>(std::exchange(options.threads, 1), total_plies);
    while (engines_.size() < std::max<std::size_t>(workers, 1)) engines_.push_back(std::make_unique<Engine>(options));
  }

  // Once it is interrupted, games pass through as they are.
  std::map<std::string, analysis::Summary> run(pdn::Reader reader, GameOutput& output) && {
    constexpr std::size_t kPliesForEachWorker = 16, kMaxBufferedGames = 1000;
    while (auto entry = reader.next()) {
      for (analysis::Turn& turn : analysis::turns_of(entry->record)) turns_.push_back(std::move(turn));
      games_.push_back(std::move(entry->record));
      if (turns_.size() >= kPliesForEachWorker * engines_.size() || games_.size() == kMaxBufferedGames) flush(output);
    }
    flush(output);
    return std::move(players_);
  }

 private:
  void flush(GameOutput& output) {
    const std::vector<analysis::MoveAnalysis> analyses = analyse_turns();
    std::span<const analysis::MoveAnalysis> rest = analyses;
    for (pdn::Record& game : games_) {
      const std::size_t plies = game.line.plies.size();
      const auto its_own = rest.first(plies <= rest.size() ? plies : 0);
      rest = rest.subspan(std::min(plies, rest.size()));
      for (const analysis::MoveAnalysis& analysed : its_own)
        players_[analysis::player_name(game, analysed.mover)].add(analysed);
      game = analysis::annotated(std::move(game), its_own);
      if (output.shares_terminal())
        progress_.note(fmt::format("{}\n", trim(pdn::to_pdn(game))));
      else
        output.write(game);
    }
    games_.clear();
    turns_.clear();
  }

  // Those of the first turns, up to any that was interrupted.
  std::vector<analysis::MoveAnalysis> analyse_turns() {
    std::vector<std::optional<analysis::MoveAnalysis>> slots(turns_.size());
    parallel_for(turns_.size(), static_cast<int>(engines_.size()), [&](std::size_t turn, int worker) {
      if (interrupted()) return;
      analysis::MoveAnalysis analysed = analysis::analyse_move(*engines_[worker], turns_[turn], limits_, interrupted);
      for (const std::string& fault : engines_[worker]->take_faults()) progress_.note(fault);
      if (interrupted()) return;
      slots[turn] = std::move(analysed);
      const std::size_t done = ++plies_done_;
      progress_.update(static_cast<double>(done) / static_cast<double>(total_plies_),
                       fmt::format("{} of {} plies", done, total_plies_));
    });
    std::vector<analysis::MoveAnalysis> analyses;
    for (auto slot = slots.begin(); slot != slots.end() && *slot; ++slot) analyses.push_back(std::move(**slot));
    return analyses;
  }

  Limits limits_;
  std::vector<std::unique_ptr<Engine>> engines_;
  std::vector<pdn::Record> games_;
  std::vector<analysis::Turn> turns_;
  std::map<std::string, analysis::Summary> players_;
  std::size_t total_plies_;
  std::atomic<std::size_t> plies_done_ = 0;
  Progress progress_;
};

}  // namespace

int analyze_command(Arguments arguments) {
  constexpr int kDefaultMoveTime = 500;
  Path file;
  Destination destination;
  Limits limits;
  Options options{.threads = available_cores(), .move_overhead_ms = 0};
  CommandLine line("damier analyze GAMES.pdn [options]",
                   "Writes the games again with a score for each move, marks on the poor ones, the better line, and a\n"
                   "summary for each player. Your own comments stay. The file - is standard input.",
                   {"damier analyze damier-games.pdn", "damier analyze match.pdn --movetime 2000 --out analysed.pdn",
                    "damier analyze match.pdn --depth 12 --out match.pdn --overwrite"});
  line.operand("GAMES.pdn", file);
  destination.add_flags(line);
  add_limit_flags(line, limits, kDefaultMoveTime);
  add_engine_flags(line, options, {"level", "seed"});
  line.parse(arguments);
  if (!limits.any()) limits.move_time = Milliseconds(kDefaultMoveTime);
  file = input_path(file);

  const std::string bytes = read_file(file, kMaxFileBytes);
  catch_interrupts();
  GameOutput output(destination, {&file, 1});
  const FileTotals totals = count_plies({file.string(), bytes});
  const auto players = Analyzer(options, limits, totals.plies).run({file.string(), bytes}, output);
  output.finish();
  std::cerr << (players.empty() ? "There is no analysis to sum up.\n" : analysis::summary_table(players));
  if (interrupted()) throw Error("interrupted; the games that were not finished are written as they were");
  return totals.errors == 0 ? 0 : 1;
}

}  // namespace damier
