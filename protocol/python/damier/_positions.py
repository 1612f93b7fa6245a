"""Many positions at once. Each is seen by its side to move, as if that were Black."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from damier import _core
from damier._core import Board, Error, Network

Positions = Sequence[Board] | NDArray[Any]


class Samples(NamedTuple):
    """Quiet positions of games, with what is known of their worth to the side to move."""

    positions: NDArray[np.uint32]
    """As pack() gives them."""
    scores: NDArray[np.int16]
    """The search's, in hundredths of a man. Beyond 19,000 either way the game is decided."""
    td_targets: NDArray[np.float32]
    """From -1 to 1: the later scores and the result, of which the nearest weigh most."""
    results: NDArray[np.int8]
    """1 for a win, 0 for a draw and -1 for a loss."""


class Labels(NamedTuple):
    """What a search made of each position."""

    scores: NDArray[np.int16]
    """As in Samples."""
    actions: NDArray[np.int64]
    """The first action of the best move, as a Batch takes it, or -1 if there is no move."""


def pack(positions: Positions) -> NDArray[np.uint32]:
    """Packs boards, or observations of shape (n, 4, 32), into an array of shape (n, 3).

    A row has the mover's pieces, the other side's and the kings, each with bit 0 for square 1. White's boards are
    turned round, and a board's past is left out. Every function of positions takes all three forms.
    """
    if isinstance(positions, Board):
        raise TypeError("expected several positions; put the board in a list")
    if not isinstance(positions, np.ndarray):
        return _core.pack(list(positions))
    if positions.shape[1:] == (4, 32):
        if not ((positions == 0) | (positions == 1)).all() or (positions.sum(axis=1) > 1).any():
            raise Error("observations must be 0 or 1, with at most one piece on a square")
        men, kings, other_men, other_kings = np.moveaxis(positions != 0, 1, 0)
        planes = np.stack([men | kings, other_men | other_kings, kings | other_kings], axis=1)
        return np.ascontiguousarray(np.packbits(planes, axis=2, bitorder="little")).view("<u4")[:, :, 0]
    if positions.shape[1:] != (3,):
        raise Error(f"positions have the shape {positions.shape}, not (n, 3) or (n, 4, 32)")
    if positions.dtype != np.uint32 and (positions.dtype.kind not in "iu" or (positions.astype(np.int64) >> 32).any()):
        raise Error(f"packed positions must be whole numbers of 32 bits without a sign, not these {positions.dtype}")
    return np.ascontiguousarray(positions, dtype=np.uint32)


def unpack(positions: Positions) -> list[Board]:
    """A board for each position, with Black to move."""
    return _core.unpack(pack(positions))


def observe(positions: Positions) -> NDArray[np.int8]:
    """The positions as a Batch shows them, and as a strong network takes its 128 inputs.

    The shape is (n, 4, 32): the mover's men, its kings, the other side's men and its kings, on squares 1 to 32.
    """
    return _core.observe(pack(positions))


def evaluate(positions: Positions, network: Network | None = None) -> NDArray[np.float32]:
    """The mover's lead in men, by a network alone. Its output is the tanh of that."""
    return _core.evaluate(pack(positions), network)


def label(
    positions: Positions,
    *,
    depth: int | None = None,
    nodes: int | None = None,
    network: Network | None = None,
    threads: int | None = None,
) -> Labels:
    """Searches each position afresh, with the built-in tables, until the first of the limits is reached.

    The defaults are the built-in network and every core. The labels do not depend on the threads.
    """
    return Labels(*_core.label(pack(positions), depth, nodes, network, threads))


def load_samples(path: str | os.PathLike[str]) -> Samples:
    """The positions in the folder of a strong run, oldest first, or those in one of its .pos files."""
    path = Path(path)
    files = sorted(path.glob("positions/*.pos")) if path.is_dir() else [path]
    if not files:
        raise Error(f"{path}: it has no positions/*.pos, so it is not the folder of one run of the strong preset")
    return Samples(*_core.load_samples(files))
