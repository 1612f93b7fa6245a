// Compares the size and the cost of the report of 840 generations with those of 8,400.

#include <sys/resource.h>

#include <algorithm>
#include <iostream>

#include "engine/support/system.hpp"
#include "protocol/cli/command_line.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

constexpr std::array kGenerations{840, 8400};
constexpr double kMaxMegabytes = 5, kMaxRatio = 10;

void run_trainer(const std::string& arguments) {
  if (const ShellResult result = shell("damier-train " + arguments); result.status != 0) throw Error(result.err);
}

double children_cpu_seconds() {
  rusage usage{};
  getrusage(RUSAGE_CHILDREN, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
}

// The least of several tries.
struct Cost {
  double seconds = 1e9, cpu_seconds = 1e9, megabytes = 0;

  void add_try(const Path& run) {
    const double cpu_before = children_cpu_seconds();
    const Stopwatch watch;
    run_trainer(fmt::format("report '{}'", run.string()));
    seconds = std::min(seconds, watch.seconds());
    cpu_seconds = std::min(cpu_seconds, children_cpu_seconds() - cpu_before);
    megabytes = static_cast<double>(std::filesystem::file_size(run / "report.html")) / 1e6;
  }
};

int benchmark_main(Arguments arguments) {
  const ScratchFolder scratch;
  Path folder = scratch.path();
  int tries = 3;
  CommandLine line("report_benchmark [options]",
                   "Evolves two runs with the paper's 30 players but few and shallow games, and reports on each.",
                   {"report_benchmark", "report_benchmark --folder runs/sizes"});
  line.option("folder", "DIR", "keep the runs here, and reuse them", [&](const std::string& text) { folder = text; });
  line.integer("tries", tries, 1, 100, "reports of each run, of which the fastest counts");
  line.parse(arguments);

  const auto run_of = [&](int generations) { return folder / fmt::format("{}", generations); };
  for (const int generations : kGenerations) {
    std::cerr << "Evolving " << generations << " generations\n";
    const bool is_begun = std::filesystem::exists(run_of(generations));
    run_trainer(fmt::format("evolve --generations {} --out '{}' {}", generations, run_of(generations).string(),
                            is_begun ? "--resume" : "--preset paper --depth 1 --opponents 1 --measure-games 20"));
  }
  std::array<Cost, kGenerations.size()> costs;
  for (int tried = 0; tried < tries; ++tried)
    for (std::size_t run = 0; run < costs.size(); ++run) costs[run].add_try(run_of(kGenerations[run]));

  std::cout << "generations\tMB\tseconds\tcpu_seconds\n";
  for (std::size_t run = 0; run < costs.size(); ++run)
    std::cout << fmt::format("{}\t{:.2f}\t{:.2f}\t{:.2f}\n", kGenerations[run], costs[run].megabytes,
                             costs[run].seconds, costs[run].cpu_seconds);
  const double ratio = costs[1].seconds / costs[0].seconds;
  std::cout << "Ten times the generations take " << fmt::format("{:.1f}", ratio) << " times as long.\n";
  return costs[0].megabytes < kMaxMegabytes && ratio <= kMaxRatio ? 0 : 1;
}

}  // namespace
}  // namespace damier

int main(int argc, char** argv) { return damier::run_program("report_benchmark", argc, argv, damier::benchmark_main); }
