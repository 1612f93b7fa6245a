#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/game.hpp"
#include "engine/rules/score.hpp"
#include "protocol/stream/connection.hpp"

// The lines of the Hub protocol, which look alike in both directions: `level time=59.5 inc=0.5`, `go think`.
namespace damier::hub {

struct Field {
  std::string key;
  std::optional<std::string> value;  // Empty for a bare flag.

  bool operator==(const Field&) const = default;
};

struct Line {
  std::string command;
  std::vector<Field> fields;

  [[nodiscard]] bool has(std::string_view key) const;
  // The last value given for the key.
  [[nodiscard]] std::optional<std::string_view> find(std::string_view key) const;
  // Throws an Error if there is none.
  [[nodiscard]] std::string_view require(std::string_view key) const;
};

// Throws an Error for a quote that is not closed. A blank line has an empty command.
[[nodiscard]] Line parse_line(std::string_view text);

// Without a line end. Hub has no escapes, so a double quote in a value becomes a single one, and a line end a space.
[[nodiscard]] std::string line_text(const Line& line);

// Hub is defined for the 10x10 game only. This is the notation that pydraughts uses for English checkers, in which
// a position has the board turned round and the colours exchanged, while a move has the usual square numbers.
// The start is "Wbbbbbbbbbbbbeeeeeeeewwwwwwwwwwww": the side to move, then squares 32 down to 1.
[[nodiscard]] std::string position_text(const Position& position);
// Throws an Error that names the fault.
[[nodiscard]] Position read_position(std::string_view text);

// "11-15", or a capture's two ends and then the captured squares: "10x26x14x22".
[[nodiscard]] std::string move_text(Move move);
[[nodiscard]] std::string moves_text(std::span<const Move> moves);
// Also reads PDN's forms of a capture, which cannot be mistaken for Hub's. Throws an Error that names the fault.
[[nodiscard]] Move read_move(const Position& position, std::string_view text);

// In men. Beyond 90 it counts plies, so that 99.95 is a win in five; a win by the endgame tables is 90.
[[nodiscard]] std::string score_text(Score score);

// The values of a `pos` command.
[[nodiscard]] Game read_game(std::string_view position, std::string_view moves);

// The engine's side of Hub, version 2.
[[nodiscard]] Protocol protocol();

// The limits that a `level` line names, which may be none. Throws an Error that names the fault.
[[nodiscard]] Limits read_level(const Line& line);

// The limits of the next search. The `level` lines that come in a row add up, and the first limit after a `pos` or a
// `go` replaces the earlier ones.
class SearchLevel {
 public:
  // Throws an Error, and changes nothing, if a value is bad.
  void add(const Line& line);
  void end_row() { row_.clear(); }
  [[nodiscard]] const Limits& limits() const { return limits_; }

 private:
  std::vector<Field> row_;
  Limits limits_{.move_time = Seconds(1)};
};

}  // namespace damier::hub
