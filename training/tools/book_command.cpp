#include <algorithm>
#include <iostream>
#include <limits>
#include <unordered_map>
#include <unordered_set>

#include "engine/engine.hpp"
#include "engine/support/system.hpp"
#include "protocol/cli/command_line.hpp"
#include "protocol/cli/progress.hpp"
#include "training/games/openings.hpp"
#include "training/tools/tools.hpp"

namespace damier {
namespace {

constexpr double kOutOfReach = std::numeric_limits<double>::infinity();

Score best_of(std::span<const BookMove> moves) { return std::ranges::max(moves, {}, &BookMove::score).score; }

void back_up(Book& book, const Position& position, std::unordered_set<std::uint64_t>& done) {
  const std::span<const BookMove> known = book.moves_in(position);
  if (known.empty() || !done.insert(position.hash()).second) return;
  std::vector<BookMove> moves(known.begin(), known.end());
  for (BookMove& move : moves) {
    const Position next = position.after(move.move);
    back_up(book, next, done);
    if (!book.moves_in(next).empty()) move.score = -best_of(book.moves_in(next));
  }
  book.set(position, std::move(moves));
}

struct Leaf {
  Position position;
  double cost;
};

struct LeafFinder {
  const Book& book;
  double score_per_ply;
  std::unordered_map<std::uint64_t, Leaf> found;

  Leaf cheapest_from(const Position& position) {
    if (position.kings.any() || !can_move(position)) return {position, kOutOfReach};
    const std::span<const BookMove> moves = book.moves_in(position);
    if (moves.empty()) return {position, 0};
    if (const auto known = found.find(position.hash()); known != found.end()) return known->second;
    Leaf cheapest{position, kOutOfReach};
    const Score best = best_of(moves);
    for (const BookMove& move : moves) {
      Leaf leaf = cheapest_from(position.after(move.move));
      leaf.cost += (moves.size() > 1 ? 1 : 0) + (best - move.score) / score_per_ply;
      if (leaf.cost < cheapest.cost) cheapest = leaf;
    }
    return found[position.hash()] = cheapest;
  }
};

// The start, the ballots, and the positions on the way to them.
std::vector<Position> book_roots() {
  std::vector<Position> roots;
  for (const Game& ballot : three_move_ballots())
    for (const Position& position : ballot.positions())
      if (std::ranges::count(roots, position) == 0) roots.push_back(position);
  return roots;
}

// Empty if Ctrl-C came first.
std::vector<BookMove> scored_moves(Engine& engine, const Position& position, std::uint64_t nodes) {
  engine.new_game();
  engine.set_game(Game(position));
  std::vector<BookMove> moves;
  const auto note = [&](const SearchInfo& report) {
    if (report.rank == 1) moves.clear();
    moves.push_back({report.line.front(), report.score});
  };
  (void)engine.search({.soft_nodes = nodes}, {.on_info = note, .wants_stop = interrupted});
  // In the order of the file, so that ties fall the same way after a resume.
  std::ranges::sort(moves, {}, [](const BookMove& scored) { return scored.move.path(); });
  return interrupted() ? std::vector<BookMove>() : moves;
}

}  // namespace

void back_up_scores(Book& book, std::span<const Position> roots) {
  std::unordered_set<std::uint64_t> done;
  for (const Position& root : roots) back_up(book, root, done);
}

std::vector<Position> next_positions(const Book& book, std::span<const Position> roots, double score_per_ply) {
  LeafFinder finder{book, score_per_ply, {}};
  std::vector<Position> positions;
  for (const Position& root : roots) {
    const Leaf leaf = finder.cheapest_from(root);
    if (leaf.cost < kOutOfReach && std::ranges::count(positions, leaf.position) == 0)
      positions.push_back(leaf.position);
  }
  return positions;
}

int book_command(Arguments arguments) {
  CommandLine line(
      "damier-train book --out FILE [options]",
      "Grows an opening book around the 156 ballots by the engine's own search, saving it after each round.",
      {"damier-train book --out my.book --minutes 10", "damier-train book --out my.book --resume --rounds 20",
       "damier --own-book true --book my.book"});
  Path out;
  bool resume = false;
  double minutes = 5, score_per_ply = 4;
  int rounds = 0, threads = available_cores();
  std::uint64_t nodes = 500'000;
  Options options{.hash_megabytes = 16, .multi_pv = 64};
  line.path("out", out, "FILE", "the book");
  line.flag("resume", resume, "grow the book that is there");
  line.real("minutes", minutes, 0, 1e9, "begin no round after this time");
  line.integer("rounds", rounds, 0, 1'000'000, "play this many rounds instead, each of a position for every ballot");
  line.integer("nodes", nodes, 1, 1'000'000'000'000, "a position's search begins no new depth after this many nodes");
  line.real("score-per-ply", score_per_ply, 0.01, 1000, "a move that is this much worse is followed one ply less far");
  add_threads_flag(line, threads);
  add_engine_flags(line, options,
                   {"threads", "multipv", "ponder", "move-overhead", "search", "level", "seed", "own-book", "book"});
  line.parse(arguments);
  line.require("out");
  if (std::error_code ignored; !resume && std::filesystem::exists(out, ignored))
    throw Error("{}: it exists; add --resume to grow it, or choose another --out", out.string());

  Book book = resume ? Book::load(out) : Book();
  std::vector<std::unique_ptr<Engine>> engines(threads);
  for (auto& engine : engines) engine = std::make_unique<Engine>(options);
  const std::vector<Position> roots = book_roots();
  catch_interrupts();
  {
    Progress progress;
    const Stopwatch watch;
    for (int round = 1; !interrupted(); ++round) {
      const std::vector<Position> positions = next_positions(book, roots, score_per_ply);
      std::vector<std::vector<BookMove>> found(positions.size());
      parallel_for(positions.size(), threads, [&](std::size_t job, int worker) {
        found[job] = scored_moves(*engines[worker], positions[job], nodes);
      });
      for (std::size_t job = 0; job < positions.size(); ++job)
        if (!found[job].empty()) book.set(positions[job], found[job]);
      back_up_scores(book, roots);
      replace_file(out, book.encode());
      const double done = rounds > 0 ? static_cast<double>(round) / rounds : watch.seconds() / (60 * minutes);
      progress.update(done, fmt::format("{} positions", book.size()));
      if (done >= 1) break;
    }
  }
  std::cout << fmt::format("{} has {} positions\n", out.string(), book.size());
  return interrupted() ? 1 : 0;
}

}  // namespace damier
