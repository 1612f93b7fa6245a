#include "engine/notation/fen.hpp"

#include <algorithm>
#include <array>

#include "engine/support/error.hpp"

namespace damier {
namespace {

std::string piece_list(const Position& position, Colour colour) {
  std::vector<std::string> pieces;
  for (const Square square : position.pieces(colour))
    pieces.push_back(fmt::format("{}{}", position.kings.has(square) ? "K" : "", number(square)));
  return fmt::format("{}{}", colour_name(colour).front(), join(pieces, ","));
}

constexpr std::size_t kMaxFenBytes = 1024;

std::optional<Colour> colour_of(std::string_view letter) {
  if (letter == "b") return Colour::black;
  if (letter == "w") return Colour::white;
  return std::nullopt;
}

bool is_number(std::string_view text) { return !text.empty() && text.find_first_not_of("0123456789") == text.npos; }

// Strips what may surround a FEN: the brackets of its PDN tag, quotes, and a final dot inside or outside them.
std::string_view unwrapped(std::string_view text) {
  text = trim(text);
  if (text.starts_with("[fen") && text.ends_with(']')) text = trim(text.substr(4, text.size() - 5));
  if (text.ends_with('.')) text = trim(text.substr(0, text.size() - 1));
  text = trim(unquoted(text));
  if (text.ends_with('.')) text = trim(text.substr(0, text.size() - 1));
  return text;
}

// The pieces as a FEN lists them, with Black to move and no man crowned yet.
struct Diagram {
  Position board;
  std::optional<bool> is_algebraic;
};

Squares men_on_crowning_rows(const Position& board) {
  return ((board.own & crowning_row(Colour::black)) | (board.other & crowning_row(Colour::white))) - board.kings;
}

int parse_square(Diagram& diagram, std::string_view name) {
  name = trim(name);
  const bool is_algebraic = is_algebraic_square(name);
  if (!is_algebraic && !is_number(name)) throw Error("{} is not a square number", in_quotes(name));
  if (diagram.is_algebraic == !is_algebraic) throw Error("it mixes numbers with algebraic squares");
  diagram.is_algebraic = is_algebraic;
  const std::optional<Square> square = square_in_either_notation(name);
  if (!square) throw Error("square {} is {}", name.substr(0, 20), is_algebraic ? "a light one" : "outside 1-32");
  return number(*square);
}

// An item of the list is "7", "k7", "1-12", "k1-3" or "kc3".
void place_pieces(Diagram& diagram, Colour colour, std::string_view list) {
  Squares& pieces = colour == Colour::black ? diagram.board.own : diagram.board.other;
  for (std::string_view item : split(list, ',')) {
    item = trim(item);
    if (item.empty()) continue;
    const bool king = item.starts_with('k');
    if (king) item.remove_prefix(1);
    const std::size_t dash = item.find('-', 1);
    const int first = parse_square(diagram, item.substr(0, dash));
    const int last = dash == item.npos ? first : parse_square(diagram, item.substr(dash + 1));
    const bool is_algebraic = diagram.is_algebraic == true;
    if (dash != item.npos && is_algebraic) throw Error("the range {} needs square numbers", in_quotes(item));
    if (last < first) throw Error("the range {} runs backwards", in_quotes(item));
    for (int at = first; at <= last; ++at) {
      const Squares square(square_numbered(at));
      if ((diagram.board.occupied() & square).any())
        throw Error("square {} is named twice", is_algebraic ? std::string(item) : std::to_string(at));
      pieces |= square;
      if (king) diagram.board.kings |= square;
    }
  }
  if (pieces.count() > kMaxPiecesASide)
    throw Error("{} has {} pieces, and the most is {}", colour_name(colour), pieces.count(), kMaxPiecesASide);
}

// Lidraughts adds the plies of king moves and the move number: "H0:F1".
bool is_counter(std::string_view field) {
  return (field.starts_with('h') || field.starts_with('f')) && is_number(field.substr(1));
}

Diagram parse_lists(std::span<const std::string_view> fields, const Position& board) {
  Diagram diagram;
  std::array<int, 2> lists{};
  for (std::string_view field : fields) {
    field = trim(field);
    if (field.empty() || is_counter(field)) continue;
    const auto colour = colour_of(field.substr(0, 1));
    if (!colour) throw Error("a list of pieces starts with B or W, not {}", in_quotes(field));
    ++lists[index(*colour)];
    place_pieces(diagram, *colour, field.substr(1));
  }
  // Two lists for one side and none for the other are a slip of one letter.
  for (const Colour colour : {Colour::black, Colour::white})
    if (lists[index(colour)] > 1 && lists[index(opponent(colour))] == 0)
      throw Error("{}'s pieces are listed twice", colour_name(colour));
  if (lists[0] + lists[1] > 0) return diagram;
  return {.board = board.side == Colour::black ? board : board.passed()};
}

// A way round that would leave a man uncrowned on the far row is out, unless both would.
std::vector<Position> ways_round(const Diagram& diagram) {
  const Position& board = diagram.board;
  if (diagram.is_algebraic != true) return {board};
  std::vector<Position> ways{board, {board.own.rotated(), board.other.rotated(), board.kings.rotated()}};
  const auto is_odd = [](const Position& way) { return men_on_crowning_rows(way).any(); };
  if (!std::ranges::all_of(ways, is_odd)) std::erase_if(ways, is_odd);
  return ways;
}

}  // namespace

std::optional<Square> square_named(std::string_view digits) {
  const auto value = to_integer(digits);
  if (!value || *value < 1 || *value > kSquareCount) return std::nullopt;
  return square_numbered(static_cast<int>(*value));
}

bool is_algebraic_square(std::string_view name) {
  return name.size() == 2 && name[0] >= 'a' && name[0] <= 'h' && name[1] >= '1' && name[1] <= '8';
}

std::optional<Square> square_in_either_notation(std::string_view name) {
  if (!is_algebraic_square(name)) return square_named(name);
  const int file = name[0] - 'a', rank = name[1] - '1';
  if ((file + rank) % 2 != 0) return std::nullopt;
  return square_at(4 * rank + 3 - file / 2);
}

char letter_on(const Position& position, Square square, char vacant) {
  if (position.vacant().has(square)) return vacant;
  if (position.pieces(Colour::black).has(square)) return position.kings.has(square) ? 'B' : 'b';
  return position.kings.has(square) ? 'W' : 'w';
}

std::string letters_of(const Position& position, char vacant) {
  std::string letters;
  for (const Square square : kAllSquares) letters += letter_on(position, square, vacant);
  return letters;
}

std::string to_fen(const Position& position) {
  return fmt::format("{}:{}:{}", colour_name(position.side).front(), piece_list(position, Colour::white),
                     piece_list(position, Colour::black));
}

std::vector<Position> fen_readings(std::string_view text, const Position& board) try {
  if (text.size() > kMaxFenBytes) throw Error("longer than {} characters", kMaxFenBytes);
  const std::string fen(unwrapped(lower_case(text)));
  if (fen == "startpos") return {Position::start()};
  const auto fields = split(fen, ':');
  if (fields.size() < 2 || (fields.size() == 2 && trim(fields[1]).empty()))
    throw Error("expected the side to move and two lists of pieces, as in B:W21-32:B1-12");
  const std::string_view turn = trim(fields[0]);
  if (!colour_of(turn) && turn != "?") throw Error("the side to move is B or W, not {}", in_quotes(turn));
  const std::vector<Position> ways = ways_round(parse_lists(std::span(fields).subspan(1), board));
  std::vector<Position> readings;
  for (const Colour side : {Colour::black, Colour::white})
    if (colour_of(turn) != opponent(side))
      for (const Position& way : ways)
        readings.push_back(Position::of(way.own, way.other, way.kings | men_on_crowning_rows(way), side));
  return readings;
} catch (const Error& error) {
  throw Error("bad FEN {}: {}", in_quotes(trim(text)), error.what());
}

Position parse_fen(std::string_view text) {
  const std::vector<Position> readings = fen_readings(text);
  if (readings.front().side != readings.back().side)
    throw Error("bad FEN {}: the side to move is unknown; write B or W for the ?", in_quotes(trim(text)));
  return readings.front();
}

}  // namespace damier
