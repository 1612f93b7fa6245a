// One evaluation by each kernel, over neighbouring positions as a search meets them, and the move generator.

#include <benchmark/benchmark.h>

#include "engine/network/packed_network.hpp"
#include "tests/support/fixtures.hpp"

namespace damier {
namespace {

void evaluate(benchmark::State& state, const Network& network, const Kernel* kernel) {
  std::vector<Position> leaves;
  for (const Position& position : played_positions(500, Random(1)))
    for (const Move move : legal_moves(position)) leaves.push_back(position.after(move));
  const PackedNetwork packed(network, *kernel);
  Accumulators last = packed.empty_accumulators();
  while (state.KeepRunningBatch(std::ssize(leaves)))
    for (const Position& leaf : leaves) benchmark::DoNotOptimize(packed.lead(leaf, last));
}

void perft_of_eight_plies(benchmark::State& state) {
  while (state.KeepRunning()) benchmark::DoNotOptimize(perft(Position::start(), 8));
}

}  // namespace
}  // namespace damier

int main(int argc, char** argv) {
  using namespace damier;
  for (const Kernel* kernel : usable_kernels()) {
    benchmark::RegisterBenchmark(fmt::format("paper/{}", kernel->name).c_str(), evaluate,
                                 Network(evolved_paper_network()), kernel);
    benchmark::RegisterBenchmark(fmt::format("strong/{}", kernel->name).c_str(), evaluate,
                                 Network(strewn_strong_network({}, Random(1))), kernel);
  }
  benchmark::RegisterBenchmark("perft/8", perft_of_eight_plies);
  benchmark::Initialize(&argc, argv);
  benchmark::RunSpecifiedBenchmarks();
}
