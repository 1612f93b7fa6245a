#include "engine/search/level.hpp"
#include "protocol/python/actions.hpp"
#include "protocol/python/bindings.hpp"

namespace damier::python {
namespace {

struct Opponent {
  int level;
  SharedNetwork network;
  Limits limits;
  int threads;

  // The game must have a move.
  [[nodiscard]] Move move_in(const Game& game, const Random& random, const Observer& observer) const {
    const MoveList moves = legal_moves(game.position());
    if (moves.size() == 1) return moves[0];
    if (level == kFullStrength) return *fresh_search(network, &built_in_tables(), game, limits, 1, observer).best;
    const auto search = [&](const Limits& its_limits, int lines, const Observer& its_observer) {
      return fresh_search(network, nullptr, game, its_limits, lines, its_observer);
    };
    return *search_at_level(level_numbered(level), search, moves.size(), limits, observer, random).best;
  }
};

class Batch {
 public:
  struct Views {
    HugePageVector<Planes> observations, masks;  // A large batch would spend much of a step in page faults.
  };
  struct Rewards {
    std::vector<float> rewards;
    std::vector<std::uint8_t> done;
  };

  Batch(std::size_t size, std::vector<Game> openings, std::optional<Opponent> opponent, const Random& random,
        ReleasedGil& gil)
      : openings_(std::move(openings)), opponent_(std::move(opponent)), sampler_(random.fork("samples")) {
    if (openings_.empty()) throw Error("openings must have at least one board");
    for (std::size_t place = 0; place < openings_.size(); ++place)
      if (openings_[place].ending()) throw Error("openings[{}] is a game that is over", place);
    seats_.reserve(size);
    for (std::size_t seat = 0; seat < size; ++seat) seats_.push_back({{}, random.fork(seat)});
    change_all(gil, [&](Seat& seat, std::size_t /*place*/) { restart(seat, gil); });
  }

  [[nodiscard]] Views views() const {
    Views views{HugePageVector<Planes>(seats_.size()), HugePageVector<Planes>(seats_.size())};
    for (std::size_t place = 0; place < seats_.size(); ++place) {
      write_observation(seats_[place].played.view(), views.observations[place]);
      seats_[place].played.write_mask(views.masks[place]);
    }
    return views;
  }

  // Changes nothing if it throws.
  Rewards step(std::span<const Action> actions, ReleasedGil& gil) {
    if (actions.size() != seats_.size())
      throw Error("there are {} actions for {} games", actions.size(), seats_.size());
    for (std::size_t place = 0; place < actions.size(); ++place)
      if (!seats_[place].played.allows(actions[place]))
        throw Error("actions[{}] is {}, which that game's mask does not allow", place, actions[place]);
    Rewards all{std::vector<float>(seats_.size()), std::vector<std::uint8_t>(seats_.size())};
    change_all(gil, [&](Seat& seat, std::size_t place) {
      const Colour actor = seat.played.game().position().side;
      if (!seat.played.act(actions[place])) return;
      std::optional<Ending> ending = seat.played.game().ending();
      if (!ending && opponent_) ending = reply(seat, gil);
      if (!ending) return;
      all.rewards[place] = ending->result == Result::draw ? 0.0F : ending->result == win_for(actor) ? 1.0F : -1.0F;
      all.done[place] = 1;
      restart(seat, gil);
    });
    return all;
  }

  [[nodiscard]] std::vector<Action> random_actions() {
    std::vector<Action> actions;
    actions.reserve(seats_.size());
    for (const Seat& seat : seats_) actions.push_back(seat.played.random_action(sampler_));
    return actions;
  }

  [[nodiscard]] std::vector<std::int8_t> turns() const {
    std::vector<std::int8_t> sides;
    sides.reserve(seats_.size());
    for (const Seat& seat : seats_) sides.push_back(static_cast<std::int8_t>(seat.played.game().position().side));
    return sides;
  }

  [[nodiscard]] Game game(std::size_t place) const { return seats_.at(place).played.game(); }

 private:
  struct Seat {
    ActionGame played;
    Random random;
  };

  // Only an opponent's searches can be interrupted, and beside them a copy to go back to costs little.
  template <typename Change>
  void change_all(ReleasedGil& gil, Change change) {
    if (!opponent_) {
      constexpr std::size_t kSeatsAhead = 8;
      for (std::size_t place = 0; place < seats_.size(); ++place) {
        if (place + kSeatsAhead < seats_.size()) seats_[place + kSeatsAhead].played.prefetch();
        change(seats_[place], place);
      }
      return;
    }
    std::vector<Seat> changed = seats_;
    gil.parallel_for(changed.size(), opponent_->threads, [&](std::size_t place) { change(changed[place], place); });
    seats_ = std::move(changed);
  }

  std::optional<Ending> reply(Seat& seat, ReleasedGil& gil) const {
    seat.played.play(opponent_->move_in(seat.played.game(), Random(seat.random.bits()), gil.observer()));
    return seat.played.game().ending();
  }

  // An opponent begins half of the games. One that it wins with its first move has nothing to play.
  void restart(Seat& seat, ReleasedGil& gil) const {
    do seat.played.start(seat.random.pick(openings_));
    while (opponent_ && seat.random.chance(0.5) && reply(seat, gil));
  }

  std::vector<Game> openings_;
  std::optional<Opponent> opponent_;
  std::vector<Seat> seats_;
  Random sampler_;
};

using SharedBatch = Synchronized<Batch>;

std::tuple<Array<std::int8_t>, Array<bool>> arrays_of(Batch::Views views) {
  const std::size_t size = views.masks.size();
  return {to_array<std::int8_t>(std::move(views.observations), {size, Planes::kCount, kSquareCount}),
          to_array<bool>(std::move(views.masks), {size, kActions})};
}

void make_batch(SharedBatch* made, std::int64_t size, std::vector<Game> openings, std::optional<std::int64_t> level,
                const std::optional<SharedNetwork>& network, std::int64_t nodes, std::optional<std::int64_t> threads,
                std::uint64_t seed) {
  constexpr int kMaxGames = 1 << 20;
  if (network && !level) throw Error("a network plays only as an opponent, so give that a level too");
  Batch batch = without_gil([&](ReleasedGil& gil) {
    std::optional<Opponent> opponent;
    if (level)
      opponent = {in_range("opponent", *level, 1, kFullStrength), SharedNetwork::or_built_in(network),
                  limits_of({}, nodes), thread_count(threads)};
    return Batch(in_range("size", size, 1, kMaxGames), std::move(openings), std::move(opponent), Random(seed), gil);
  });
  new (made) SharedBatch(std::in_place, std::move(batch));
}

auto step_batch(SharedBatch& shared,
                const nb::ndarray<const Action, nb::ndim<1>, nb::c_contig, nb::device::cpu>& array) {
  // Another thread could change the array between the check of an action and its use.
  const std::vector<Action> actions(array.data(), array.data() + array.size());
  auto [rewards, views] = shared.use([&](Batch& batch, ReleasedGil& gil) {
    Batch::Rewards earned = batch.step(actions, gil);
    return std::pair(std::move(earned), batch.views());
  });
  return std::tuple_cat(arrays_of(std::move(views)), std::tuple(to_array<float>(std::move(rewards.rewards)),
                                                                to_array<bool>(std::move(rewards.done))));
}

}  // namespace

void bind_batch(nb::module_& module) {
  nb::class_<SharedBatch>(module, "NativeBatch")
      .def("__init__", make_batch, "size"_a, "openings"_a, "level"_a.none(), "network"_a.none(), "nodes"_a,
           "threads"_a.none(), "seed"_a)
      .def("step", step_batch)
      .def("observe",
           [](SharedBatch& shared) {
             return arrays_of(shared.use([](const Batch& batch, ReleasedGil&) { return batch.views(); }));
           })
      .def("random_actions",
           [](SharedBatch& shared) {
             return to_array<Action>(shared.use([](Batch& batch, ReleasedGil&) { return batch.random_actions(); }));
           })
      .def("turns",
           [](SharedBatch& shared) {
             return to_array<std::int8_t>(shared.use([](const Batch& batch, ReleasedGil&) { return batch.turns(); }));
           })
      .def("board", [](SharedBatch& shared, std::size_t place) {
        return shared.use([&](const Batch& batch, ReleasedGil&) { return batch.game(place); });
      });
}

}  // namespace damier::python
