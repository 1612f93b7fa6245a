import copy
import pickle
from xml.etree import ElementTree

import pytest
from support import played, random_game, table

import damier
from damier import Board


def count_lines(board: Board, depth: int) -> int:
    lines = 0
    for move in board.legal_moves:
        board.push(move)
        lines += count_lines(board, depth - 1) if depth > 1 else 1
        assert board.pop() == move
    return lines


def test_push_and_pop_give_the_published_counts() -> None:
    rows = [{"fen": "startpos", **row} for row in table("perft-start.tsv")] + table("perft-positions.tsv")
    small = [row for row in rows if 0 < int(row["nodes"]) < 10_000]
    assert len(small) > 30
    for row in small:
        assert count_lines(Board(row["fen"]), int(row["depth"])) == int(row["nodes"]), row


def test_perft_gives_the_published_count() -> None:
    [row] = [row for row in table("perft-start.tsv") if row["depth"] == "9"]
    assert Board().perft(9) == int(row["nodes"])


def test_a_move_tells_its_squares() -> None:
    move = Board("B:W14,22:B10").parse_move(" 10x26 ")
    assert (str(move), move.from_square, move.to_square) == ("10x17x26", 10, 26)
    assert (move.path, move.captured, move.is_jump) == ([10, 17, 26], [14, 22], True)
    assert len({*Board().legal_moves, *Board().legal_moves}) == 7


@pytest.mark.parametrize(
    ("fen", "moves", "result", "winner", "termination"),
    [
        ("B:W26:B22", "22x31", "1-0", damier.BLACK, "no move"),
        ("B:W32:B28", "", "0-1", damier.WHITE, "no move"),
        ("B:WK32:BK1", "1-5 32-28 5-1 28-32 " * 2, "1/2-1/2", None, "repetition"),
    ],
)
def test_games_end_by_the_rules(
    fen: str, moves: str, result: str, winner: damier.Colour | None, termination: str
) -> None:
    board = played(moves, fen)
    outcome = board.outcome()
    assert outcome is not None
    assert (board.is_game_over(), board.result(), outcome.result()) == (True, result, result)
    assert (outcome.winner, outcome.termination) == (winner, termination)


def test_a_game_that_goes_on_has_no_outcome() -> None:
    board = played("1-5 32-28 5-1", "B:WK32:BK1")
    assert (board.is_game_over(), board.result(), board.outcome()) == (False, "*", None)
    assert (board.turn, board.king_steps, str(board.peek())) == (damier.WHITE, 3, "5-1")
    assert board.root().fen() == "B:WK32:BK1"


def test_bad_input_names_its_cause_and_changes_nothing() -> None:
    board = played("11-15 22-18")
    with pytest.raises(damier.Error, match="a capture is compulsory"):
        board.push("9-13")
    with pytest.raises(damier.Error, match="a capture is compulsory"):
        board.push(Board().parse_move("9-13"))
    with pytest.raises(damier.Error, match="square must be from 1 to 32, not 0"):
        board.piece_at(0)
    with pytest.raises(damier.Error, match="depth must be from 0 to 24, not -1"):
        board.perft(-1)
    assert len(board.move_stack) == 2
    with pytest.raises(ValueError, match="square 33 is outside 1-32"):
        Board("B:W33:B1")
    with pytest.raises(IndexError, match="no move has been played"):
        Board().pop()


def test_copies_and_pickles_keep_the_moves_and_go_their_own_way() -> None:
    board = random_game(1, 40)
    for other in (board.copy(), copy.copy(board), copy.deepcopy(board), pickle.loads(pickle.dumps(board))):
        assert (other, other.move_stack) == (board, board.move_stack)
        other.pop()
        assert other != board
    assert pickle.loads(pickle.dumps(board.move_stack)) == board.move_stack
    assert board.__eq__("B:W1:B2") is NotImplemented


def test_a_board_prints_as_the_diagram_of_its_squares() -> None:
    rows = str(Board("B:W29,K32:BK1,5")).splitlines()
    assert (rows[0], rows[1], rows[7]) == ("  B   .   .   .", "b   .   .   .  ", "w   .   .   W  ")


def test_a_board_draws_itself() -> None:
    def pieces(text: str) -> dict[str, int]:
        groups = ElementTree.fromstring(text).findall("{http://www.w3.org/2000/svg}g")
        return {group.attrib["transform"]: len(group) for group in groups}

    board = Board("B:WK32:B1")
    assert pieces(board._repr_svg_()) == {"translate(76 27)": 1, "translate(326 377)": 2}  # type: ignore[attr-defined]
    assert pieces(damier.svg.board(board, flipped=True)) == {"translate(326 377)": 1, "translate(76 27)": 2}
