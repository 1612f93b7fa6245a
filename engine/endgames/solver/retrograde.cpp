
#include "engine/endgames/solver/solver.hpp"

#include "engine/endgames/solver/working_table.hpp"

namespace damier {
namespace {

constexpr auto kNeighbours = [] {
  std::array<Squares, kSquareCount> neighbours{};
  for (const Square square : kAllSquares)
    for (const Direction direction : kDirections) neighbours[index(square)] |= Squares(square).shifted(direction);
  return neighbours;
}();

// The positions of a block with one side to move.
class Half {
 public:
  struct Kings {
    Squares own, other;
  };
  // The positions decided at one distance.
  struct Frontier {
    std::vector<Kings> wins, losses;

    [[nodiscard]] bool empty() const { return wins.empty() && losses.empty(); }
  };

  Half(const Block& block, WorkingTable& table)
      : block_(block), table_(table), first_(table.index().block(block.own_men, block.other_men)) {}

  [[nodiscard]] const Entry* start() const { return &table_[first_]; }
  [[nodiscard]] Frontier& frontier(int distance) { return frontiers_[distance % 2]; }

  // Settles what needs no king's step, and counts the steps of the rest.
  void resolve_conversions(const WorkingTable& mirror, const SolvedSlices& solved) {
    const bool others_can_step_back = table_.slice().other_kings > 0;
    table_.for_each_position(block_, [&](const Position& position, std::uint32_t number) {
      const Entry entry = table_[number] = first_entry(position, mirror, solved);
      const TableValue value = entry.value();
      if (value.outcome() == Outcome::draw || !others_can_step_back) return;
      Frontier& decided = frontier(value.distance());
      (value.outcome() == Outcome::win ? decided.wins : decided.losses)
          .push_back({position.own & position.kings, position.other & position.kings});
    });
  }

  // Takes back each king's step that leads to the other half's positions of this distance.
  void step_back_from(const Frontier& replies, int distance) {
    Frontier& next = frontier(distance + 1);
    for (const Kings reply : replies.losses)
      for_each_open_origin(reply, [&](Entry& entry, Kings origin) {
        entry = Entry::decided(Outcome::win, distance + 1);
        next.wins.push_back(origin);
      });
    for (const Kings reply : replies.wins)
      for_each_open_origin(reply, [&](Entry& entry, Kings origin) {
        if (entry.escapes() > 1) {
          entry = Entry::open(entry.escapes() - 1);
        } else {
          entry = Entry::decided(Outcome::loss, distance + 1);
          next.losses.push_back(origin);
        }
      });
  }

 private:
  static Entry first_entry(const Position& position, const WorkingTable& mirror, const SolvedSlices& solved) {
    if (must_capture(position)) return Entry::capture(solved.outcome(position));
    bool man_can_move = false, man_can_draw = false;
    for (const Direction direction : {Direction::down_left, Direction::down_right})
      for (const Square from : steppers(position, direction) - position.kings) {
        const Position next = position.after(Move::step(from, neighbour(from, direction)));
        const Outcome reply = next.kings == position.kings ? mirror.value(next).outcome() : solved.outcome(next);
        if (reply == Outcome::loss) return Entry::decided(Outcome::win, 1);
        man_can_move = true;
        man_can_draw |= reply == Outcome::draw;
      }
    int escapes = man_can_draw ? 1 : 0;
    for (const Square king : position.own& position.kings)
      escapes += (kNeighbours[index(king)] & position.vacant()).count();
    return escapes > 0 ? Entry::open(escapes) : Entry::decided(Outcome::loss, man_can_move ? 1 : 0);
  }

  // An origin where a capture was due, and the step thus illegal, is never open.
  template <typename Visit>
  void for_each_open_origin(Kings reply, const Visit& visit) {
    const Kings kings{reply.other.rotated(), reply.own.rotated()};
    const Squares vacant = block_.with_kings(kings.own, kings.other).vacant();
    Entry* const line = &table_[first_ + table_.index().line(kings.other)];
    for (const Square to : kings.own)
      for (const Square from : kNeighbours[index(to)] & vacant) {
        const Squares own = kings.own ^ Squares(to) ^ Squares(from);
        if (Entry& entry = line[rank(own)]; entry.is_open()) visit(entry, Kings{own, kings.other});
      }
  }

  Block block_;
  WorkingTable& table_;
  std::uint32_t first_;
  std::array<Frontier, 2> frontiers_;
};

}  // namespace

void solve_block(const Block& block, WorkingTable& table, WorkingTable& mirror, const SolvedSlices& solved) {
  Half ours(block, table), theirs(block.turned(), mirror);
  // Within one table each pair of blocks comes up twice, and a symmetrical block is its own twin.
  if (&table == &mirror && theirs.start() < ours.start()) return;
  const bool symmetrical = theirs.start() == ours.start();

  ours.resolve_conversions(mirror, solved);
  if (!symmetrical) theirs.resolve_conversions(table, solved);
  // What lies further than the rule allows stays open, and so is a draw.
  for (int distance = 0; distance < kKingStepsToDraw; ++distance) {
    if (distance > 0 && ours.frontier(distance).empty() && theirs.frontier(distance).empty()) break;
    (symmetrical ? ours : theirs).step_back_from(ours.frontier(distance), distance);
    ours.step_back_from(theirs.frontier(distance), distance);
    for (Half* const half : {&ours, &theirs}) {
      half->frontier(distance).wins.clear();
      half->frontier(distance).losses.clear();
    }
  }
}

namespace {

// Every way to put that many pieces on the first so many squares, by rank.
std::vector<Squares> placements(int pieces, int squares) {
  if (pieces == 0) return {Squares()};
  std::vector<Squares> sets;
  for (int last = pieces - 1; last < squares; ++last)
    for (const Squares rest : placements(pieces - 1, last)) sets.push_back(rest | Squares(square_at(last)));
  return sets;
}

int steps_to_crowning(Squares black_men) {
  int steps = 0;
  for (const Square man : black_men) steps += 7 - row(man);
  return steps;
}

}  // namespace

WorkingTable::WorkingTable(const Slice& slice)
    : slice_(slice),
      index_(slice),
      own_kings_(placements(slice.own_kings, kSquareCount)),
      other_kings_(placements(slice.other_kings, kSquareCount)),
      entries_(index_.size()) {}

std::vector<std::vector<Block>> WorkingTable::stages() const {
  std::vector<std::vector<Block>> stages(7 * slice_.men() + 1);
  const std::vector<Squares> own_placements = placements(slice_.own_men, kSquaresForMen);
  for (const Squares as_black : placements(slice_.other_men, kSquaresForMen))
    for (const Squares own_men : own_placements)
      if (const Squares other_men = as_black.rotated(); (own_men & other_men).none())
        stages[steps_to_crowning(own_men) + steps_to_crowning(as_black)].push_back({own_men, other_men});
  return stages;
}

}  // namespace damier
