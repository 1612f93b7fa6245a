#include "protocol/python/actions.hpp"
#include "protocol/python/bindings.hpp"

// Many positions in one array. A row is three sets of squares as the mover sees them: its own pieces, the other
// side's, and the kings.
namespace damier::python {
namespace {

using Rows = nb::ndarray<const std::uint32_t, nb::shape<-1, 3>, nb::c_contig, nb::device::cpu>;

// One that a FEN can give. The search and the tables rely on that.
bool is_possible(const Position& view) {
  const Squares on_far_row = (view.own & crowning_row(Colour::black)) | (view.other & crowning_row(Colour::white));
  return (view.own & view.other).none() && (view.kings - view.occupied()).none() && (on_far_row - view.kings).none() &&
         std::max(view.own.count(), view.other.count()) <= kMaxPiecesASide;
}

std::vector<Position> positions_in(const Rows& rows) {
  std::vector<Position> views;
  views.reserve(rows.shape(0));
  for (const std::uint32_t* bits = rows.data(); views.size() < rows.shape(0); bits += 3) {
    views.push_back({Squares(bits[0]), Squares(bits[1]), Squares(bits[2])});
    if (!is_possible(views.back()))
      throw Error(
          "positions[{}] is impossible: it has two pieces on a square, a king that is no piece, a man on its crowning "
          "row, or over 12 pieces of one side",
          views.size() - 1);
  }
  return views;
}

void add_row(std::vector<std::uint32_t>& rows, const Position& view) {
  rows.insert(rows.end(), {view.own.bits(), view.other.bits(), view.kings.bits()});
}

Array<std::uint32_t> array_of_rows(std::vector<std::uint32_t> rows) {
  const std::size_t count = rows.size() / 3;
  return to_array<std::uint32_t>(std::move(rows), {count, 3});
}

Array<std::uint32_t> pack_boards(const std::vector<Game>& games) {
  std::vector<std::uint32_t> rows;
  for (const Game& game : games) add_row(rows, game.position().seen_by_mover());
  return array_of_rows(std::move(rows));
}

std::vector<Game> unpack_boards(const Rows& rows) {
  std::vector<Game> games;
  for (const Position& view : positions_in(rows)) games.emplace_back(view);
  return games;
}

Array<std::int8_t> observe_rows(const Rows& rows) {
  std::vector<Planes> planes(rows.shape(0));
  without_gil([&](ReleasedGil&) {
    auto next = planes.begin();
    for (const Position& view : positions_in(rows)) write_observation(view, *next++);
  });
  return to_array<std::int8_t>(std::move(planes), {rows.shape(0), Planes::kCount, kSquareCount});
}

Array<float> evaluate_rows(const Rows& rows, const std::optional<SharedNetwork>& given) {
  return to_array<float>(without_gil([&](ReleasedGil& gil) {
    constexpr std::size_t kRowsBetweenChecks = 4096;
    const SharedNetwork network = SharedNetwork::or_built_in(given);
    Accumulators last = network.packed().empty_accumulators();
    std::vector<float> leads;
    for (const Position& view : positions_in(rows)) {
      leads.push_back(network.packed().lead(view, last));
      if (leads.size() % kRowsBetweenChecks == 0) gil.throw_if_interrupted();
    }
    return leads;
  }));
}

auto label_rows(const Rows& rows, std::optional<std::int64_t> depth, std::optional<std::int64_t> nodes,
                const std::optional<SharedNetwork>& given, std::optional<std::int64_t> threads) {
  const Limits limits = limits_of(depth, nodes);
  if (!limits.any()) throw Error("a search needs a limit: depth or nodes");
  std::vector<std::int16_t> scores(rows.shape(0));
  std::vector<Action> actions(rows.shape(0));
  without_gil([&](ReleasedGil& gil) {
    const std::vector<Position> views = positions_in(rows);
    const SharedNetwork network = SharedNetwork::or_built_in(given);
    gil.parallel_for(views.size(), thread_count(threads), [&](std::size_t place) {
      const SearchResult result =
          fresh_search(network, &built_in_tables(), Game(views[place]), limits, 1, gil.observer());
      scores[place] = static_cast<std::int16_t>(result.score);
      actions[place] = result.best ? actions_of(*result.best, Colour::black).front() : -1;
    });
  });
  return std::tuple(to_array<std::int16_t>(std::move(scores)), to_array<Action>(std::move(actions)));
}

SampleColumns::Arrays load_samples(const std::vector<Path>& files) {
  return without_gil([&](ReleasedGil& gil) {
           SampleColumns columns;
           for (const Path& file : files) {
             gil.throw_if_interrupted();
             const Unsealed unsealed = read_sealed(kPositionsFormat, file);
             columns.add(naming_file(file, [&] { return samples_in(unsealed.contents); }));
           }
           return columns;
         })
      .arrays();
}

}  // namespace

void SampleColumns::add(std::span<const TrainingSample> samples) {
  for (const TrainingSample& sample : samples) {
    add_row(positions_, sample.view());
    scores_.push_back(sample.score);
    td_targets_.push_back(static_cast<float>(sample.td_target) / INT8_MAX);
    results_.push_back(sample.result);
  }
}

SampleColumns::Arrays SampleColumns::arrays() && {
  return {array_of_rows(std::move(positions_)), to_array<std::int16_t>(std::move(scores_)),
          to_array<float>(std::move(td_targets_)), to_array<std::int8_t>(std::move(results_))};
}

void bind_positions(nb::module_& module) {
  module.def("pack", pack_boards);
  module.def("unpack", unpack_boards);
  module.def("observe", observe_rows);
  module.def("evaluate", evaluate_rows, "positions"_a, "network"_a.none());
  module.def("label", label_rows, "positions"_a, "depth"_a.none(), "nodes"_a.none(), "network"_a.none(),
             "threads"_a.none());
  module.def("load_samples", load_samples);
}

}  // namespace damier::python
