#include "training/studies/islands/game.hpp"

#include <algorithm>

#include "engine/support/error.hpp"

namespace damier::studies::islands {
namespace {

constexpr std::array<std::string_view, 3> kResourceCodes{"FR", "FL", "LE"};

class WordReader {
 public:
  explicit WordReader(std::string_view word) : word_(word) {}

  bool take(std::string_view token) {
    skip_blanks();
    if (lower_case(word_.substr(next_, token.size())) != lower_case(token)) return false;
    next_ += token.size();
    return true;
  }

  // The place among the tokens of the one that comes next.
  int one_of(const std::vector<std::string_view>& tokens, std::string_view expected) {
    const auto found = std::ranges::find_if(tokens, [&](std::string_view token) { return take(token); });
    if (found == tokens.end()) fail(expected);
    return static_cast<int>(found - tokens.begin());
  }

  int number() {
    skip_blanks();
    const std::string_view rest = word_.substr(next_);
    const std::string_view digits = rest.substr(0, rest.find_first_not_of("0123456789"));
    const std::optional<std::int64_t> value = to_integer(digits);
    if (!value || *value > 9999) fail("a number up to 9999");
    next_ += digits.size();
    return static_cast<int>(*value);
  }

  void finish() {
    skip_blanks();
    if (next_ < word_.size()) fail("the end");
  }

  [[noreturn]] void fail(std::string_view expected) const {
    const std::string found = next_ < word_.size() ? in_quotes(word_.substr(next_, 8)) : "the end";
    throw Error("character {}: expected {}, not {}", next_ + 1, expected, found);
  }

 private:
  void skip_blanks() { next_ = std::min(word_.find_first_not_of(" \t\r\n", next_), word_.size()); }

  std::string_view word_;
  std::size_t next_ = 0;
};

// An automaton's cards. It shuffles them whenever it has drawn them all.
struct Deck {
  std::vector<Card> cards;
  Random random;
  std::size_t drawn = 0;

  const Card& draw() {
    if (drawn++ % cards.size() == 0) random.shuffle(cards);
    return last();
  }
  [[nodiscard]] const Card& last() const { return cards[(drawn - 1) % cards.size()]; }
};

// Lays the tile where the card says, starting from `last_laid`, which it moves there. Returns whether it fits anywhere.
bool place(const Tile& tile, const Card& card, Archipelago& archipelago, Place& last_laid) {
  std::optional<Placement> placement;
  for (const Direction direction : card.directions)
    if (!placement) placement = archipelago.fit_towards(tile, last_laid, direction);
  if (!placement) placement = archipelago.fit_anywhere(tile, last_laid);
  if (!placement) return false;
  archipelago.lay(tile, *placement);
  last_laid = placement->place;
  return true;
}

}  // namespace

Alexis read_alexis(std::string_view word) {
  WordReader reader(word);
  Alexis alexis{};
  reader.one_of({"["}, "'['");
  do {
    if (alexis.cards.size() == kMaxCards) reader.fail(fmt::format("no more than {} cards", kMaxCards));
    Card& card = alexis.cards.emplace_back();
    card.lands = reader.one_of({"E", "A"}, "a card, which starts with E or A") == 1;
    card.tile = reader.one_of({"0", "1", "2"}, "a tile from 0 to 2");
    card.mission = static_cast<Resource>(reader.one_of({kResourceCodes.begin(), kResourceCodes.end()}, "FR, FL or LE"));
    for (Direction& direction : card.directions)
      direction = kCompass[reader.one_of({"0", "1", "2", "3"}, "a direction from 0 to 3")];
  } while (reader.take(","));
  reader.one_of({"]", "|"}, "',' or ']'");
  reader.one_of({"B"}, "'B'");
  alexis.points.base = reader.number();
  reader.one_of({"M"}, "'M'");
  alexis.points.per_house = reader.take("-") ? -reader.number() : reader.number();
  reader.finish();
  return alexis;
}

std::string word_of(const Alexis& alexis) {
  std::vector<std::string> cards;
  for (const Card& card : alexis.cards) {
    cards.push_back(fmt::format("{}{}{}", card.lands ? 'A' : 'E', card.tile,
                                kResourceCodes[static_cast<std::size_t>(card.mission)]));
    for (const Direction direction : card.directions) cards.back() += fmt::format("{}", static_cast<int>(direction));
  }
  return fmt::format("[{}]B{}M{}", join(cards, ","), alexis.points.base, alexis.points.per_house);
}

std::vector<Alexis> read_levels(std::string_view text) {
  constexpr std::size_t kMaxLevels = 20;
  std::vector<Alexis> levels;
  read_lines(text, [&](std::string_view line) { levels.push_back(read_alexis(line)); });
  if (levels.size() < 2 || levels.size() > kMaxLevels)
    throw Error("there must be from 2 to {} levels, not {}", kMaxLevels, levels.size());
  return levels;
}

// Where the published rules are silent, we take a fixed square of start tiles, let turns alternate across rounds, count
// a ship as open sea, turn a tile clockwise until it fits, and let whoever landed build first.
GameResult play_game(const TileSet& tiles, const Alexis& first, const Alexis& second, const Random& random) {
  Archipelago archipelago(tiles.start, static_cast<int>(tiles.stack.size()) + kRounds);
  std::array decks{Deck{first.cards, random.fork(0)}, Deck{second.cards, random.fork(1)}};
  std::vector<const Tile*> stack(tiles.stack.size());
  std::ranges::transform(tiles.stack, stack.begin(), [](const Tile& tile) { return &tile; });
  random.fork(2).shuffle(stack);
  auto top = stack.rbegin();
  std::array face_up{*top++, *top++, *top++};
  std::array<int, 2> houses{};
  Place last_laid{1, 1};
  int mover = 1;  // Who moved last.
  bool out_of_tiles = false;
  for (int round = 0; round < kRounds && !out_of_tiles; ++round) {
    // Turns alternate until one lands, or the tiles give out, which also ends the game. Then both build.
    for (int explored = 0; !out_of_tiles; ++explored) {
      mover = 1 - mover;
      const Card& card = decks[mover].draw();
      if (card.lands && explored >= kNavigationTiles && place(Tile(), card, archipelago, last_laid)) break;
      place(*face_up[card.tile], card, archipelago, last_laid);  // A tile that fits nowhere leaves the game.
      out_of_tiles = top == stack.rend();
      if (!out_of_tiles) face_up[card.tile] = *top++;
    }
    for (const int player : {mover, 1 - mover})
      if (decks[player].drawn > 0)
        houses[player] += archipelago.settle(player, decks[player].last().mission, kHouses - houses[player]);
  }
  return {std::move(archipelago), houses, {first.points.for_houses(houses[0]), second.points.for_houses(houses[1])}};
}

}  // namespace damier::studies::islands
