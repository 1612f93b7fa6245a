#include "engine/book/packed_book.hpp"
#include "engine/endgames/table_play.hpp"
#include "engine/notation/pdn/record.hpp"
#include "protocol/python/bindings.hpp"

// What is looked up and not searched: the endgame tables and the opening book.
namespace damier::python {
namespace {

struct Tables {
  std::unique_ptr<const EndgameTables> tables;

  // Returns look_up(tables), and warns of any table that it found damaged.
  template <typename LookUp>
  auto probe(LookUp look_up) const {
    auto found = without_gil([&](ReleasedGil&) { return look_up(*tables); });
    warn(tables->take_faults());
    return found;
  }
};

void open_tables_in(Tables* made, const std::optional<Path>& folder, std::int64_t cache) {
  constexpr int kMaxMegabytes = 8192;
  Tables opened{without_gil([&](ReleasedGil&) {
    if (folder) require_table_folder(*folder);
    return std::make_unique<const EndgameTables>(EndgameSettings{
        .folder = folder.value_or(Path()), .cache_megabytes = in_range("cache", cache, 1, kMaxMegabytes)});
  })};
  warn(opened.tables->take_faults());
  new (made) Tables(std::move(opened));
}

std::optional<int> probe_wdl(const Tables& tables, const Game& game) {
  const auto outcome =
      tables.probe([position = game.position()](const EndgameTables& all) { return all.outcome(position); });
  return outcome ? std::optional(sign(*outcome)) : std::nullopt;
}

std::optional<int> probe_distance(const Tables& tables, const Game& game) {
  const auto value =
      tables.probe([position = game.position()](const EndgameTables& all) { return all.value(position); });
  return value ? std::optional(value->distance()) : std::nullopt;
}

std::string_view result_with_best_play(const Tables& tables, const Game& game) {
  return pdn::result_text(tables.probe([game](const EndgameTables& all) { return result_by_tables(all, game); }));
}

std::vector<std::pair<Move, Score>> moves_in_book(const PackedBook& book, const Game& game) {
  std::vector<std::pair<Move, Score>> moves;
  for (const auto& [move, score] : book.moves_in(game.position())) moves.emplace_back(move, score);
  std::ranges::stable_sort(moves, std::greater{}, &std::pair<Move, Score>::second);
  return moves;
}

}  // namespace

const EndgameTables& built_in_tables() {
  static const auto* const tables = new EndgameTables;  // A daemon thread may outlive statics.
  return *tables;
}

void bind_tables(nb::module_& module) {
  nb::class_<Tables>(module, "Tables",
                     "Endgame tables. Threads may share them. A damaged one is left out with a warning.")
      .def("__init__", open_tables_in, "folder"_a = nb::none(), nb::kw_only(),
           "cache"_a = EndgameSettings().cache_megabytes,
           "The built-in tables, and any in a folder. `cache` is in megabytes.")
      .def_prop_ro(
          "pieces", [](const Tables& tables) { return tables.tables->max_pieces(); }, "Those of the largest table.")
      .def("probe_wdl", probe_wdl, "board"_a,
           "1 if the side to move wins, 0 for a draw and -1 for a loss, as if the game began here. None without a "
           "table.")
      .def("probe_distance", probe_distance, "board"_a,
           "The plies up to the next capture, man's move or win, if the winner hurries and the loser delays.\n\n"
           "It is 0 for a draw, and None without a table that has distances.")
      .def("result", result_with_best_play, "board"_a,
           "What Board.result() will be after best play, counting the board's past. It is '*' if that is unknown.");

  nb::class_<PackedBook>(module, "Book", "An opening book. To play from one, see the engine's option own_book.")
      .def(
          "__init__",
          [](PackedBook* made, const std::optional<Path>& path) {
            new (made) PackedBook(
                without_gil([&](ReleasedGil&) { return path ? PackedBook::load(*path) : PackedBook::built_in(); }));
          },
          "path"_a = nb::none(), "The book in a file, or else the built-in one.")
      .def("__len__", &PackedBook::size)
      .def("moves", moves_in_book, "board"_a, "Each move with its score, best first. It is empty outside the book.");
}

}  // namespace damier::python
