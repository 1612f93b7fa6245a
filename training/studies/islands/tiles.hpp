#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// The tiles, and the map that they make on the table.
namespace damier::studies::islands {

// The paper numbers them so.
enum class Direction : std::uint8_t { north, east, south, west };
inline constexpr std::array kCompass{Direction::north, Direction::east, Direction::south, Direction::west};

enum class Resource : std::uint8_t { fruit, flower, leaf };

using Edges = unsigned;  // A bit for each direction.
[[nodiscard]] constexpr Edges edge(Direction direction) { return 1U << static_cast<unsigned>(direction); }
// After quarter turns clockwise, from 0 to 3.
[[nodiscard]] constexpr Edges turned(Edges edges, int turns) { return (edges << turns | edges >> (4 - turns)) & 15U; }

// What stands on a piece of land, or on a whole island.
struct Contents {
  std::array<int, 3> resources{};
  int plots = 0;          // Free places for a house.
  unsigned settlers = 0;  // A bit for each player with a house here.

  [[nodiscard]] int of(Resource resource) const { return resources[static_cast<std::size_t>(resource)]; }
};

struct Land {
  Edges edges;
  Contents contents;
};

// A tile without land is open sea, as a ship's is.
struct Tile {
  std::vector<Land> lands;
  Edges land_edges = 0;
};

inline constexpr std::size_t kMaxTiles = 200;

struct TileSet {
  std::vector<Tile> start;  // North-west, north-east, south-west, south-east.
  std::vector<Tile> stack;
};

// Gives `read` each line that holds more than a comment, and puts the line's number before any Error from it.
void read_lines(std::string_view text, const std::function<void(std::string_view)>& read);

// tiles.txt describes the form. An Error names the line.
[[nodiscard]] Tile read_tile(std::string_view text);
[[nodiscard]] TileSet read_tile_set(std::string_view text);

// x grows eastwards and y southwards, from the first start tile.
struct Place {
  int x, y;

  [[nodiscard]] Place towards(Direction direction) const;
  bool operator==(const Place&) const = default;
};

struct Placement {
  Place place;
  int turns;
  bool operator==(const Placement&) const = default;
};

// The tiles on the table, and the islands that they make.
class Archipelago {
 public:
  // Lays the start tiles, and leaves room for `more` in any direction, at most 250.
  Archipelago(const std::vector<Tile>& start, int more);

  // The fewest turns with which a tile fits a free place: it touches a tile, land meets land, and sea meets sea.
  [[nodiscard]] std::optional<Placement> fit(const Tile& tile, Place place) const;
  // The nearest fit in a straight line.
  [[nodiscard]] std::optional<Placement> fit_towards(const Tile& tile, Place origin, Direction direction) const;
  // The fit at the fewest steps; of equals, the northernmost, and then the westernmost.
  [[nodiscard]] std::optional<Placement> fit_anywhere(const Tile& tile, Place origin) const;
  void lay(const Tile& tile, Placement placement);

  // Builds up to `houses`, one on each island that has two of the resource, a free plot, and no house of this
  // player yet. Returns how many.
  int settle(int player, Resource mission, int houses);

  [[nodiscard]] std::vector<Contents> islands() const;
  [[nodiscard]] int tiles() const { return static_cast<int>(laid_.size()); }
  // Three letters by three for each tile: '#' is land, '.' sea, and 'S' in the middle marks open sea, as a ship is.
  [[nodiscard]] std::vector<std::string> map() const;

 private:
  struct Laid {
    Edges land_edges;
    bool open_sea;
    std::array<std::size_t, 4> piece_at;  // For each land edge.
  };
  // Pieces of land form a union-find forest, whose roots hold the islands.
  struct Piece {
    std::size_t parent;
    Contents contents;
  };

  [[nodiscard]] std::size_t cell(Place place) const { return (place.y + reach_) * (2 * reach_ + 1) + place.x + reach_; }
  [[nodiscard]] const Laid* at(Place place) const;
  [[nodiscard]] bool is_near(Place place) const;
  [[nodiscard]] std::size_t root_of(std::size_t piece) const;
  void unite(std::size_t one, std::size_t other);

  int reach_;
  std::vector<std::uint8_t> grid_;  // A tile's number from 1, or 0.
  std::vector<Laid> laid_;
  std::vector<Piece> pieces_;
  Place north_west_{0, 0}, south_east_{0, 0};
};

}  // namespace damier::studies::islands
