"""Many games that step together, as an environment for reinforcement learning."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from damier import _core
from damier._core import Board, Error, Network
from damier._games import seed_or_random


class Step(NamedTuple):
    """What a step of n games led to. The arrays are new, and the caller's to keep."""

    observations: NDArray[np.int8]
    """Shape (n, 4, 32): the mover's men, its kings, the other side's men and its kings."""
    masks: NDArray[np.bool_]
    """Shape (n, 128): the actions that are allowed next."""
    rewards: NDArray[np.float32]
    """For the player that acted: 1 if it has won, -1 if it has lost, and otherwise 0."""
    done: NDArray[np.bool_]
    """Where a game has ended. The observation and the mask are then those of the next game."""


class Batch:
    """Games that each take one action in a step. One that ends begins again at once.

    All is seen by the side to move as if it were Black, so that square s is 33 - s for White. An action is
    32 * direction + square - 1. From square 10, the directions 0 to 3 lead towards 14, 15, 6 and 7.

    A multiple jump takes an action for each hop. Until its last, the same player acts again, the observation shows the
    hops so far, and the mask allows only the piece that jumps. Board.actions() gives the actions of a move.
    """

    def __init__(
        self,
        size: int,
        *,
        opponent: int | None = None,
        network: Network | None = None,
        nodes: int = 100_000,
        openings: Iterable[Board] | None = None,
        seed: int | None = None,
        threads: int | None = None,
    ) -> None:
        """Begins `size` games, up to 2**20. Each game starts from one of the `openings` at random, if there are any.

        Without an `opponent` the caller plays both sides. Otherwise that level of the engine, from 1 to 10, answers
        each move within the same step, and begins half of the games. It has the `network`, searches up to `nodes` a
        move, and uses `threads`; the defaults are the built-in network and every core. A `seed` makes the games
        repeat, on any number of threads.
        """
        starts = [Board()] if openings is None else list(openings)
        self._games = _core.NativeBatch(size, starts, opponent, network, nodes, threads, seed_or_random(seed))
        self._size = size

    def __len__(self) -> int:
        """The number of games."""
        return self._size

    def observe(self) -> tuple[NDArray[np.int8], NDArray[np.bool_]]:
        """The observations and the masks, as in a Step."""
        return self._games.observe()

    def step(self, actions: ArrayLike) -> Step:
        """Takes an action in each game. If one is not allowed, an Error names it and no game changes."""
        given = np.asarray(actions)
        if given.dtype.kind not in "iu" or given.ndim != 1:
            raise Error(f"actions must be integers of shape ({self._size},), not {given.dtype} of shape {given.shape}")
        return Step(*self._games.step(np.ascontiguousarray(given, dtype=np.int64)))

    def random_actions(self) -> NDArray[np.int64]:
        """One of the allowed actions in each game, drawn evenly."""
        return self._games.random_actions()

    def turns(self) -> NDArray[np.int8]:
        """0 where Black is to move, and 1 where White is."""
        return self._games.turns()

    def board(self, index: int) -> Board:
        """A copy of one game so far, without the hops of an unfinished jump."""
        return self._games.board(range(self._size)[index])
