import shutil
from pathlib import Path
from typing import Any

import numpy as np
import pytest
from support import SOURCE, planes_of, random_game, run

import damier
from damier import Board, Network

RUN = SOURCE / "tests/data/run-v2-strong"
PAPER = Network(SOURCE / "weights/paper.net")
COUNTER = Network.paper(np.zeros(5046), king_value=1.5)
BOARDS = [random_game(seed, plies=seed) for seed in range(70)]


def test_positions_go_between_their_three_forms() -> None:
    assert damier.pack([Board("W:WK32,31:B1")]).tolist() == [[0b11, 1 << 31, 0b1]]
    observations = damier.observe(BOARDS)
    assert observations.tolist() == [planes_of(board) for board in BOARDS]
    assert np.array_equal(damier.pack(observations), damier.pack(BOARDS))
    assert np.array_equal(damier.observe(damier.unpack(damier.pack(BOARDS).astype(int)[::2])), observations[::2])
    assert damier.observe([]).shape == (0, 4, 32)


@pytest.mark.parametrize(
    ("positions", "cause"),
    [
        ([[1, 1 << 20, 0], [1 << 9, 1 << 9, 0]], r"positions\[1\] is impossible"),
        ([[1 << 31, 1 << 20, 0]], r"positions\[0\] is impossible"),
        ([[1, 1 << 20, 2]], r"positions\[0\] is impossible"),
        ([[(1 << 13) - 1, 1 << 20, 0]], r"positions\[0\] is impossible"),
        ([[1, -1, 0]], "32 bits without a sign"),
        ([[1.0, 2.0, 0.0]], "32 bits without a sign"),
        ([1, 2, 0], r"the shape \(3,\)"),
        (np.ones((1, 4, 32)), "at most one piece on a square"),
    ],
)
def test_an_impossible_position_is_named(positions: Any, cause: str) -> None:
    with pytest.raises(damier.Error, match=cause):
        damier.label(np.array(positions), depth=1)


def test_evaluations_are_the_programs() -> None:
    text = run("damier", text="".join(f"position fen {board.fen()}\neval\n" for board in BOARDS))
    assert np.tanh(damier.evaluate(BOARDS)) == pytest.approx(np.array(text.split()[1::2], float), abs=1e-4)


def test_labels_are_the_programs_scores_and_moves() -> None:
    boards = [board for board in damier.unpack(BOARDS[:40]) if board.legal_moves]
    commands = "".join(f"ucinewgame\nposition fen {board.fen()}\ngo depth 3\n" for board in boards)
    lines = run("damier", "--hash", 1, text=commands).splitlines()
    reports = [lines[place - 1].split() for place, line in enumerate(lines) if line.startswith("bestmove")]
    labels = damier.label(boards, depth=3)
    for board, report, score, action in zip(boards, reports, *labels, strict=True):
        if "cp" in report:
            assert score == int(report[report.index("cp") + 1])
            assert action == board.actions(board.parse_move(report[report.index("pv") + 1]))[0]
    assert sum("cp" in report for report in reports) > 30


def test_labels_depend_on_neither_threads_nor_order() -> None:
    forwards, backwards = damier.label(BOARDS, nodes=500, threads=1), damier.label(BOARDS[::-1], nodes=500, threads=2)
    assert np.array_equal(np.array(forwards), np.array(backwards)[:, ::-1])
    assert np.array(damier.label([Board("B:W32:B28")], depth=2)).tolist() == [[-30000], [-1]]
    assert damier.label([Board("B:W21-24:B1-7")], depth=1, network=COUNTER).scores.tolist() == [300]


def test_a_runs_positions_are_those_of_the_documented_format() -> None:
    fields = [("positions", "<u4", 3), ("score", "<i2"), ("td_target", "i1"), ("result", "i1")]
    files = sorted(RUN.glob("positions/*"))
    stored = np.concatenate([np.frombuffer(file.read_bytes()[28:-4], fields) for file in files])
    samples = damier.load_samples(RUN)
    assert len(stored) > len(damier.load_samples(files[0]).scores) > 100
    assert np.array_equal(samples.positions, stored["positions"])
    assert np.array_equal(samples.scores, stored["score"])
    assert np.array_equal(samples.results, stored["result"])
    assert samples.td_targets * 127 == pytest.approx(stored["td_target"], abs=1e-4)


def test_a_run_without_sound_positions_is_named(tmp_path: Path) -> None:
    with pytest.raises(damier.Error, match="no positions"):
        damier.load_samples(tmp_path)
    shutil.copytree(RUN / "positions", tmp_path / "positions")
    (tmp_path / "positions/000002.pos").write_bytes((RUN / "positions/000002.pos").read_bytes()[:-9])
    with pytest.raises(damier.Error, match=r"000002\.pos"):
        damier.load_samples(tmp_path)


def test_a_game_is_the_one_that_the_trainer_plays(tmp_path: Path) -> None:
    # Without variation every player of the generation is the source.
    flags = "--generations 1 --parents 1 --opponents 1 --initial-step 0 --king-step 0 --measure-every 0 --depth 3"
    run("damier-train", "evolve", "--from", SOURCE / "weights/paper.net", "--out", tmp_path / "run", *flags.split())
    expected = next(damier.pdn.read(tmp_path / "run/games.pdn"))
    games = damier.play_games([(PAPER, PAPER)], depth=3, keep_boards=True)
    assert games.boards[0].move_stack == expected.mainline_moves()
    assert games.results[0, 0] == {"1-0": 1, "1/2-1/2": 0, "0-1": -1}[expected.headers["Result"]]


def test_games_have_a_row_for_each_pair_and_a_column_for_each_opening() -> None:
    openings = [Board("B:W26:B22"), Board("W:W26:B22"), Board("W:WK32,21:B1")]
    games = damier.play_games([(PAPER, COUNTER)] * 2, iter(openings), depth=2, max_moves=1, keep_boards=True)
    assert games.results.tolist() == [[1, -1, 0]] * 2
    assert games.leads.tolist() == [[1.5, -1, -1.5]] * 2
    assert games.plies.tolist() == [[1, 1, 2]] * 2
    assert [board.root() for board in games.boards] == openings * 2
    assert damier.play_games([], depth=1).results.shape == (0, 1)


def test_the_stronger_network_wins_with_either_colour_on_any_threads() -> None:
    pairs, openings = [(Network(), COUNTER), (COUNTER, Network())], damier.random_openings(20, seed=1)
    games, again = (damier.play_games(pairs, openings, nodes=200, threads=threads) for threads in (1, 2))
    assert games.results[0].mean() > 0.5 > -0.5 > games.results[1].mean()
    assert np.array_equal(games.plies, again.plies)
    assert np.array_equal(games.samples.positions, again.samples.positions)
    assert np.corrcoef(games.samples.results, np.tanh(games.samples.scores / 100))[0, 1] > 0.5


def test_openings_are_the_ballots_or_a_files(tmp_path: Path) -> None:
    assert len(damier.load_openings("3move")) == 156
    (tmp_path / "mine.txt").write_text("11-15 23-19\nB:W18,32:B14 moves 14x23\n")
    assert [str(board.peek()) for board in damier.load_openings(tmp_path / "mine.txt")] == ["23-19", "14x23"]
    assert damier.random_openings(5, seed=1) == damier.random_openings(5, seed=1) != damier.random_openings(5)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "either depth"),
        ({"depth": 2, "nodes": 100}, "either depth"),
        ({"depth": 13}, "depth must be from 1 to 12"),
        ({"nodes": 100, "max_moves": 5}, "goes with depth"),
        ({"depth": 1, "threads": 0}, "threads must be from 1"),
    ],
)
def test_bad_games_are_named(arguments: dict[str, Any], cause: str) -> None:
    with pytest.raises(damier.Error, match=cause):
        damier.play_games([(PAPER, PAPER)], **arguments)
