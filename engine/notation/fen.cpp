#include "engine/notation/fen.hpp"

#include "engine/support/error.hpp"

namespace damier {
namespace {

constexpr std::size_t kMaxFenBytes = 1024;

char colour_letter(Colour colour) { return colour_name(colour).front(); }

std::optional<Colour> colour_of(std::string_view letter) {
  if (letter == "b") return Colour::black;
  if (letter == "w") return Colour::white;
  return std::nullopt;
}

std::string piece_list(const Position& position, Colour colour) {
  std::vector<std::string> pieces;
  for (const Square square : position.pieces(colour))
    pieces.push_back(fmt::format("{}{}", position.kings.has(square) ? "K" : "", number(square)));
  return fmt::format("{}{}", colour_letter(colour), join(pieces, ","));
}

// Strips what may surround a FEN: the brackets of its PDN tag, quotes, and a final dot inside or outside them.
std::string_view unwrapped(std::string_view text) {
  text = trim(text);
  if (text.starts_with("[fen") && text.ends_with(']')) text = trim(text.substr(4, text.size() - 5));
  if (text.ends_with('.')) text = trim(text.substr(0, text.size() - 1));
  text = trim(unquoted(text));
  if (text.ends_with('.')) text = trim(text.substr(0, text.size() - 1));
  return text;
}

int parse_square_number(std::string_view text) {
  text = trim(text);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos)
    throw Error("{} is not a square number", in_quotes(text));
  const std::optional<Square> square = square_named(text);
  if (!square) throw Error("square {} is outside 1-32", text.substr(0, 20));
  return number(*square);
}

// Puts one side's list on a board that has Black to move. An item is "7", "k7", "1-12" or "k1-3".
void place_pieces(Position& board, Colour colour, std::string_view list) {
  Squares& pieces = colour == Colour::black ? board.own : board.other;
  for (std::string_view item : split(list, ',')) {
    item = trim(item);
    if (item.empty()) continue;
    const bool king = item.starts_with('k');
    if (king) item.remove_prefix(1);
    const std::size_t dash = item.find('-', 1);
    const int first = parse_square_number(item.substr(0, dash));
    const int last = dash == std::string_view::npos ? first : parse_square_number(item.substr(dash + 1));
    if (last < first) throw Error("the range {} runs backwards", in_quotes(item));
    for (int at = first; at <= last; ++at) {
      const Squares square(square_numbered(at));
      if ((board.occupied() & square).any()) throw Error("square {} is named twice", at);
      pieces |= square;
      board.kings |= king ? square : square & crowning_row(colour);
    }
  }
  if (pieces.count() > kMaxPiecesASide)
    throw Error("{} has {} pieces, and the most is {}", colour_name(colour), pieces.count(), kMaxPiecesASide);
}

Position parse_fields(std::string_view text) {
  const auto fields = split(text, ':');
  if (fields.size() != 3) throw Error("expected the side to move and two lists of pieces, as in B:W21-32:B1-12");
  const auto side = colour_of(trim(fields[0]));
  if (!side) throw Error("the side to move is B or W, not {}", in_quotes(fields[0]));
  Position board;
  std::optional<Colour> listed;
  for (const std::string_view field : {trim(fields[1]), trim(fields[2])}) {
    const auto colour = colour_of(field.substr(0, 1));
    if (!colour) throw Error("a list of pieces starts with B or W, not {}", in_quotes(field));
    if (std::exchange(listed, colour) == colour) throw Error("{}'s pieces are listed twice", colour_name(*colour));
    place_pieces(board, *colour, field.substr(1));
  }
  return *side == Colour::black ? board : board.passed();
}

}  // namespace

std::optional<Square> square_named(std::string_view digits) {
  const auto value = to_integer(digits);
  if (!value || *value < 1 || *value > kSquareCount) return std::nullopt;
  return square_numbered(static_cast<int>(*value));
}

char letter_on(const Position& position, Square square, char vacant) {
  if (position.vacant().has(square)) return vacant;
  if (position.pieces(Colour::black).has(square)) return position.kings.has(square) ? 'B' : 'b';
  return position.kings.has(square) ? 'W' : 'w';
}

std::string to_fen(const Position& position) {
  return fmt::format("{}:{}:{}", colour_letter(position.side), piece_list(position, Colour::white),
                     piece_list(position, Colour::black));
}

Position parse_fen(std::string_view text) try {
  if (text.size() > kMaxFenBytes) throw Error("longer than {} characters", kMaxFenBytes);
  return parse_fields(unwrapped(lower_case(text)));
} catch (const Error& error) {
  throw Error("bad FEN {}: {}", in_quotes(trim(text)), error.what());
}

}  // namespace damier
