#include <array>
#include <iostream>

#include "engine/engine.hpp"
#include "engine/rules/score.hpp"
#include "protocol/cli/command_line.hpp"
#include "protocol/serve.hpp"
#include "protocol/terminal/commands.hpp"

namespace damier {
namespace {

int bench_command(Arguments arguments) {
  Options options;
  int depth = kBenchDepth;
  CommandLine line("damier bench [options]",
                   "Searches fixed positions. The last line gives the nodes, which are the search's signature, and "
                   "the speed.",
                   {"damier bench", "DAMIER_SIMD=avx2 damier bench --depth 16"});
  line.integer("depth", depth, 1, kMaxDepth, "plies to search");
  add_engine_flags(line, options);
  line.parse(arguments);
  run_bench(options, depth, std::cout);
  return 0;
}

constexpr std::array kCommands{
    Command{"play", "play a game in the terminal", play_command},
    Command{"analyze", "add scores, marks and better lines to games", analyze_command},
    Command{"solve", "prove the results of problems", solve_command},
    Command{"book", "list a position's moves in the opening book", book_moves_command},
    Command{"pdn", "check games, and rewrite them as clean PDN", pdn_command},
    Command{"bench", "search fixed positions, for the speed and the search's signature", bench_command},
};

int speak_protocol(Arguments arguments) {
  Options options;
  CommandLine line("damier [options]\n       damier COMMAND [options]",
                   "An English checkers engine. Without a command it speaks UCI, UGI or Hub on standard input and "
                   "output.\n\n" +
                       describe(kCommands),
                   {"echo 'go movetime 1000' | damier", "damier --weights runs/first/best.net", "damier bench"});
  add_engine_flags(line, options);
  line.parse(arguments);
  Engine engine(options);
  std::ios::sync_with_stdio(false);
  serve(engine, *std::cin.rdbuf(), std::cout);
  return 0;
}

int engine_main(Arguments arguments) {
  if (arguments.empty() || arguments.front().starts_with('-')) return speak_protocol(arguments);
  // Clients written for Scan start an engine with this word.
  if (arguments.front() == "hub") return speak_protocol(arguments.subspan(1));
  return run_command("damier", "An English checkers engine.", kCommands, arguments);
}

}  // namespace
}  // namespace damier

int main(int argc, char** argv) { return damier::run_program("damier", argc, argv, damier::engine_main); }
