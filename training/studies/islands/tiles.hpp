#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>
#include <vector>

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
struct Riches {
  std::array<int, 3> resources{};
  int plots = 0;  // Free places for a house.

  [[nodiscard]] int of(Resource resource) const { return resources[static_cast<std::size_t>(resource)]; }
};

struct Land {
  Edges edges;
  Riches riches;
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

}  // namespace damier::studies::islands
