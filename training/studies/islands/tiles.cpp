#include "training/studies/islands/tiles.hpp"

#include "engine/support/error.hpp"

namespace damier::studies::islands {
namespace {

Land read_land(std::string_view word, Edges& taken) {
  constexpr std::array<std::string_view, 4> kThings{"fruit", "flower", "leaf", "house"};
  const std::size_t colon = word.find(':');
  Land land{};
  if (const std::string letters = lower_case(word.substr(0, colon)); letters != "-") {
    for (const char letter : letters) {
      const std::size_t direction = std::string_view("nesw").find(letter);
      if (direction == std::string_view::npos)
        throw Error("{} must start with edges: N, E, S, W or -", in_quotes(word));
      if ((taken & edge(kCompass[direction])) != 0) throw Error("{} names an edge a second time", in_quotes(word));
      taken |= edge(kCompass[direction]);
      land.edges |= edge(kCompass[direction]);
    }
  }
  if (colon == std::string_view::npos) return land;
  for (const std::string_view name : split(word.substr(colon + 1), ',')) {
    const std::size_t thing = parse_choice("what stands on land", name, kThings);
    ++(thing < land.riches.resources.size() ? land.riches.resources[thing] : land.riches.plots);
  }
  return land;
}

void check_start(const std::vector<Tile>& start) {
  if (start.size() != 4) throw Error("there must be 4 start tiles, not {}", start.size());
  const auto check = [&](std::size_t one, Direction towards, std::size_t other) {
    if (((start[one].land_edges ^ turned(start[other].land_edges, 2)) & edge(towards)) != 0)
      throw Error("start tiles {} and {} put land against sea", one + 1, other + 1);
  };
  check(0, Direction::east, 1);
  check(2, Direction::east, 3);
  check(0, Direction::south, 2);
  check(1, Direction::south, 3);
}

}  // namespace

void read_lines(std::string_view text, const std::function<void(std::string_view)>& read) {
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    try {
      if (const std::string_view content = trim(line.substr(0, line.find('#'))); !content.empty()) read(content);
    } catch (const Error& error) {
      throw Error("line {}: {}", number, error.what());
    }
  }
}

Tile read_tile(std::string_view text) {
  constexpr std::size_t kMaxLands = 5;
  Tile tile;
  for (const std::string_view word : split_words(text)) tile.lands.push_back(read_land(word, tile.land_edges));
  if (tile.lands.size() > kMaxLands) throw Error("a tile has at most {} pieces of land", kMaxLands);
  return tile;
}

TileSet read_tile_set(std::string_view text) {
  TileSet tiles;
  read_lines(text, [&](std::string_view line) {
    const std::string_view count = split_words(line).front();
    const Tile tile = read_tile(line.substr(count.size()));
    if (lower_case(count) == "start")
      tiles.start.push_back(tile);
    else
      tiles.stack.insert(tiles.stack.end(), parse_integer("the count of a tile", count, 0, kMaxTiles), tile);
    if (tiles.stack.size() > kMaxTiles) throw Error("there are more than {} tiles", kMaxTiles);
  });
  check_start(tiles.start);
  if (tiles.stack.size() < 3) throw Error("there must be at least 3 tiles besides those of the start");
  return tiles;
}

}  // namespace damier::studies::islands
