#pragma once

#include <cstddef>

// What one game may hold. A file may hold any number of games.
namespace damier::pdn {

inline constexpr std::size_t kMaxTagBytes = 1 << 16;
inline constexpr std::size_t kMaxCommentBytes = 1 << 20;
inline constexpr std::size_t kMaxGameBytes = 8 << 20;
inline constexpr std::size_t kMaxGameTokens = 200'000;  // Tags, moves, marks, comments and brackets together.
inline constexpr int kMaxNesting = 100;                 // Of variations.

}  // namespace damier::pdn
