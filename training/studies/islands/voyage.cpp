#include "training/studies/islands/voyage.hpp"

namespace damier::studies::islands {
namespace {

// An automaton at the table. It shuffles its cards whenever it has drawn them all.
class Seat {
 public:
  Seat(const Alexis& alexis, Random random) : cards_(alexis.cards), random_(random) {}

  const Card& draw() {
    if (drawn_ % cards_.size() == 0) random_.shuffle(cards_);
    return cards_[drawn_++ % cards_.size()];
  }

  // That of the last card drawn.
  [[nodiscard]] std::optional<Resource> mission() const {
    return drawn_ == 0 ? std::nullopt : std::optional(cards_[(drawn_ - 1) % cards_.size()].mission);
  }

 private:
  std::vector<Card> cards_;
  Random random_;
  std::size_t drawn_ = 0;
};

class Table {
 public:
  Table(const TileSet& tiles, const Alexis& first, const Alexis& second, const Random& random)
      : archipelago_(tiles.start, static_cast<int>(tiles.stack.size()) + kRounds),
        seats_{Seat(first, random.fork(0)), Seat(second, random.fork(1))} {
    stack_.reserve(tiles.stack.size());
    for (const Tile& tile : tiles.stack) stack_.push_back(&tile);
    random.fork(2).shuffle(stack_);
    for (const Tile*& tile : face_up_) tile = draw_tile();
  }

  // Turns alternate until one lands, or the tiles give out, which also ends the game. Then both build.
  void play_round() {
    for (int explored = 0; !out_of_tiles_; ++explored) {
      mover_ = 1 - mover_;
      const Card& card = seats_[mover_].draw();
      if (card.lands && explored >= kNavigationTiles && place(Tile(), card)) break;
      explore(card);
    }
    for (const int player : {mover_, 1 - mover_})
      if (const std::optional<Resource> mission = seats_[player].mission())
        houses_[player] += archipelago_.settle(player, *mission, kHouses - houses_[player]);
  }

  [[nodiscard]] bool out_of_tiles() const { return out_of_tiles_; }

  [[nodiscard]] Voyage finish(const Points& first, const Points& second) && {
    return {std::move(archipelago_),
            houses_,
            {first.base + first.per_house * houses_[0], second.base + second.per_house * houses_[1]}};
  }

 private:
  const Tile* draw_tile() {
    out_of_tiles_ = stack_.empty();
    if (out_of_tiles_) return nullptr;
    const Tile* const tile = stack_.back();
    stack_.pop_back();
    return tile;
  }

  // A tile that fits nowhere leaves the game.
  void explore(const Card& card) {
    place(*face_up_[card.tile], card);
    face_up_[card.tile] = draw_tile();
  }

  bool place(const Tile& tile, const Card& card) {
    std::optional<Placing> placing;
    for (const Direction direction : card.directions)
      if (!placing) placing = archipelago_.fit_towards(tile, last_laid_, direction);
    if (!placing) placing = archipelago_.fit_anywhere(tile, last_laid_);
    if (!placing) return false;
    archipelago_.lay(tile, *placing);
    last_laid_ = placing->place;
    return true;
  }

  Archipelago archipelago_;
  std::array<Seat, 2> seats_;
  std::vector<const Tile*> stack_;
  std::array<const Tile*, 3> face_up_{};
  std::array<int, 2> houses_{};
  Place last_laid_{1, 1};
  int mover_ = 1;  // Who moved last.
  bool out_of_tiles_ = false;
};

}  // namespace

Voyage play_voyage(const TileSet& tiles, const Alexis& first, const Alexis& second, const Random& random) {
  Table table(tiles, first, second, random);
  for (int round = 0; round < kRounds && !table.out_of_tiles(); ++round) table.play_round();
  return std::move(table).finish(first.points, second.points);
}

}  // namespace damier::studies::islands
