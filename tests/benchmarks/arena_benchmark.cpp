// Puts damier-arena under load, and watches its memory and its processor time from outside.

#include <unistd.h>

#include <algorithm>
#include <iostream>
#include <nlohmann/json.hpp>
#include <thread>

#include "engine/support/system.hpp"
#include "protocol/cli/command_line.hpp"
#include "tests/support/fixtures.hpp"
#include "training/arena/engines/child_process.hpp"

namespace damier {
namespace {

constexpr int kConcurrency = 2;

struct Load {
  std::string name, limit, value;
  int games;
};

struct Footprint {
  std::vector<double> megabytes;  // Resident, ten times a second.
  double processor_seconds = 0;
};

// The numbers of /proc/ID/stat, under the places that proc(5) gives them.
double process_statistic(pid_t id, std::size_t place) {
  const std::string text = contents_of(fmt::format("/proc/{}/stat", id));
  return to_real(split_words(std::string_view(text).substr(text.rfind(')') + 1)).at(place - 3)).value();
}

void pass_on(const arena::Descriptor& stream) {
  std::array<char, 4096> buffer{};
  for (ssize_t count = 0; (count = read(stream.number(), buffer.data(), buffer.size())) > 0;)
    std::cerr.write(buffer.data(), count);
}

Footprint watch(const arena::ChildProcess& child) {
  constexpr std::size_t kUserTicks = 14, kSystemTicks = 15, kResidentPages = 24;
  Footprint footprint;
  for (bool ended = false; !ended;) {
    std::this_thread::sleep_for(Milliseconds(100));
    ended = child.exit_status().has_value();
    pass_on(child.errors);
    if (const double pages = process_statistic(child.id(), kResidentPages); pages > 0)
      footprint.megabytes.push_back(pages * getpagesize() / (1 << 20));
  }
  if (child.exit_status() != "exited with status 0") throw Error("the arena {}", *child.exit_status());
  footprint.processor_seconds =
      (process_statistic(child.id(), kUserTicks) + process_statistic(child.id(), kSystemTicks)) /
      static_cast<double>(sysconf(_SC_CLK_TCK));
  return footprint;
}

std::string peaks_by_quarter(const std::vector<double>& samples) {
  std::array<double, 4> peaks{};
  for (std::size_t sample = 0; sample < samples.size(); ++sample) {
    double& peak = peaks[sample * peaks.size() / samples.size()];
    peak = std::max(peak, samples[sample]);
  }
  std::array<std::string, 4> texts;
  std::ranges::transform(peaks, texts.begin(), [](double peak) { return fmt::format("{:.1f}", peak); });
  return join(texts, " ");
}

// Whether no game was forfeited.
bool run_load(const Load& load, double scale) {
  const ScratchFolder folder;
  const std::string engine = "cmd=" + program_path("damier").string();
  const arena::ChildProcess child(
      {program_path("damier-arena"),
       {"--engine", "name=A", engine, "--engine", "name=B", engine, load.limit, load.value, "--games",
        fmt::format("{}", std::max(2, static_cast<int>(load.games * scale))), "--openings", "11man", "--concurrency",
        fmt::format("{}", kConcurrency), "--pdn", folder / "games.pdn", "--json", folder / "result.json"}});
  const Footprint footprint = watch(child);

  const auto result = nlohmann::json::parse(contents_of(folder / "result.json"));
  const double seconds = result["seconds"], slot_seconds = kConcurrency * seconds;
  double thinking = 0;
  std::map<std::string, int> forfeits;
  for (const auto& side : result["engines"]) {
    thinking += side["seconds"].get<double>();
    for (const auto& kind : side["forfeits"].items()) forfeits[kind.key()] += kind.value().get<int>();
  }
  std::cout << fmt::format("{}: {} games at {} {} in {:.1f} s\n  forfeits:", load.name, result["games"].get<int>(),
                           load.limit, load.value, seconds);
  for (const auto& [kind, count] : forfeits) std::cout << fmt::format("  {} {}", kind, count);
  std::cout << "\n  the arena's peak memory in each quarter, MB: " << peaks_by_quarter(footprint.megabytes)
            << "\n  of the concurrent games' time, no engine was thinking: "
            << fmt::format("{:.2f}", 100 * (1 - thinking / slot_seconds))
            << "%\n  of the concurrent games' time, the arena's processor time: "
            << fmt::format("{:.2f}", 100 * footprint.processor_seconds / slot_seconds) << '%' << std::endl;
  return result["forfeits"].empty();
}

int benchmark_main(Arguments arguments) {
  const std::vector<Load> loads{
      {"share", "--movetime", "10", 100}, {"many", "--depth", "2", 20'000}, {"clock", "--tc", "0.5+0.005", 1000}};
  double scale = 1;
  std::optional<std::size_t> only;
  CommandLine line("arena_benchmark [options]",
                   "Plays three long matches, two games at a time. A forfeit is a failure.",
                   {"arena_benchmark", "arena_benchmark --only clock --scale 0.1"});
  line.real("scale", scale, 0.001, 100, "multiplies the number of games");
  line.option("only", "share|many|clock", "play one of the matches", [&only](const std::string& name) {
    only = parse_choice("--only", name, std::array<std::string_view, 3>{"share", "many", "clock"});
  });
  line.parse(arguments);
  bool sound = true;
  for (std::size_t load = 0; load < loads.size(); ++load)
    if (only.value_or(load) == load) sound = run_load(loads[load], scale) && sound;
  return sound ? 0 : 1;
}

}  // namespace
}  // namespace damier

int main(int argc, char** argv) { return damier::run_program("arena_benchmark", argc, argv, damier::benchmark_main); }
