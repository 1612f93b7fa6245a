#include "training/studies/islands/tiles.hpp"

#include <algorithm>
#include <cstdlib>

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
    ++(thing < land.contents.resources.size() ? land.contents.resources[thing] : land.contents.plots);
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

Place Place::towards(Direction direction) const {
  return {x + int{direction == Direction::east} - int{direction == Direction::west},
          y + int{direction == Direction::south} - int{direction == Direction::north}};
}

Archipelago::Archipelago(const std::vector<Tile>& start, int more)
    : reach_(more + 3), grid_(cell({reach_, reach_}) + 1) {
  laid_.reserve(start.size() + more);
  pieces_.reserve(2 * laid_.capacity());
  for (int index = 0; index < std::ssize(start); ++index) lay(start[index], {{index % 2, index / 2}, 0});
}

const Archipelago::Laid* Archipelago::at(Place place) const {
  const std::size_t number = grid_[cell(place)];
  return number == 0 ? nullptr : &laid_[number - 1];
}

bool Archipelago::is_near(Place place) const {
  return place.x >= north_west_.x - 1 && place.x <= south_east_.x + 1 && place.y >= north_west_.y - 1 &&
         place.y <= south_east_.y + 1;
}

std::optional<Placement> Archipelago::fit(const Tile& tile, Place place) const {
  if (!is_near(place) || at(place) != nullptr) return std::nullopt;
  Edges touched = 0, land = 0;
  for (const Direction direction : kCompass) {
    const Laid* const neighbour = at(place.towards(direction));
    if (neighbour == nullptr) continue;
    touched |= edge(direction);
    land |= turned(neighbour->land_edges, 2) & edge(direction);
  }
  for (int turns = 0; turns < 4 && touched != 0; ++turns)
    if ((turned(tile.land_edges, turns) & touched) == land) return Placement{place, turns};
  return std::nullopt;
}

std::optional<Placement> Archipelago::fit_towards(const Tile& tile, Place origin, Direction direction) const {
  for (Place place = origin.towards(direction); is_near(place); place = place.towards(direction))
    if (const std::optional<Placement> placement = fit(tile, place)) return placement;
  return std::nullopt;
}

std::optional<Placement> Archipelago::fit_anywhere(const Tile& tile, Place origin) const {
  const auto steps = [&](Place place) { return std::abs(place.x - origin.x) + std::abs(place.y - origin.y); };
  std::optional<Placement> nearest;
  for (int y = north_west_.y - 1; y <= south_east_.y + 1; ++y) {
    for (int x = north_west_.x - 1; x <= south_east_.x + 1; ++x) {
      if (nearest && steps({x, y}) >= steps(nearest->place)) continue;
      if (const std::optional<Placement> placement = fit(tile, {x, y})) nearest = placement;
    }
  }
  return nearest;
}

void Archipelago::lay(const Tile& tile, Placement placement) {
  const Place place = placement.place;
  Laid laid{turned(tile.land_edges, placement.turns), tile.lands.empty(), {}};
  for (const Land& land : tile.lands) {
    const std::size_t piece = pieces_.size();
    pieces_.push_back({piece, land.contents});
    for (std::size_t side = 0; side < 4; ++side) {
      if ((turned(land.edges, placement.turns) & edge(kCompass[side])) == 0) continue;
      laid.piece_at[side] = piece;
      if (const Laid* const neighbour = at(place.towards(kCompass[side])))
        unite(piece, neighbour->piece_at[(side + 2) % 4]);
    }
  }
  laid_.push_back(laid);
  grid_[cell(place)] = static_cast<std::uint8_t>(laid_.size());
  north_west_ = {std::min(north_west_.x, place.x), std::min(north_west_.y, place.y)};
  south_east_ = {std::max(south_east_.x, place.x), std::max(south_east_.y, place.y)};
}

std::size_t Archipelago::root_of(std::size_t piece) const {
  while (pieces_[piece].parent != piece) piece = pieces_[piece].parent;
  return piece;
}

// The older island takes in the younger, so islands keep the order in which they were found.
void Archipelago::unite(std::size_t one, std::size_t other) {
  const std::size_t older = std::min(root_of(one), root_of(other)), younger = std::max(root_of(one), root_of(other));
  if (older == younger) return;
  pieces_[younger].parent = older;
  Contents& island = pieces_[older].contents;
  const Contents& joined = pieces_[younger].contents;
  for (std::size_t kind = 0; kind < island.resources.size(); ++kind) island.resources[kind] += joined.resources[kind];
  island.plots += joined.plots;
  island.settlers |= joined.settlers;
}

int Archipelago::settle(int player, Resource mission, int houses) {
  int built = 0;
  for (std::size_t piece = 0; piece < pieces_.size() && built < houses; ++piece) {
    Contents& island = pieces_[piece].contents;
    if (pieces_[piece].parent != piece || island.of(mission) < 2) continue;
    if (island.plots == 0 || (island.settlers & 1U << player) != 0) continue;
    --island.plots;
    island.settlers |= 1U << player;
    ++built;
  }
  return built;
}

std::vector<Contents> Archipelago::islands() const {
  std::vector<Contents> islands;
  for (std::size_t piece = 0; piece < pieces_.size(); ++piece)
    if (pieces_[piece].parent == piece) islands.push_back(pieces_[piece].contents);
  return islands;
}

std::vector<std::string> Archipelago::map() const {
  std::vector<std::string> lines;
  for (int y = north_west_.y; y <= south_east_.y; ++y) {
    std::array<std::string, 3> band;
    for (int x = north_west_.x; x <= south_east_.x; ++x) {
      const Laid* const tile = at({x, y});
      if (tile == nullptr) {
        for (std::string& line : band) line += "   ";
        continue;
      }
      const auto shore = [&](Direction direction) { return (tile->land_edges & edge(direction)) != 0 ? '#' : '.'; };
      std::vector<std::size_t> pieces;
      for (std::size_t side = 0; side < 4; ++side)
        if (shore(kCompass[side]) == '#') pieces.push_back(tile->piece_at[side]);
      const bool joined = !pieces.empty() && std::ranges::count(pieces, pieces.front()) == std::ssize(pieces);
      band[0] += {'.', shore(Direction::north), '.'};
      band[1] += {shore(Direction::west), tile->open_sea ? 'S' : joined ? '#' : '.', shore(Direction::east)};
      band[2] += {'.', shore(Direction::south), '.'};
    }
    for (const std::string& line : band) lines.push_back(line.substr(0, line.find_last_not_of(' ') + 1));
  }
  return lines;
}

}  // namespace damier::studies::islands
