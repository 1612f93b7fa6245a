#include <algorithm>
#include <iostream>

#include "engine/notation/fen.hpp"
#include "engine/notation/pdn/reader.hpp"
#include "protocol/cli/output_flags.hpp"
#include "protocol/cli/progress.hpp"
#include "training/book/book_builder.hpp"
#include "training/games/input_checksum.hpp"

namespace damier {
namespace {

struct BookRequest {
  Path out, from, repair;
  std::string player;
  bool resume = false, is_timed = false, has_own_nodes = false;
  double minutes = 5, score_per_ply = 4;
  std::size_t rounds = 0, positions = 0, self_play = 0;
  int threads = WorkerPool::default_threads();
  std::uint64_t nodes = 500'000, game_nodes = 100'000, seed = 1;
  Options options{.hash_megabytes = 16};
  OutputGuard guard;

  explicit BookRequest(Arguments arguments);
};

BookRequest::BookRequest(Arguments arguments) {
  CommandLine line(
      "damier-train book --out FILE [options]",
      "Grows an opening book around the 156 ballots by the engine's own search, saving it after each round. With\n"
      "--repair, --self-play or --from it does that work instead. It also runs under mpirun.",
      {"damier-train book --out my.book --minutes 10", "damier-train book --out my.book --resume --positions 50000",
       "damier-train book --out my.book --resume --repair match.pdn --player Damier",
       "damier-train book --out deeper.book --from my.book --nodes 5000000", "damier --own-book true --book my.book"});
  line.path("out", out, "FILE", "the book");
  line.flag("resume", resume, "go on with the book that is there");
  add_overwrite_flag(line, guard);
  line.real("minutes", minutes, 0, 1e9,
            "begin no round after this time; the default is for growing with no other limit");
  line.integer("rounds", rounds, 0, 1'000'000, "begin no more rounds than this");
  line.integer("positions", positions, 0, 8'000'000, "begin no round once the book has this many");
  line.integer("nodes", nodes, 1, 1'000'000'000'000,
               "a position's search begins no new depth after this many nodes; a resumed book keeps its own");
  line.real("score-per-ply", score_per_ply, 0.01, 1000, "a move that is this much worse is followed one ply less far");
  line.path("repair", repair, "GAMES.pdn", "extend the book along the games that were lost, to the losing move");
  line.text("player", player, "NAME", "with --repair, take only the games that this player lost");
  line.integer("self-play", self_play, 0, 100'000'000,
               "play this many more games from the book, and repair it from them");
  line.integer("game-nodes", game_nodes, 1, 1'000'000'000'000, "with --self-play, the nodes of a move after the book");
  add_seed_flag(line, seed);
  line.path("from", from, "FILE", "search the positions of this book again");
  add_threads_flag(line, threads);
  add_engine_flags(line, options,
                   {"threads", "multipv", "ponder", "move-overhead", "search", "level", "seed", "own-book", "book"});
  line.parse(arguments);
  line.require("out");

  const auto tasks = std::ranges::count(std::array{!from.empty(), !repair.empty(), self_play > 0}, true);
  if (tasks > 1) throw UsageError("give only one of --repair, --self-play and --from");
  if (line.given("player")) line.require("repair");
  is_timed = line.given("minutes") || (tasks == 0 && rounds == 0 && positions == 0);
  has_own_nodes = line.given("nodes");
  add_engine_inputs(guard, options);
  guard.reads(from);
  guard.reads(repair);
}

ReplacedOutput book_output(BookRequest& request) {
  std::error_code ignored;
  // Even --overwrite cannot mean this: the first round would leave only a part of the old book.
  if (std::filesystem::equivalent(request.from, request.out, ignored))
    throw UsageError("--from needs another file as --out, even with --overwrite");
  ReplacedOutput output = request.guard.replacing("--out", request.out, FileKind::sealed(kBookFormat));
  if (!request.resume && !request.guard.overwrite && !output.is_stream() &&
      std::filesystem::exists(request.out, ignored))
    throw Error("{}: it exists; add --resume to grow it, or --overwrite to start again", request.out.string());
  return output;
}

// Only the root reads files.
Book shared_book(const WorkerPool& pool, const Path& file) {
  return Book::decode(pool.broadcast([&] { return Book::load(file).encode(); }));
}

BookOrigin origin_of(const Options& options, std::uint64_t nodes) {
  std::vector<std::string> flags;
  for (const char* name : {"WeightsFile", "SearchTuning", "EndgamePath", "EndgamePieces"})
    if (const Option& option = find_option(name); option.get(options) != option.get({}))
      flags.push_back(fmt::format("--{} {}", option.flag, option.get(options)));
  if (options.weights_file.empty()) flags.insert(flags.begin(), "the built-in network");
  const std::uint64_t network = options.weights_file.empty()
                                    ? built_in_network_checksum()
                                    : input_checksum(path_from(options.weights_file)).value_or(0);
  const std::string others = fmt::format("{} {} {}", input_checksum(path_from(options.endgame_path)).value_or(0),
                                         options.endgame_pieces, options.search_tuning);
  return {join(flags, " "), hash_of(others, network), nodes};
}

// The book to go on with, under this run's origin. Each rank checks its own files against the root's.
Book first_book(const BookRequest& request, const WorkerPool& pool) {
  Book book = request.resume ? shared_book(pool, request.out) : Book();
  const bool has_origin = book.origin.nodes > 0;
  BookOrigin origin =
      origin_of(request.options, has_origin && !request.has_own_nodes ? book.origin.nodes : request.nodes);
  if (has_origin && origin.checksum != book.origin.checksum)
    throw Error(
        "{}: it was made with {}, and the network, tables or search of this run are not those; go on with the same, or "
        "search its positions again by --from",
        request.out.string(), printable(book.origin.engine));
  if (pool.gather(origin.checksum).front() != origin.checksum) throw Error("the ranks' networks or tables differ");
  if (request.resume && !has_origin && pool.is_root())
    std::cerr << fmt::format("{} does not name its network, and goes on with {}.\n", request.out.string(),
                             origin.engine);
  book.origin = std::move(origin);
  return book;
}

std::vector<PlayedGame> read_lost_games(const Path& file, const std::string& player) {
  std::vector<PlayedGame> games;
  for (pdn::Reader reader(file); const auto entry = reader.next();) {
    if (!entry->errors.empty()) {
      std::cerr << fmt::format("{}; the game is left out\n", entry->errors.front());
      continue;
    }
    for (const Colour loser : {Colour::black, Colour::white})
      if (entry->record.result() == win_for(opponent(loser)) &&
          (player.empty() || lower_case(trim(entry->record.tag(colour_name(loser)))) == lower_case(trim(player))))
        games.push_back({entry->record.game(), win_for(opponent(loser))});
  }
  std::cerr << fmt::format("Games that {} lost: {}\n", player.empty() ? "either player" : in_quotes(player),
                           games.size());
  return games;
}

// The book as its last whole round left it.
Book build_book(const BookRequest& request, const WorkerPool& pool, ReplacedOutput& output) {
  Book start = first_book(request, pool);
  if (request.positions > 0 && start.size() >= request.positions) return start;

  Progress progress;
  const Stopwatch watch;
  std::size_t round = 0, saved = start.size();
  std::optional<double> work_done;
  const auto after_round = [&, first_size = saved](const Book& book, std::optional<double> share) {
    work_done = share;
    double done = work_done.value_or(0);
    const auto limit = [&](auto so_far, auto all) {
      if (all > 0) done = std::max(done, static_cast<double>(so_far) / static_cast<double>(all));
    };
    limit(++round, request.rounds);
    if (request.positions > 0) limit(book.size() - first_size, request.positions - first_size);
    if (request.is_timed) done = std::max(done, watch.seconds() / (60 * request.minutes));
    return pool.broadcast([&] {
      if (std::exchange(saved, book.size()) != book.size() && !output.is_stream()) output.replace(book.encode());
      progress.update(std::min(done, 1.0), fmt::format("{} positions", book.size()));
      return done < 1;
    });
  };

  BookBuilder builder(std::move(start), pool, request.options, after_round);
  try {
    if (!request.from.empty())
      builder.search_again(shared_book(pool, request.from));
    else if (!request.repair.empty())
      builder.repair(pool.broadcast([&] { return read_lost_games(request.repair, request.player); }));
    else if (request.self_play > 0)
      builder.repair_by_self_play(request.self_play, request.game_nodes, Random(request.seed));
    else
      builder.grow(request.score_per_ply);
    if (pool.is_root() && request.self_play == 0 && work_done.value_or(1) < 1)
      progress.note(fmt::format("A limit ended the work at {}; --resume does the rest.", percent(*work_done)));
  } catch (const Interrupted&) {
    if (pool.is_root()) progress.note("Interrupted; --resume goes on from the last whole round.");
  }
  return builder.book();
}

}  // namespace

int book_command(Arguments arguments) {
  BookRequest request(arguments);
  WorkerPool pool(request.threads);
  pool.init_mpi();
  ReplacedOutput output = pool.is_root() ? book_output(request) : ReplacedOutput();
  catch_interrupts();

  const Book book = build_book(request, pool, output);
  // An empty book must not take the place of one that --overwrite would have replaced.
  if (pool.is_root() && book.size() == 0) throw Error("no position was searched, so nothing is written");
  if (output.is_stream())
    output.replace(book.encode());
  else if (pool.is_root())
    std::cout << fmt::format("{} has {} positions\n", request.out.string(), book.size());
  if (interrupted()) return 1;
  pool.finalize_mpi();
  return 0;
}

}  // namespace damier
