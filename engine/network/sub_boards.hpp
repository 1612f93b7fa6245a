#pragma once

#include <array>

#include "engine/rules/squares.hpp"

namespace damier {

// A square window on the board, through which a node of the first layer looks.
struct SubBoard {
  int size, top, left;
  Squares squares;
};

// All 91 from 3x3 to 8x8: the smaller first, then from top to bottom and from left to right.
inline constexpr auto kSubBoards = [] {
  std::array<SubBoard, 91> boards{};
  std::size_t count = 0;
  for (int size = 3; size <= 8; ++size)
    for (int top = 0; top + size <= 8; ++top)
      for (int left = 0; left + size <= 8; ++left) {
        Squares inside;
        for (const Square square : kAllSquares)
          if (row(square) >= top && row(square) < top + size && column(square) >= left && column(square) < left + size)
            inside |= Squares(square);
        boards[count++] = {size, top, left, inside};
      }
  return boards;
}();

}  // namespace damier
