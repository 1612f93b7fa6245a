#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/endgames/egdb/database.hpp"
#include "engine/endgames/format/slice.hpp"
#include "engine/endgames/format/table_file.hpp"
#include "engine/endgames/format/table_value.hpp"
#include "engine/storage/files.hpp"

namespace damier {

class TableSet;

struct EndgameSettings {
  Path folder;  // Empty for the built-in tables alone.
  int max_pieces = kMaxEndgamePieces;
  int cache_megabytes = 256;
  bool distances = true;  // False treats all tables as if they had none.
};

// Answers from the built-in tables and those of a folder, for any number of threads. All answers are for the side to
// move, with the whole 80 plies before it, and are empty where a table is lacking. Where ours lack one, another
// program's database in the folder may answer, which allows any number of plies. A bad table is no reason to fail: it
// is left out from the moment that it is noticed, and named in take_faults().
class EndgameTables {
 public:
  // Throws an Error only if the cache's memory cannot be had.
  explicit EndgameTables(const EndgameSettings& settings = {});
  ~EndgameTables();

  // Those of the largest table, or 0.
  [[nodiscard]] int max_pieces() const { return max_pieces_; }

  [[nodiscard]] std::optional<Outcome> outcome(const Position& position,
                                               egdb::Effort effort = egdb::Effort::thorough) const {
    return position.occupied().count() <= max_pieces_ ? look_up(position, effort) : std::nullopt;
  }
  // Without another program's database, whose wins may not fit within the 80-ply rule.
  [[nodiscard]] std::optional<Outcome> own_outcome(const Position& position) const {
    return position.occupied().count() <= max_pieces_ ? look_up_ours(position) : std::nullopt;
  }
  // Whether there is a table for the position's material, but none with distances.
  [[nodiscard, gnu::always_inline]] bool lacks_distances(const Position& position) const {
    return !without_distances_.empty() && position.occupied().count() <= max_pieces_ &&
           without_distances_[Slice::of(position).id()];
  }
  // With the distance, which takes a look at the moves. Empty if that needs a distance that is lacking.
  [[nodiscard]] std::optional<TableValue> value(const Position& position) const;
  // What the position is worth if this legal move is played.
  [[nodiscard]] std::optional<TableValue> value(const Position& position, Move move) const;

  // Those since the last call, each fit to show as an error.
  [[nodiscard]] std::vector<std::string> take_faults() const;

 private:
  [[nodiscard]] std::optional<Outcome> look_up(const Position& position, egdb::Effort effort) const;
  [[nodiscard]] std::optional<Outcome> look_up_ours(const Position& position) const;
  [[nodiscard]] std::optional<TableValue> quickest_win(const Position& position) const;
  [[nodiscard]] std::optional<TableValue> slowest_loss(const Position& position) const;

  std::unique_ptr<TableSet> tables_;
  std::optional<egdb::Database> database_;
  std::vector<bool> without_distances_;  // By the slice's id, or empty if all have them.
  int max_pieces_ = 0;
};

// Tables come from the program itself, and from a folder.
struct OpenedTables {
  std::vector<TableFile> files;
  std::vector<std::string> faults;  // Why others were left out.
  std::optional<egdb::Source> database;
};

// Those that have a file in the folder. Throws an Error if there is none, and no other program's database either.
[[nodiscard]] std::vector<Slice> slices_in(const Path& folder);

// The tables of up to that many pieces. A built-in one is preferred to its twin in the folder, whose name may be empty.
[[nodiscard]] OpenedTables open_tables(const Path& folder, int max_pieces);

// What the folder adds to the built-in tables, or else its first fault, in a sentence or two.
[[nodiscard]] std::string describe_tables(const Path& folder);

// Throws an Error unless it is a folder with a table's file in it, or with a database that the egdb driver can read.
void require_table_folder(const Path& folder);

}  // namespace damier
