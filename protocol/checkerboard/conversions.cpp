#include "protocol/checkerboard/conversions.hpp"

#include <algorithm>
#include <array>
#include <cstdint>

#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/support/error.hpp"

namespace damier::checkerboard {
namespace {

int piece_on(const Position& position, Square square) {
  if (position.vacant().has(square)) return 0;
  const Colour colour = position.own.has(square) ? position.side : opponent(position.side);
  return colour_code(colour) + (position.kings.has(square) ? kKing : kMan);
}

constexpr double kInfiniteSeconds = 8'600'000;

// Bits 2 and 3 of `info` choose the clock's unit; `more_info` has two counts of it, of 16 bits each.
constexpr int kUnitShift = 2;
constexpr std::array kUnitsInMs{0.0, 1.0, 10.0, 100.0};
constexpr std::uint32_t kMaxCount = 0xffff;

// pydraughts 0.6 sends the unit one bit higher, and with the codes for 1 ms and 10 ms exchanged. That leaves bit 4 as
// its mark, but for 10 ms, which comes out right by chance.
constexpr int kPydraughtsMark = 16;

double unit_in_ms(int info) {
  if ((info & kPydraughtsMark) != 0) return (info & 8) != 0 ? 100 : 1;
  return kUnitsInMs[info >> kUnitShift & 3];
}

Timing clock_timing(const Clock& clock) {
  constexpr double kMovesToPlanFor = 25;
  const double remaining = std::max(clock.remaining.count(), 0.0), increment = clock.increment.count();
  int code = 1;
  while (code < 3 && std::max(remaining, increment) > kMaxCount * kUnitsInMs[code]) ++code;
  const auto count = [code](double ms) {
    return static_cast<std::uint32_t>(std::min<double>(ms / kUnitsInMs[code], kMaxCount));
  };
  // An engine that knows nothing of clocks goes by the seconds alone.
  const Milliseconds suggested(std::min(remaining / kMovesToPlanFor + increment, remaining / 2));
  return {Seconds(suggested).count(), code << kUnitShift, static_cast<int>(count(remaining) << 16 | count(increment))};
}

}  // namespace

Position read_board(const Board& board, int colour) {
  if (colour != kBlack && colour != kWhite) throw Error("the colour to move is 1 or 2, not {}", colour);
  Squares black, white, kings;
  for (const Square square : kAllSquares) {
    const Cell cell = cell_of(square);
    const int piece = board[cell.x][cell.y];
    if (piece == kBlack + kMan || piece == kBlack + kKing)
      black |= Squares(square);
    else if (piece == kWhite + kMan || piece == kWhite + kKing)
      white |= Squares(square);
    else if (piece != 0)
      throw Error("square {} holds {}, which is no piece's code", number(square), piece);
    if (piece > kKing) kings |= Squares(square);
  }
  const Position position = Position::of(black, white, kings, colour == kBlack ? Colour::black : Colour::white);
  return parse_fen(to_fen(position));  // The FEN reader knows which positions are possible.
}

void write_board(Board& board, const Position& position) {
  for (const Square square : kAllSquares) {
    const Cell cell = cell_of(square);
    board[cell.x][cell.y] = piece_on(position, square);
  }
}

MoveRecord record_of(const Position& position, Move move) {
  MoveRecord record{.jumps = move.captured().count(),
                    .new_piece = piece_on(position.after(move), move.to()),
                    .old_piece = piece_on(position, move.from()),
                    .from = cell_of(move.from()),
                    .to = cell_of(move.to())};
  const auto path = move.path(), jumped = move.jumped();
  for (std::size_t place = 0; place < path.size(); ++place) record.path[place] = cell_of(path[place]);
  for (int hop = 0; hop < record.jumps; ++hop) {
    record.captured[hop] = cell_of(jumped[hop]);
    record.captured_pieces[hop] = piece_on(position, jumped[hop]);
  }
  return record;
}

std::optional<Move> move_leading_to(const Position& position, const Board& board) {
  for (const Move move : legal_moves(position)) {
    Board expected = board;
    write_board(expected, position.after(move));
    if (expected == board) return move;
  }
  return std::nullopt;
}

std::string history_text(const Game& game) {
  const std::size_t first = game.moves().size() - game.king_steps();
  std::string text = to_fen(game.positions()[first]);
  for (const Move move : game.moves().subspan(first)) text += fmt::format(" {}", to_text(move));
  return text;
}

Game read_history(std::string_view text) {
  const auto words = split_words(text);
  if (words.empty()) throw Error("a game's history starts with a FEN");
  Game game(parse_fen(words.front()));
  for (const std::string_view word : std::span(words).subspan(1)) game.play(parse_move(game.position(), word));
  return game;
}

Limits limits_of(const Timing& timing) {
  Limits limits;
  if (const Milliseconds unit(unit_in_ms(timing.info)); unit.count() > 0) {
    const auto counts = static_cast<std::uint32_t>(timing.more_info);
    limits.clock = Clock{unit * (counts >> 16), unit * (counts & kMaxCount), std::nullopt};
  } else if (!(timing.seconds >= kInfiniteSeconds)) {
    const Seconds time(timing.seconds > 0 ? timing.seconds : 0);
    ((timing.info & kExactTime) != 0 ? limits.move_time : limits.average_time) = time;
  }
  return limits;
}

Timing timing_of(const Limits& limits) {
  if (limits.clock) return clock_timing(*limits.clock);
  if (limits.move_time) return {Seconds(*limits.move_time).count(), kExactTime};
  return {limits.average_time ? Seconds(*limits.average_time).count() : kInfiniteSeconds};
}

}  // namespace damier::checkerboard
