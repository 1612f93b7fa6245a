"""Games between networks, by the trainer's own code."""

import operator
import os
import secrets
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier import _core
from damier._core import Board, Error, Network
from damier._positions import Samples


class Games(NamedTuple):
    """Each array has a row for each pair of networks, and a column for each opening."""

    results: NDArray[np.int8]
    """1 where Black won, 0 for a draw and -1 where White won."""
    leads: NDArray[np.float32]
    """Black's lead in men on the last board, where a king counts 1.5."""
    plies: NDArray[np.int32]
    """The length of each game, with its opening."""
    samples: Samples
    """The positions that the trainer would learn from. Only games with `nodes` have any."""
    boards: list[Board]
    """With `keep_boards`, each game's last board with all its moves, row after row."""


def seed_or_random(seed: int | None) -> int:
    if seed is None:
        return secrets.randbits(64)
    if not 0 <= operator.index(seed) < 2**64:
        raise Error(f"seed must be from 0 to 2**64 - 1, not {seed}")
    return seed


def load_openings(name: str | os.PathLike[str]) -> list[Board]:
    """The ballots '3move', '2move', '11man' or '11man-acf', or the openings in a file, as the arena reads it."""
    return _core.load_openings(name)


def random_openings(count: int, *, seed: int | None = None) -> list[Board]:
    """Starts for self-play as the trainer draws them: a few random moves, often with some men taken off first."""
    return _core.random_openings(count, seed_or_random(seed))


def play_games(
    pairs: Iterable[tuple[Network, Network]],
    openings: Iterable[Board] | None = None,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    max_moves: int | None = None,
    keep_boards: bool = False,
    threads: int | None = None,
) -> Games:
    """Each pair of networks, Black's first, plays once from each opening, or else from the start.

    With `depth`, up to 12, they play as in the paper: by its search, and to a draw after `max_moves` each, which is 100
    by default. With `nodes`, up to a million a move, they play as the strong preset's champions do: by the engine's
    search, until the built-in tables know the result or kings have shuffled for 40 plies.

    Nothing is random, so a pair and an opening always give one game, on any number of threads. The default is one
    thread for each core.
    """
    starts = [Board()] if openings is None else list(openings)
    results, leads, plies, samples, boards = _core.play_games(
        list(pairs), starts, depth, nodes, max_moves, keep_boards, threads
    )
    return Games(results, leads, plies, Samples(*samples), boards)
