#include "training/studies/study.hpp"

#include <array>
#include <iostream>

#include "protocol/cli/flags.hpp"
#include "protocol/cli/progress.hpp"

namespace damier::studies {
namespace {

constexpr std::array kStudies{
    Command{"reversi", "every game of Reversi on a small board, and weighted squares", reversi_study},
    Command{"rook", "king and rook against king: minimax beside the exact solution", rook_study},
    Command{"matrix", "the value and the optimal strategies of a zero-sum game", matrix_study},
    Command{"rps", "strategies for rock-paper-scissors that evolve against an opponent", rps_study},
    Command{"islands", "the automata of the tile game Small Islands, ranked and evolved", islands_study},
};

}  // namespace

void StudyFlags::add_to(CommandLine& line) {
  add_seed_flag(line, seed);
  add_threads_flag(line, threads);
  line.flag("json", json, "print the figures as JSON");
}

void StudyFlags::print(const Report& report) const { std::cout << (json ? report.json() : report.text()); }

void StudyFlags::run_jobs(std::string_view what, std::size_t jobs, const std::function<void(std::size_t)>& work) const {
  Progress progress;
  std::mutex counting;
  std::size_t done = 0;
  parallel_for(jobs, threads, [&](std::size_t job, int) {
    work(job);
    const std::scoped_lock lock(counting);
    ++done;
    progress.update(static_cast<double>(done) / static_cast<double>(jobs),
                    fmt::format("{} {} of {}", what, done, jobs));
  });
}

bool on_curve(int generation, int generations) {
  return generation == 1 || generation == generations || generation % std::max(1, generations / 10) == 0;
}

int study_command(Arguments arguments) {
  return run_command("damier-train study",
                     "Repeats small published experiments with the search and the evolution that checkers uses.",
                     kStudies, arguments);
}

}  // namespace damier::studies
