#include <bit>

#include "engine/engine.hpp"
#include "engine/notation/fen.hpp"
#include "engine/notation/move_text.hpp"
#include "engine/notation/pdn/record.hpp"
#include "protocol/python/actions.hpp"
#include "protocol/python/bindings.hpp"
#include "training/games/game_loop.hpp"

// A Board is a Game. Its methods keep the GIL, which is all that threads need to share one.
namespace damier::python {
namespace {

template <typename Range>
std::vector<int> numbers_of(const Range& squares) {
  std::vector<int> numbers;
  numbers.reserve(kMaxPiecesASide);
  for (const Square square : squares) numbers.push_back(number(square));
  return numbers;
}

void bind_move(nb::module_& module) {
  nb::class_<Move>(module, "Move", "A step, or a whole jump. A Board gives and parses them; str() gives '10x17x26'.")
      .def_prop_ro(
          "from_square", [](Move move) { return number(move.from()); }, "From 1 to 32.")
      .def_prop_ro(
          "to_square", [](Move move) { return number(move.to()); }, "From 1 to 32.")
      .def_prop_ro(
          "path", [](Move move) { return numbers_of(move.path()); }, "The first square, then each landing square.")
      .def_prop_ro(
          "captured", [](Move move) { return numbers_of(move.captured()); }, "The squares of the pieces taken.")
      .def_prop_ro("is_jump", &Move::is_jump, "Whether it captures.")
      .def("__str__", [](Move move) { return to_text(move); })
      .def("__repr__", [](Move move) { return fmt::format("<Move {}>", to_text(move)); })
      .def(
          "__eq__", [](Move move, Move other) { return move == other; }, nb::is_operator(),
          nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__hash__", [](Move move) { return std::bit_cast<std::int64_t>(move); })
      .def("__getstate__", [](Move move) { return std::tuple(std::bit_cast<std::int64_t>(move)); })
      .def("__setstate__", [](Move& move, std::tuple<std::int64_t> state) {
        new (&move) Move(std::bit_cast<Move>(std::get<0>(state)));
      });
}

std::optional<Colour> winner_of(const Ending& ending) {
  if (ending.result == Result::draw) return std::nullopt;
  return ending.result == Result::black_wins ? Colour::black : Colour::white;
}

void bind_outcome(nb::module_& module) {
  const auto termination = [](const Ending& ending) { return to_text(static_cast<Termination>(ending.cause)); };
  nb::class_<Ending>(module, "Outcome", "How a game has ended.")
      .def_prop_ro("winner", winner_of, "None for a draw.")
      .def_prop_ro("termination", termination, "'no move', 'repetition' or 'no progress'.")
      .def(
          "result", [](const Ending& ending) { return pdn::result_text(ending.result); }, "As Board.result().")
      .def("__repr__", [termination](const Ending& ending) {
        return fmt::format("<Outcome {}, {}>", pdn::result_text(ending.result), termination(ending));
      });
}

Move last_move(const Game& game) {
  if (game.moves().empty()) throw nb::index_error("no move has been played on this board");
  return game.moves().back();
}

std::string diagram(const Game& game) {
  constexpr int kLineLength = 16;
  std::string text(8 * kLineLength, ' ');
  for (const Square square : kAllSquares) {
    text[row(square) * kLineLength + 2 * column(square)] = letter_on(game.position(), square, '.');
    text[row(square) * kLineLength + kLineLength - 1] = '\n';
  }
  text.pop_back();
  return text;
}

void bind_moves_of_board(nb::class_<Game>& board) {
  board
      .def_prop_ro(
          "legal_moves",
          [](const Game& game) {
            const MoveList moves = legal_moves(game.position());
            return std::vector(moves.begin(), moves.end());
          },
          "A new list of the moves. Play may go on after a draw, so test is_game_over() too.")
      .def_prop_ro(
          "move_stack", [](const Game& game) { return std::vector(game.moves().begin(), game.moves().end()); },
          "A new list of the moves that have been played.")
      .def(
          "parse_move", [](const Game& game, std::string_view text) { return parse_move(game.position(), trim(text)); },
          "text"_a, "The legal move that a text such as '11-15' or '10x26' names.")
      .def(
          "push",
          [](Game& game, Move move) {
            require_legal(game.position(), move);
            game.play(move);
          },
          "move"_a, "Plays a move. An illegal one raises an Error that says why.")
      .def(
          "push", [](Game& game, std::string_view text) { game.play(parse_move(game.position(), trim(text))); },
          "move"_a, "Plays the move that a text names.")
      .def(
          "pop",
          [](Game& game) {
            const Move move = last_move(game);
            game.undo();
            return move;
          },
          "Takes back the last move and returns it. Without one it raises an IndexError.")
      .def("peek", last_move, "The last move. Without one it raises an IndexError.")
      .def(
          "actions",
          [](const Game& game, Move move) {
            require_legal(game.position(), move);
            return actions_of(move, game.position().side);
          },
          "move"_a, "The actions that play a legal move in a Batch: one for a step, and one for each hop of a jump.")
      .def(
          "perft",
          [](const Game& game, std::int64_t depth) {
            return without_gil([position = game.position(), depth](ReleasedGil& gil) {
              return stoppable_perft(position, in_range("depth", depth, 0, kMaxPerftDepth),
                                     [&] { gil.throw_if_interrupted(); });
            });
          },
          "depth"_a, "The number of lines of that many plies, whatever the draw rules say.");
}

void bind_forms_of_board(nb::class_<Game>& board) {
  using State = std::tuple<std::string, std::string>;
  const auto copy = [](const Game& game) { return game; };
  board
      .def(
          "fen", [](const Game& game) { return to_fen(game.position()); }, "The position as a PDN FEN.")
      .def("copy", copy, "A board with the same position and moves.")
      .def(
          "root", [](const Game& game) { return Game(game.start()); },
          "A board with the position before the first move.")
      .def("__copy__", copy)
      .def("__getstate__", [](const Game& game) { return State(to_fen(game.start()), to_text(game.moves())); })
      .def("__setstate__",
           [](Game& made, const State& state) {
             Game game(parse_fen(std::get<0>(state)));
             for (const std::string_view move : split_words(std::get<1>(state)))
               game.play(parse_move(game.position(), move));
             new (&made) Game(std::move(game));
           })
      .def(
          "__eq__", [](const Game& game, const Game& other) { return game.position() == other.position(); },
          nb::is_operator(), nb::sig("def __eq__(self, other: object, /) -> bool"))
      .def("__str__", diagram)
      .def("__repr__", [](const Game& game) { return fmt::format("Board('{}')", to_fen(game.position())); })
      .def("_repr_svg_",
           [](const Game& game) { return nb::str(nb::module_::import_("damier.svg").attr("board")(Game(game))); });
  board.attr("__hash__") = nb::none();
}

}  // namespace

void require_legal(const Position& position, Move move) {
  if (!legal_moves(position).contains(move))
    throw Error("illegal move {}: {}", in_quotes(to_text(move)), why_illegal(position, move.path()));
}

void bind_board(nb::module_& module) {
  nb::enum_<Colour>(module, "Colour", "Black starts on the squares 1 to 12, and moves first.")
      .value("BLACK", Colour::black)
      .value("WHITE", Colour::white);
  bind_move(module);
  bind_outcome(module);

  nb::class_<Game> board(module, "Board",
                         "A position, with the moves that led to it. Two boards are equal if their positions are.");
  board
      .def(
          "__init__",
          [](Game* game, std::optional<std::string_view> fen) {
            new (game) Game(fen ? parse_fen(*fen) : Position::start());
          },
          "fen"_a = nb::none(), "The start of a game, or a PDN FEN such as 'B:W26,K27:B22'.")
      .def_prop_ro(
          "turn", [](const Game& game) { return game.position().side; }, "The side to move.")
      .def_prop_ro("king_steps", &Game::king_steps, "The plies since a capture or a man's move. The 80th draws.")
      .def(
          "piece_at",
          [](const Game& game, std::int64_t square) -> std::optional<std::string> {
            const char letter =
                letter_on(game.position(), square_numbered(in_range("square", square, 1, kSquareCount)), 0);
            return letter == 0 ? std::nullopt : std::optional(std::string(1, letter));
          },
          "square"_a, "'b' or 'w' for a man on that square, 'B' or 'W' for a king, and None if it is empty.")
      .def(
          "is_game_over", [](const Game& game) { return game.ending().has_value(); },
          "Whether the side to move has no move, or a draw rule applies.")
      .def("outcome", &Game::ending, "How the game has ended, or None.")
      .def(
          "result",
          [](const Game& game) {
            const std::optional<Ending> ending = game.ending();
            return pdn::result_text(ending ? std::optional(ending->result) : std::nullopt);
          },
          "'1-0' if Black has won, '0-1' if White has, '1/2-1/2', or '*' while the game goes on.");
  bind_moves_of_board(board);
  bind_forms_of_board(board);
}

}  // namespace damier::python
