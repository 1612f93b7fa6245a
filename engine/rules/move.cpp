#include "engine/rules/move.hpp"

namespace damier {

std::vector<Square> Move::path() const {
  if (!is_jump()) return {from(), to()};
  std::vector<Square> squares{from()};
  for (int hop = captured().count() - 1; hop >= 0; --hop) {
    const auto direction = static_cast<Direction>(hops() >> 2 * hop & 3);
    squares.push_back(neighbour(neighbour(squares.back(), direction), direction));
  }
  return squares;
}

}  // namespace damier
