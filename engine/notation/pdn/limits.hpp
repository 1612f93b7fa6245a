#pragma once

#include <cstddef>

// What one game may hold. A file may hold any number of games.
namespace damier::pdn {

inline constexpr std::size_t kMostTagBytes = 1 << 16;
inline constexpr std::size_t kMostCommentBytes = 1 << 20;
inline constexpr std::size_t kMostGameBytes = 8 << 20;
inline constexpr std::size_t kMostGameTokens = 200'000;  // Tags, moves, marks, comments and brackets together.
inline constexpr int kMostNesting = 100;                 // Of variations.

}  // namespace damier::pdn
