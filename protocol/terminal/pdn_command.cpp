#include <iostream>

#include "protocol/terminal/commands.hpp"
#include "protocol/terminal/game_files.hpp"

namespace damier {
namespace {

struct Totals {
  std::size_t games = 0, plies = 0, errors = 0;

  void report(std::string_view error) {
    std::cerr << fmt::format("{}\n", error);
    ++errors;
  }
};

// Says whether the file could be read to its end. An error in writing is thrown, as there is no going on after it.
bool copy_games(const Path& file, std::optional<ReplacedOutput>& output, Totals& totals) {
  std::optional<pdn::Reader> reader;
  for (;;) {
    std::optional<pdn::Entry> entry;
    try {
      if (!reader) reader.emplace(file);
      entry = next_game(*reader, UnknownTurn::is_allowed);
    } catch (const Error& error) {
      totals.report(error.what());
      return false;
    }
    if (!entry) return true;
    ++totals.games;
    totals.plies += entry->record.line.plies.size();
    totals.errors += entry->errors.size();
    if (output) write_game(*output, entry->record);
  }
}

}  // namespace

int pdn_command(Arguments arguments) {
  std::vector<Path> files;
  Path out;
  OutputGuard guard;
  bool only_check = false;
  CommandLine command_line(
      "damier pdn GAMES.pdn... [options]",
      "Checks every move of the games, and writes them again as clean PDN 3.0. A game with an error is kept up to\n"
      "there, with the rest in a comment, and the exit status is 1. The file - is standard input.",
      {"damier pdn old.pdn > clean.pdn", "damier pdn --check *.pdn", "damier pdn round1.pdn round2.pdn --out all.pdn"});
  command_line.operands("GAMES.pdn", files);
  command_line.path("out", out, "FILE", "write here, and not to standard output");
  add_overwrite_flag(command_line, guard);
  command_line.flag("check", only_check, "report the errors and the totals, and write no games");
  command_line.parse(arguments);
  if (only_check && command_line.given("out")) throw UsageError("--check writes no games, so it takes no --out");
  for (const Path& file : files) guard.reads(input_path(file));

  std::optional<ReplacedOutput> output;
  if (!only_check) output = open_out(guard, out);
  Totals totals;
  try {
    bool is_whole = true;
    for (const Path& file : files) is_whole &= copy_games(input_path(file), output, totals);
    // A file that --out names keeps what it has, unless every input could be read.
    if (output && is_whole) output->commit();
  } catch (const Error& error) {
    totals.report(error.what());
  }
  std::cerr << fmt::format("{} games, {} plies, {} errors\n", totals.games, totals.plies, totals.errors);
  return totals.errors == 0 ? 0 : 1;
}

}  // namespace damier
