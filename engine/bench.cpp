#include <array>
#include <ostream>

#include "engine/engine.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/text.hpp"

namespace damier {
namespace {

constexpr std::array<std::string_view, 8> kBenchPositions{
    "B:W21-32:B1-12",
    "W:W17,22-32:B1-4,6-13",
    "B:W17,19,21,23-25,27-32:B1-3,5-12,15",
    "B:W13,19,20,22,23,26,27,30-32:B1-3,6,7,10-12,14,15",
    "W:W14,20,25,26,31,32:B5,6,7,12,15,18",
    "B:WK10,K15,18,24,27,28:B12,16,20,K22,K25,K29",
    "W:WK17,K20,K30,K31:B1,2,K13,K23",
    "B:W12,21,K7:B5,13,K18,K27",
};

}  // namespace

std::uint64_t stoppable_perft(const Position& position, int depth, const std::function<void()>& check) {
  constexpr int kQuickDepth = 5;
  if (depth <= kQuickDepth) return perft(position, depth);
  check();
  std::uint64_t lines = 0;
  for (const Move move : legal_moves(position)) lines += stoppable_perft(position.after(move), depth - 1, check);
  return lines;
}

void run_bench(const Options& options, int depth, std::ostream& out) {
  Engine engine(options);
  SearchInfo total;
  for (const std::string_view fen : kBenchPositions) {
    engine.new_game();
    engine.set_game(Game(parse_fen(fen)));
    const Stopwatch stopwatch;
    const SearchResult result = engine.search({.depth = depth});
    total.elapsed += stopwatch.elapsed();
    total.nodes += result.nodes;
    for (const std::string& fault : engine.take_faults()) out << "error: " << fault << '\n';
    out << fmt::format("{:<54}{:<8}{:>10}", fen, result.best ? to_text(*result.best) : "none", result.nodes)
        << std::endl;
  }
  out << total.nodes << " nodes " << total.nodes_per_second() << " nps\n";
}

}  // namespace damier
