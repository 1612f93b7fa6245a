import pickle
from collections.abc import Iterator
from pathlib import Path

import pytest
from support import SOURCE, played, random_game, run

import damier
from damier import pdn

ANNOTATED = """[Event "A \\"quoted\\" name"]
[Annotator "One"]
[Annotator "Two"]
{Before.} 1. 11-15! $3 {Best.} (1. 9-13 22-18 (1... 24-20)) {After.} 23-19
/FEN "B:W26:B22"/ 2. 22x31 1-0
"""


def test_a_game_has_all_its_notes() -> None:
    [game] = pdn.parse(ANNOTATED)
    assert game.headers == {"Event": 'A "quoted" name', "Annotator": "One", "Result": "1-0"}
    assert game.repeated_headers == [("Annotator", "Two")]
    first = game.line.plies[0]
    assert (game.line.preface, first.mark, first.glyphs, first.comments) == (["Before."], "!", [3], ["Best."])
    assert first.variations[0].postscript == ["After."]
    assert str(first.variations[0].plies[1].variations[0].plies[0].move) == "24-20"
    assert [str(move) for move in game.mainline_moves()] == ["11-15", "23-19", "22x31"]
    assert (game.board(), game.end().fen()) == (damier.Board(), "W:W:BK31")
    assert pickle.loads(pickle.dumps(game)) == game


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1251"])
def test_games_are_written_as_the_program_writes_them(tmp_path: Path, encoding: str) -> None:
    text = ANNOTATED + '\n[Black "Иванов"]\n1. 9-14 *\n'
    (tmp_path / "in.pdn").write_text(text, encoding, newline="\r\n")
    pdn.write(tmp_path / "ours.pdn", pdn.read(tmp_path / "in.pdn"))
    run("damier", "pdn", tmp_path / "in.pdn", "--out", tmp_path / "theirs.pdn")
    assert (tmp_path / "ours.pdn").read_bytes() == (tmp_path / "theirs.pdn").read_bytes()


def test_a_played_game_comes_back() -> None:
    for seed in range(20):
        board = random_game(seed)
        [game] = pdn.parse(str(pdn.Game.from_board(board, White="} [x]")))
        assert (game.mainline_moves(), game.end()) == (board.move_stack, board)
        assert (game.headers["Result"], game.headers["White"]) == (board.result(), "} [x]")
    [game] = pdn.parse(str(pdn.Game.from_board(played("22x31", "B:W26,27:B22"))))
    assert game.board().fen() == "B:W26,27:B22"


def test_a_fault_is_an_error_unless_the_reader_is_told_to_go_on() -> None:
    text = "1. 11-15 23-19\n2. 32-28 *\n\n1. 9-13 *"
    with pytest.raises(damier.Error, match=r"text:2: game 1: illegal move 2\. 32-28"):
        pdn.parse(text)
    games = pdn.parse(text, strict=False)
    assert [(len(game.errors), len(game.mainline_moves())) for game in games] == [(1, 2), (0, 1)]
    assert "Not read: 32-28" in str(games[0])


def test_what_is_no_game_is_named(tmp_path: Path) -> None:
    with pytest.raises(damier.Error, match=r"nowhere\.pdn"):
        pdn.read(tmp_path / "nowhere.pdn")
    with pytest.raises(damier.Error, match="not a text file"):
        list(pdn.read(SOURCE / "weights/paper.net"))
    with pytest.warns(RuntimeWarning, match="outside"):
        assert len(pdn.parse('Dear editor,\n\n[Event "x"]\n1. 11-15 *')) == 1


def test_a_game_that_makes_no_sense_is_not_written() -> None:
    game = pdn.Game.from_board(played("11-15 23-19"))
    game.line.plies.reverse()
    with pytest.raises(damier.Error, match="illegal move '23-19': it is Black's turn"):
        str(game)
    game.line.plies.reverse()
    game.line.plies[0].variations.append(game.line)
    with pytest.raises(damier.Error, match="nested deeper than the limit of 100"):
        str(game)
    game.line.plies[0].comments = "one comment"  # type: ignore[assignment]
    with pytest.raises(TypeError, match="comments must be a list of str"):
        str(game)


def test_a_file_is_replaced_only_on_request_and_only_whole(tmp_path: Path) -> None:
    def failing() -> Iterator[pdn.Game]:
        yield pdn.Game()
        raise KeyError

    path = tmp_path / "games.pdn"
    path.write_text("1. 9-13 *")
    with pytest.raises(damier.Error, match="it exists; pass overwrite=True"):
        pdn.write(path, [pdn.Game()])
    with pytest.raises(KeyError):
        pdn.write(path, failing(), overwrite=True)
    with pytest.raises(damier.Error, match="empty"):
        pdn.write("", [pdn.Game()])
    assert (list(tmp_path.iterdir()), path.read_text()) == ([path], "1. 9-13 *")
    pdn.write(path, pdn.read(path), overwrite=True)
    assert path.read_text() == '[Result "*"]\n[GameType "21"]\n\n1. 9-13 *\n\n'
