// Stands in for the egdb driver. Its database is the file db.idx, with two numbers: its kind and its pieces. It answers
// from the built-in tables, and beyond them the side with more pieces wins. Three pieces are stored only with Black to
// move.

#include <fstream>

#include "engine/endgames/endgame_tables.hpp"

namespace {

using namespace damier;

constexpr int kAbsent = -2, kNotCached = -1, kNotStored = 0, kWin = 1, kLoss = 2, kDraw = 3;

int open_handles = 0;

struct Handle {
  int (*look_up)(Handle*, const unsigned* board, int colour, int only_if_cached);
  void (*statistics_and_check[3])();
  int (*close)(Handle*);
  const EndgameTables* tables;
};

int look_up(Handle* handle, const unsigned* board, int colour, int only_if_cached) {
  const Position position = Position::of(Squares(board[0]), Squares(board[1]), Squares(board[2]),
                                         colour == 0 ? Colour::black : Colour::white);
  if (only_if_cached != 0) return kNotCached;
  const int lead = position.own.count() - position.other.count();
  const std::optional<Outcome> known = handle->tables->outcome(position);
  if (!known && lead == 0) return kAbsent;
  if (position.occupied().count() == 3 && position.side == Colour::white) return kNotStored;
  const Outcome outcome = known.value_or(lead > 0 ? Outcome::win : Outcome::loss);
  if (must_capture(position) || must_capture(position.passed())) return outcome == Outcome::win ? kLoss : kWin;
  return outcome == Outcome::win ? kWin : outcome == Outcome::loss ? kLoss : kDraw;
}

int close_handle(Handle* handle) {
  --open_handles;
  delete handle->tables;
  delete handle;
  return 0;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] int egdb_identify(const char* folder, int* kind, int* pieces) {
  return std::ifstream(Path(folder) / "db.idx") >> *kind >> *pieces ? 0 : 1;
}

extern "C" [[gnu::visibility("default")]] void* egdb_open(int board_form, int pieces, int megabytes, const char* folder,
                                                          void (*log)(const char*)) {
  std::ofstream(Path(folder) / "opened") << board_form << ' ' << pieces << ' ' << megabytes;
  if (!std::filesystem::exists(Path(folder) / "db.cpr")) {
    log("Cannot open db.cpr\n");
    return nullptr;
  }
  std::ofstream(Path(folder) / "handles", std::ios::app) << ++open_handles;
  return new Handle{look_up, {}, close_handle, new EndgameTables};
}
