#pragma once

#include <array>
#include <cstddef>

#ifdef _WIN32
#define DAMIER_STDCALL __stdcall
#else
#define DAMIER_STDCALL
#endif

// The binary interface between CheckerBoard, or another host, and an engine in a shared library.
namespace damier::checkerboard {

// A cell holds 0, or a colour plus a rank.
inline constexpr int kWhite = 1, kBlack = 2;
inline constexpr int kMan = 4, kKing = 8;

// board[x][y], with square 4 at [0][0] and square 29 at [7][7]. A host may keep anything in the light cells.
using Board = std::array<std::array<int, 8>, 8>;

struct Cell {
  int x, y;

  bool operator==(const Cell&) const = default;
};

// The API's CBmove.
struct MoveRecord {
  int jumps;
  int new_piece, old_piece;
  Cell from, to;
  std::array<Cell, 12> path;  // The landing squares start at index 1.
  std::array<Cell, 12> captured;
  std::array<int, 12> captured_pieces;
};
static_assert(sizeof(Board) == 256 && sizeof(MoveRecord) == 268);

// What getmove returns, for the side that moved. A host may end the game on any but `unknown`.
enum class Claim : int { draw, win, loss, unknown };

// In getmove's `info`; the bits above these are the clock's.
inline constexpr int kHistoryBroken = 1;
inline constexpr int kExactTime = 2;

// Sizes of the host's buffers, with the final zero. Replies are documented to have 1,024 bytes, but some get 256.
inline constexpr std::size_t kStatusBytes = 1024;
inline constexpr std::size_t kReplyBytes = 256;

// The three exports: getmove, enginecommand and islegal.
using GetMove = int DAMIER_STDCALL(Board* board, int colour, double seconds, char* status, int* play_now, int info,
                                   int more_info, MoveRecord* move);
using EngineCommand = int DAMIER_STDCALL(const char* command, char* reply);
using IsLegal = int DAMIER_STDCALL(Board* board, int colour, int from, int to, MoveRecord* move);

}  // namespace damier::checkerboard
