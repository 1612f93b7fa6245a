#pragma once

#include "engine/rules/position.hpp"

namespace damier {

// By how many men the mover leads, a king being worth a man and a half.
[[nodiscard]] constexpr float material_lead(const Position& position) {
  const auto half_men = [&](Squares side) { return 2 * side.count() + (side & position.kings).count(); };
  return static_cast<float>(half_men(position.own) - half_men(position.other)) / 2;
}

}  // namespace damier
