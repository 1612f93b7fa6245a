#pragma once

#include <cstdint>
#include <memory>
#include <string>

#include "engine/storage/files.hpp"

// Ed Gilbert's driver for the databases of Kingsrow, Cake and Chinook, and as much of its C interface as we use. The
// facts are from its header in github.com/eygilbert/egdb_8x8.
namespace damier::egdb {

// The kinds that hold wins, draws and losses of English checkers. The others are Italian, or hold only distances.
enum class Kind : int { cake = 2, chinook = 3, kingsrow = 4, kingsrow_version_2 = 9, kingsrow_version_3 = 13 };

// For the side to move. A slice may be stored for the other side's turn only, and then the answer is `not_stored`. Any
// other number means that it does not know, or knows only a bound.
enum class Answer : int { not_stored = 0, win = 1, loss = 2, draw = 3 };

enum class Side : int { black = 0, white = 1 };

// In this form bit 0 is square 1, as in Squares. The driver's other form has a fourth word.
inline constexpr int kBoardBySquareNumber = 0;
struct Board {
  std::uint32_t black, white, kings, unused = 0;
};

// An open database. It answers wrongly, without saying so, if either side could capture were it to move.
struct Handle {
  Answer (*look_up)(Handle*, Board*, Side to_move, int only_if_cached);
  void (*unused[3])();
  int (*close)(Handle*);
  void* its_own;
};

// egdb_identify returns 0 if it knows the folder's files.
using Identify = int(const char* folder, Kind* kind, int* pieces);
// egdb_open returns null if it fails. It and the handle send their progress and their errors to `log`.
using Open = Handle*(int board_form, int pieces, int cache_megabytes, const char* folder, void (*log)(const char*));

// This variable of the environment may name the driver's file. Otherwise the system looks for it by its usual name.
inline constexpr const char* kDriverVariable = "DAMIER_EGDB_DRIVER";

struct Driver {
  std::shared_ptr<void> library;  // Keeps it loaded.
  Identify* identify;
  Open* open;
};

// Throws an Error that says what is needed.
[[nodiscard]] Driver load_driver();

// The folder's name as the driver takes it. Throws an Error if the driver could not.
[[nodiscard]] std::string name_for_driver(const Path& folder);

}  // namespace damier::egdb
