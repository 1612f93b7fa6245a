#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "protocol/terminal/session.hpp"

namespace damier::play {
namespace {

constexpr int kSide = 8;
constexpr std::size_t kSquareWidth = 5;

// A square is two lines high: its number, and below that what stands on it.
using Cell = std::array<std::string, 2>;

// Colours of the 256 that terminals have.
struct Colours {
  int foreground, background;
};
constexpr Colours kLightSquare{187, 187}, kDarkSquare{151, 29}, kMarkedSquare{16, 178};
constexpr std::array<Colours, 2> kMen{{{245, 16}, {244, 231}}}, kKings{{{220, 16}, {160, 231}}};

std::string painted(Colours colours, std::string_view text) {
  return fmt::format("\x1b[38;5;{};48;5;{}m{}\x1b[0m", colours.foreground, colours.background, text);
}

struct LastMove {
  Squares path, captured;
};

LastMove last_move_of(const Game& game) {
  if (game.moves().empty()) return {};
  LastMove last{.captured = game.moves().back().captured()};
  for (const Square square : game.moves().back().path()) last.path |= Squares(square);
  return last;
}

std::string number_line(Square square) { return fmt::format("{:<{}}", number(square), kSquareWidth); }

int owner_index(const Position& position, Square square) { return position.pieces(Colour::black).has(square) ? 0 : 1; }

Cell plain_cell(const Position& position, Square square, const LastMove& last) {
  const char piece = letter_on(position, square, last.captured.has(square) ? 'x' : ' ');
  const std::string_view frame = last.path.has(square) ? "[]" : position.occupied().has(square) ? "()" : "  ";
  return {number_line(square), fmt::format(" {}{}{} ", frame[0], piece, frame[1])};
}

Cell coloured_cell(const Position& position, Square square, const LastMove& last) {
  const Colours ground = last.path.has(square) ? kMarkedSquare : kDarkSquare;
  std::string piece = painted(ground, last.captured.has(square) ? " x " : "   ");
  if (position.kings.has(square))
    piece = painted(kKings[owner_index(position, square)], "(K)");
  else if (position.occupied().has(square))
    piece = painted(kMen[owner_index(position, square)], "( )");
  return {painted(ground, number_line(square)),
          fmt::format("{}{}{}", painted(ground, " "), piece, painted(ground, " "))};
}

// Rows and columns count from the top left of the screen.
Cell cell_at(const Game& game, const BoardView& view, int y, int x) {
  if ((x + y) % 2 == 0) {
    const std::string light = view.style == Style::plain ? std::string(kSquareWidth, '.')
                                                         : painted(kLightSquare, std::string(kSquareWidth, ' '));
    return {light, light};
  }
  const Square from_white = square_at(y * kSide / 2 + x / 2);
  const Square square = view.at_bottom == Colour::white ? from_white : rotated(from_white);
  return (view.style == Style::plain ? plain_cell : coloured_cell)(game.position(), square, last_move_of(game));
}

std::string material_text(const Position& position, Colour colour) {
  const int kings = (position.pieces(colour) & position.kings).count(), men = position.pieces(colour).count() - kings;
  return fmt::format("{}{}{}", men, men == 1 ? " man" : " men",
                     kings == 0 ? "" : fmt::format(", {}{}", kings, kings == 1 ? " king" : " kings"));
}

}  // namespace

std::string board_text(const Game& game, const BoardView& view, const std::array<std::string, 2>& names) {
  std::array<std::string, 2 * kSide> margin;
  for (const Colour colour : {Colour::black, Colour::white}) {
    const std::size_t line = colour == view.at_bottom ? margin.size() - 2 : 0;
    margin[line] = fmt::format("{}: {}", colour_name(colour), names[index(colour)]);
    margin[line + 1] = material_text(game.position(), colour);
  }
  if (!game.moves().empty()) margin[kSide - 1] = "Last move: " + to_text(game.moves().back());

  const std::string edge = view.style == Style::plain ? "|" : "";
  const std::string rule =
      view.style == Style::plain ? fmt::format(" +{}+\n", std::string(kSide * kSquareWidth, '-')) : "";
  std::string text = rule;
  for (int line = 0; line < 2 * kSide; ++line) {
    text += ' ' + edge;
    for (int x = 0; x < kSide; ++x) text += cell_at(game, view, line / 2, x)[line % 2];
    text += fmt::format("{}{}{}\n", edge, margin[line].empty() ? "" : "   ", margin[line]);
  }
  return text + rule;
}

}  // namespace damier::play
