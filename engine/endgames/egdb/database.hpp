#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "engine/endgames/egdb/driver.hpp"
#include "engine/endgames/format/slice.hpp"
#include "engine/endgames/format/table_value.hpp"

// The databases of Kingsrow, Cake and Chinook. They have no distances, and know nothing of the 80-ply rule.
namespace damier::egdb {

// By the names of its files, without the driver.
[[nodiscard]] bool seems_to_be_in(const Path& folder);

// A folder that the driver has recognised.
struct Source {
  Driver driver;
  Path folder;
  std::string_view maker;  // "Cake".
  int pieces, pieces_a_side;

  [[nodiscard]] bool covers(const Slice& slice) const {
    return slice.pieces() <= pieces && slice.own() <= pieces_a_side && slice.other() <= pieces_a_side;
  }
};

// Throws an Error that names the folder and the cause.
[[nodiscard]] Source identify(const Path& folder);

// A position in which the opponent threatens a capture is not stored, and takes a search of its own.
enum class Effort {
  in_memory,  // Reads no disk, and follows no threat.
  quick,
  thorough,
};

// Any number of threads may ask.
class Database {
 public:
  // Throws an Error that names the folder and the cause.
  Database(Source source, int cache_megabytes);

  [[nodiscard]] std::optional<Outcome> outcome(const Position& position, Effort effort) const;

 private:
  Source source_;
  std::unique_ptr<Handle, int (*)(Handle*)> handle_;
};

}  // namespace damier::egdb
