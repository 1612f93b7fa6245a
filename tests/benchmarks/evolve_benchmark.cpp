// The games a second of `evolve --preset paper` beside those of plain_paper, in rounds that take turns.
// With --es it times that preset, which has no plain program.
//   evolve_benchmark [--rounds N] [--generations N] [--es]

#include <sys/resource.h>

#include <algorithm>
#include <future>
#include <iostream>
#include <nlohmann/json.hpp>

#include "protocol/cli/command_line.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

std::string output_of(const std::string& command) {
  const ShellResult result = shell(command);
  if (result.status != 0) throw Error("{}: {}", command, result.err);
  return result.out;
}

double plain_speed(int games, int seed) {
  return std::stod(output_of(fmt::format("{} games {} {} | sed -n 's|^games/s ||p'", PLAIN_PAPER, games, seed)));
}

// By the run's own log, whose seconds include mutation, selection and the writing of the run folder.
double evolve_speed(const std::string& flags, int threads) {
  const ScratchFolder folder;
  output_of(fmt::format("DAMIER_SIMD=${{DAMIER_SIMD:-avx2}} damier-train evolve {} --threads {} --out {}", flags,
                        threads, folder.path().string()));
  double games = 0, seconds = 0;
  const std::string log = contents_of(folder / "log.jsonl");
  for (const std::string_view line : split(trim(log), '\n')) {
    const auto generation = nlohmann::json::parse(line);
    games += generation["games"].get<double>();
    seconds += generation["seconds"].get<double>();
  }
  return games / seconds;
}

// Two runs that share nothing but the machine: what its second core is worth at most.
double speed_of_two_apart(const std::string& flags) {
  auto other = std::async(std::launch::async, evolve_speed, flags, 1);
  const double own = evolve_speed(flags, 1);
  return own + other.get();
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[values.size() / 2] + values[(values.size() - 1) / 2]) / 2;
}

int benchmark_main(Arguments arguments) {
  int rounds = 3, generations = 5, plain_games = 10;
  CommandLine line("evolve_benchmark [options]", "Times the paper's evolution beside the plain program.",
                   {"evolve_benchmark --rounds 5"});
  line.integer("rounds", rounds, 1, 100, "each with a seed of its own");
  line.integer("generations", generations, 1, 10000, "that the trainer plays in a round");
  line.integer("plain-games", plain_games, 1, 10000, "that the plain program plays in a round");
  bool es = false;
  line.flag("es", es, "time the es preset, on one thread and on two");
  line.parse(arguments);

  std::vector<double> over_plain, over_one, ceiling;
  for (int seed = 1; seed <= rounds; ++seed) {
    const std::string flags =
        fmt::format("--measure-every 0 --preset {} --seed {} --generations {}", es ? "es" : "paper", seed, generations);
    const double plain = es ? 0 : plain_speed(plain_games, seed);
    const double one = evolve_speed(flags, 1), two = evolve_speed(flags, 2);
    std::cout << fmt::format("games/s: {}one thread {:.1f}, two threads {:.1f}",
                             es ? "" : fmt::format("plain {:.3f}, ", plain), one, two)
              << std::endl;
    if (!es) over_plain.push_back(one / plain);
    over_one.push_back(two / one);
    ceiling.push_back(speed_of_two_apart(flags) / one);
  }
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  std::cout << fmt::format("medians: {}two threads {:.2f} times one (two separate runs: {:.2f}); peak memory {} MB\n",
                           es ? "" : fmt::format("one thread is {:.0f} times the plain program, ", median(over_plain)),
                           median(over_one), median(ceiling), usage.ru_maxrss / 1024);
  return 0;
}

}  // namespace
}  // namespace damier

int main(int argc, char** argv) { return damier::run_program("evolve_benchmark", argc, argv, damier::benchmark_main); }
