"""English checkers: a board, an engine, and what it takes to train a player of your own.

>>> import damier
>>> board = damier.Board("B:W26,27:B22")
>>> [str(move) for move in board.legal_moves]
['22x31']
>>> damier.Engine().search(board, nodes=1000).move
<Move 22x31>
"""

import importlib
from typing import TYPE_CHECKING

from damier._core import VERSION as _VERSION
from damier._core import (
    Board,
    Book,
    Colour,
    Engine,
    Error,
    Move,
    Network,
    Outcome,
    ScoredLine,
    SearchResult,
    Solution,
    Tables,
)

__version__: str = _VERSION
BLACK = Colour.BLACK
WHITE = Colour.WHITE

__all__ = [
    "BLACK",
    "WHITE",
    "Batch",
    "Board",
    "Book",
    "Colour",
    "Engine",
    "Error",
    "Games",
    "Labels",
    "Move",
    "Network",
    "Outcome",
    "Samples",
    "ScoredLine",
    "SearchResult",
    "Solution",
    "Step",
    "Tables",
    "evaluate",
    "label",
    "load_openings",
    "load_samples",
    "observe",
    "pack",
    "pdn",
    "play_games",
    "random_openings",
    "svg",
    "unpack",
]

if TYPE_CHECKING:
    from damier import pdn, svg
    from damier._batch import Batch, Step
    from damier._games import Games, load_openings, play_games, random_openings
    from damier._positions import Labels, Samples, evaluate, label, load_samples, observe, pack, unpack
else:
    # NumPy takes several times as long to import as all else, so the rest is imported when it is first used.
    def __getattr__(name: str) -> object:
        if name in ("pdn", "svg"):
            return importlib.import_module(f"damier.{name}")
        if name in __all__:
            for part in ("_positions", "_games", "_batch"):
                if (found := getattr(importlib.import_module(f"damier.{part}"), name, None)) is not None:
                    globals()[name] = found
                    return found
        raise AttributeError(f"module 'damier' has no attribute {name!r}")

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
