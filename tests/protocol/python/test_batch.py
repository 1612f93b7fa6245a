from typing import Any

import numpy as np
import pytest
from support import planes_of, played, table

import damier
from damier import Batch, Board


def lines_by_masks(board: Board, depth: int) -> int:
    """Walks the tree by masks alone. A batch cannot go back, so each line of actions is played from the start."""
    lines: list[tuple[list[int], int]] = [([], 0)]
    finished = 0
    while lines:
        actions, plies = lines.pop()
        batch, before = Batch(1, openings=[board]), 0
        for action in actions:
            before = batch.turns()[0]
            done = batch.step([action]).done[0]
        if actions and (done or batch.turns()[0] != before):
            plies += 1
            finished += plies == depth
            if done or plies == depth:
                continue
        lines += [([*actions, int(action)], plies) for action in np.flatnonzero(batch.observe()[1])]
    return finished


def test_the_masks_give_the_published_counts() -> None:
    rows = [row for row in table("perft-positions.tsv") if 0 < int(row["nodes"]) < 200 and int(row["depth"]) <= 4]
    assert len(rows) > 20
    for row in rows:
        assert lines_by_masks(Board(row["fen"]), int(row["depth"])) == int(row["nodes"]), row


@pytest.mark.parametrize(("direction", "square"), list(enumerate([14, 15, 6, 7])))
def test_the_directions_are_the_manuals(direction: int, square: int) -> None:
    for fen, move in (("B:W32:BK10", f"10-{square}"), ("W:WK23:B1", f"23-{33 - square}")):
        batch = Batch(1, openings=[Board(fen)])
        batch.step([32 * direction + 9])
        assert str(batch.board(0).peek()) == move


def test_a_multiple_jump_takes_an_action_for_each_hop() -> None:
    batch = Batch(1, openings=[Board("W:W23,28:B11,19,24")])
    observations, masks, rewards, done = batch.step([9])  # 23x16, which White sees as 10x17.
    assert (batch.turns()[0], rewards[0], done[0], batch.board(0).move_stack) == (1, 0, False, [])
    assert observations[0].tolist() == planes_of(Board("W:W16,28:B11,24"))
    assert np.flatnonzero(masks[0]).tolist() == [48]  # The other man's capture is no longer allowed.
    batch.step([48])
    assert (str(batch.board(0).peek()), batch.turns()[0]) == ("23x16x7", 0)


def test_random_games_are_those_of_boards() -> None:
    batch = Batch(16, seed=1)
    boards = [Board() for _ in range(len(batch))]
    hops: list[list[int]] = [[] for _ in boards]
    results = []
    for _ in range(400):
        actions = batch.random_actions()
        step = batch.step(actions)
        for game, board in enumerate(boards):
            hops[game].append(actions[game])
            for move in [move for move in board.legal_moves if board.actions(move) == hops[game]]:
                board.push(move)
                hops[game] = []
            assert step.done[game] == board.is_game_over()
            assert step.rewards[game] == (board.result() in ("1-0", "0-1"))
            if step.done[game]:
                results.append(board.result())
                board = boards[game] = Board()
            if not hops[game]:
                assert step.observations[game].tolist() == planes_of(board)
                assert set(np.flatnonzero(step.masks[game])) == {board.actions(move)[0] for move in board.legal_moves}
    assert min(results.count("1-0"), results.count("0-1")) > 20


def test_a_draw_ends_a_game_without_a_reward() -> None:
    board = played("1-5 32-28 5-1 28-32 1-5 32-28 5-1", "B:WK32:BK1")
    step = Batch(1, openings=[board]).step(board.actions(board.parse_move("28-32")))
    assert (step.done[0], step.rewards[0]) == (True, 0)


def mean_reward(level: int, player_nodes: int | None, steps: int) -> float:
    batch = Batch(24, opponent=level, nodes=2000, seed=level)
    (observations, masks), rewards = batch.observe(), []
    assert set(batch.turns()) == {0, 1}
    for _ in range(steps):
        actions = batch.random_actions()
        if player_nodes:
            best = damier.label(observations, nodes=player_nodes).actions
            actions = np.where(masks[np.arange(len(batch)), best], best, actions)
        observations, masks, earned, done = batch.step(actions)
        rewards += earned[done].tolist()
    assert len(rewards) > 10
    return float(np.mean(rewards))


def test_the_levels_play_at_their_strength() -> None:
    assert mean_reward(1, 300, 60) > 0.8
    assert mean_reward(4, None, 40) < -0.8
    assert mean_reward(10, None, 40) == -1


def test_a_seed_gives_the_same_games_on_any_threads() -> None:
    def games(seed: int, threads: int) -> list[list[damier.Move]]:
        batch = Batch(8, opponent=2, openings=damier.load_openings("2move"), seed=seed, threads=threads)
        for _ in range(10):
            batch.step(batch.random_actions())
        return [batch.board(game).move_stack for game in range(8)]

    assert games(1, 1) == games(1, 2) != games(2, 1)


def test_an_opponent_that_would_win_at_once_does_not_begin() -> None:
    assert Batch(20, opponent=1, openings=[Board("B:W26:B22")]).turns().tolist() == [0] * 20


@pytest.mark.parametrize(
    ("actions", "cause"),
    [
        ([8, 0], r"actions\[1\] is 0, which that game's mask does not allow"),
        ([8, -120], r"actions\[1\] is -120"),
        ([8, 2**40], r"actions\[1\] is 1099511627776"),
        ([8], "1 actions for 2 games"),
        ([8.0, 8.5], "must be integers"),
        ([[8, 8]], r"of shape \(1, 2\)"),
    ],
)
def test_a_bad_action_changes_no_game(actions: Any, cause: str) -> None:
    batch = Batch(2)
    with pytest.raises(damier.Error, match=cause):
        batch.step(actions)
    assert batch.board(0) == batch.board(-1) == Board()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"size": 0}, "size must be from 1"),
        ({"size": 1, "opponent": 11}, "opponent must be from 1 to 10"),
        ({"size": 1, "openings": []}, "at least one board"),
        ({"size": 1, "openings": [Board(), Board("B:W32:B28")]}, r"openings\[1\] is a game that is over"),
        ({"size": 1, "seed": -1}, "seed must be"),
        ({"size": 1, "network": damier.Network.paper(np.zeros(5046))}, "give that a level"),
    ],
)
def test_a_bad_batch_is_named(arguments: dict[str, Any], cause: str) -> None:
    with pytest.raises(damier.Error, match=cause):
        Batch(**arguments)
