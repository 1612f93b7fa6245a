import itertools
import json
from collections import Counter
from pathlib import Path
from typing import Any

import pytest
from support import MIDDLE_GAME, SOURCE, played, run, table

import damier
from damier import Board, Engine

PAPER = SOURCE / "weights/paper.net"


@pytest.fixture(scope="module")
def engine() -> Engine:
    return Engine(hash=1)


@pytest.mark.parametrize(
    "options", [{}, {"multipv": 3}, {"level": 4, "seed": 7}, {"weights": PAPER}, {"endgame_pieces": 0}], ids=str
)
def test_a_search_is_that_of_the_engines_program(options: dict[str, Any]) -> None:
    flags = [word for name, value in options.items() for word in ("--" + name.replace("_", "-"), value)]
    commands = f"setoption name UCI_ShowWDL value true\nposition fen {MIDDLE_GAME} moves 32-28\ngo nodes 20000\n"
    *reports, answer = run("damier", "--hash", 4, *flags, text=commands).splitlines()
    found = Engine(hash=4, **options).search(played("32-28", MIDDLE_GAME), nodes=20000)
    assert answer.split()[1] == str(found.move)
    assert f" nodes {found.nodes} " in reports[-1]
    assert f" depth {found.depth} " in reports[-1]
    assert len(found.lines) == options.get("multipv", 1)
    for line, report in zip(found.lines, reports[-len(found.lines) :], strict=True):
        assert " score cp {} wdl {} {} {} ".format(line.score, *line.wdl) in report
        assert report.endswith(" pv " + " ".join(map(str, line.pv)))
    assert (found.pv, found.score, found.ponder) == (found.lines[0].pv, found.lines[0].score, found.pv[1])


def test_the_papers_value_and_the_networks_output_are_the_programs() -> None:
    text = run(
        "damier", "--weights", PAPER, "--search", "paper", text=f"position fen {MIDDLE_GAME}\neval\ngo depth 4\n"
    )
    engine = Engine(weights=PAPER, search="paper")
    found = engine.search(Board(MIDDLE_GAME), depth=4)
    assert found.paper_value == pytest.approx(float(text.split("string value ")[1].split()[0]), abs=1e-5)
    assert engine.evaluate(Board(MIDDLE_GAME)) == pytest.approx(float(text.split("eval ")[1].split()[0]), abs=1e-5)
    assert f"bestmove {found.move}" in text


def test_a_network_in_memory_plays_as_its_file_and_leaves_none(tmp_path: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    engine, board = Engine(weights=damier.Network(PAPER)), Board(MIDDLE_GAME)
    assert engine.evaluate(board) == Engine(weights=PAPER).evaluate(board)
    assert list(tmp_path.iterdir()) == []
    engine.configure(weights=None)
    assert engine.evaluate(board) == Engine().evaluate(board) != Engine(weights=PAPER).evaluate(board)


def test_a_lost_position_has_no_move(engine: Engine) -> None:
    found = engine.search(Board("B:W32:B28"), depth=3)
    assert (found.move, found.pv, found.mate, found.wdl, found.lines) == (None, [], 0, (0, 0, 1000), [])


def test_a_draw_that_the_tables_know_is_certain(engine: Engine) -> None:
    found = engine.search(Board("B:WK18,K29,K32:BK1,K14"), depth=4)  # The capture leaves two kings each.
    assert (found.score, found.wdl, found.lines[0].wdl) == (0, (0, 1000, 0), (0, 1000, 0))


def test_the_boards_past_counts(engine: Engine) -> None:
    board = played("1-5 32-28 5-1 28-32 1-5 32-28 5-1", "B:WK32:BK1,K2,K3,K4")
    found = engine.search(board, depth=4)
    assert (str(found.move), found.score) == ("28-32", 0)
    assert len(board.move_stack) == 7
    assert engine.search(Board(board.fen()), depth=4).score < -100


def test_every_limit_ends_a_search(engine: Engine) -> None:
    only = Board().parse_move("9-13")
    assert engine.search(Board(), depth=5, root_moves=[only]).move == only
    assert engine.search(Board(), depth=5).depth == 5
    assert engine.search(Board(), time=0.01).move in Board().legal_moves
    assert engine.search(Board(), clock=0.2, increment=0.01, moves_to_go=20).move in Board().legal_moves
    assert Engine(own_book=True).search(Board(), time=0.01).is_from_book


def test_a_new_game_forgets(engine: Engine) -> None:
    counts = []
    for forgets in (True, False, True):
        if forgets:
            engine.new_game()
        counts.append(engine.search(Board(), depth=9).nodes)
    assert counts[0] == counts[2] != counts[1]


@pytest.mark.parametrize(
    ("limits", "cause"),
    [
        ({}, "needs a limit"),
        ({"depth": 0}, "depth must be from 1 to 100, not 0"),
        ({"nodes": -5}, "nodes must be from 1"),
        ({"time": float("nan")}, "time must be from 0"),
        ({"depth": 1, "moves_to_go": 3}, "need a clock"),
        ({"depth": 1, "root_moves": []}, "at least one move"),
        ({"depth": 1, "root_moves": played("11-15").legal_moves}, "illegal move"),
    ],
)
def test_bad_limits_are_named(engine: Engine, limits: dict[str, Any], cause: str) -> None:
    with pytest.raises(damier.Error, match=cause):
        engine.search(Board(), **limits)


def test_bad_options_are_named_and_set_nothing(engine: Engine, tmp_path: Path) -> None:
    with pytest.raises(TypeError, match=r"unknown option 'Skill'; there are hash, threads, .*own_book"):
        engine.configure(multipv=2, Skill=3)
    with pytest.raises(damier.Error, match="Level must be a whole number from 1 to 10, not '11'"):
        engine.configure(multipv=2, level=11)
    assert (engine.options["multipv"], engine.options["own_book"]) == (1, False)
    for option in ("weights", "endgame_path", "book"):
        with pytest.raises(damier.Error, match="nowhere"):
            Engine(**{option: tmp_path / "nowhere"})
    with pytest.raises(damier.Error, match=r"caf\\xe9"):
        Engine(weights="caf\udce9.net")


@pytest.mark.parametrize(
    ("fen", "has_proof"), [("W:W18,20,21,32:B5,10,12,13", True), ("B:W32:B28", True), ("B:W21-32:B1-12", False)]
)
def test_a_solution_is_the_programs(tmp_path: Path, fen: str, has_proof: bool) -> None:
    words = run("damier", "solve", fen, "--nodes", 200_000, "--json", tmp_path / "a.json", "--out", tmp_path / "a.pdn")
    solution = Engine(hash=256).solve(Board(fen), nodes=200_000)
    assert (solution.result is not None) == has_proof
    assert json.loads((tmp_path / "a.json").read_text()) == {
        "fen": Board(fen).fen(),
        "result": solution.result or "unknown",
        "stated": None,
        **{name: getattr(solution, name) for name in ("at_least", "at_most", "only_moves", "nodes")},
        **{name: list(map(str, getattr(solution, name))) for name in ("moves", "open_moves", "line")},
    }
    assert str(solution) in words
    assert solution.pdn() == (tmp_path / "a.pdn").read_text()


def test_an_engine_solves_and_searches_in_turn(engine: Engine) -> None:
    assert engine.solve(Board("B:W20,24:BK25,K14,K10"), time=60).result == "win"
    assert engine.search(Board(), depth=3).depth == 3
    with pytest.raises(damier.Error, match="needs a limit"):
        engine.solve(Board())


def test_the_tables_give_the_published_counts_of_king_against_king() -> None:
    columns = ("mover_kings", "mover_men", "other_kings", "other_men")
    [row] = [row for row in table("endgame-wdl-2to4.tsv") if [row[name] for name in columns] == list("1010")]
    tables = damier.Tables()
    found = Counter(tables.probe_wdl(Board(f"B:WK{a}:BK{b}")) for a, b in itertools.permutations(range(1, 33), 2))
    assert found == {1: int(row["wins"]), 0: int(row["draws"]), -1: int(row["losses"])}


def test_the_tables_give_the_trainers_labels() -> None:
    tables = damier.Tables()
    for line in run("damier-train", "label", "--random", 200).splitlines():
        fen, outcome, distance = line.split("\t")
        assert tables.probe_wdl(Board(fen)) == {"win": 1, "draw": 0, "loss": -1}[outcome]
        assert tables.probe_distance(Board(fen)) == (0 if distance == "-" else int(distance))
    assert (tables.probe_wdl(Board()), tables.probe_distance(Board()), tables.result(Board())) == (None, None, "*")
    assert tables.result(Board("W:WK1,K2:BK32")) == "0-1"


def test_a_damaged_table_is_a_warning(tmp_path: Path) -> None:
    with pytest.raises(damier.Error, match="holds no Damier endgame table"):
        damier.Tables(tmp_path)
    run("damier-train", "endgames", "--pieces", 2, "--out", tmp_path)
    damaged = min(tmp_path.glob("*.endgame"))
    damaged.write_bytes(b"no table")
    with pytest.warns(RuntimeWarning, match=damaged.name):
        assert damier.Tables(tmp_path).probe_wdl(Board("W:WK1,K2:BK32")) == 1
    with pytest.warns(RuntimeWarning, match=damaged.name):
        Engine(endgame_path=tmp_path)


def test_the_book_is_the_shipped_one() -> None:
    moves = damier.Book().moves(Board())
    assert moves == damier.Book(SOURCE / "weights/openings.book").moves(Board())
    assert {move for move, _ in moves} == set(Board().legal_moves)
    assert moves[0][1] == max(score for _, score in moves)
    assert damier.Book().moves(Board(MIDDLE_GAME)) == []
