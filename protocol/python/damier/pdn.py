"""Games in Portable Draughts Notation, read and written as `damier pdn` does.

Bytes that are not UTF-8 become lone surrogates, and are written back as they were. To have the letters of a file in a
code page, decode it yourself and call parse().
"""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from damier import _core
from damier._core import Board, Error, Move

__all__ = ["Game", "Line", "Ply", "parse", "read", "write"]


@dataclass
class Ply:
    """A move with its notes."""

    move: Move
    comments: list[str] = field(default_factory=list)
    mark: str = ""
    """Such as '!?'."""
    glyphs: list[int] = field(default_factory=list)
    """The n of each $n."""
    variations: list[Line] = field(default_factory=list)
    """Each is played in the place of this move."""
    setup: Board | None = None
    """A position that is set up before the move."""


@dataclass
class Line:
    """The main line of a game, or a variation."""

    plies: list[Ply] = field(default_factory=list)
    preface: list[str] = field(default_factory=list)
    """The comments before the first move."""
    postscript: list[str] = field(default_factory=list)
    """The comments after a variation's closing bracket."""


@dataclass
class Game:
    """A game with its notes, all of which may be changed. str() gives its PDN, and refuses an illegal move."""

    headers: dict[str, str] = field(default_factory=dict)
    start: Board = field(default_factory=Board)
    """The first position, from which the FEN tag is written."""
    line: Line = field(default_factory=Line)
    errors: list[str] = field(default_factory=list)
    """What could not be read, with strict=False. The rest of such a line is kept in a comment."""
    repeated_headers: list[tuple[str, str]] = field(default_factory=list)
    """Tags whose name had come before in the game."""

    @classmethod
    def from_board(cls, board: Board, **headers: str) -> Game:
        """The game that was played on a board, with its result."""
        return cls({"Result": board.result(), **headers}, board.root(), Line([Ply(move) for move in board.move_stack]))

    def mainline_moves(self) -> list[Move]:
        """The moves that were played."""
        return [ply.move for ply in self.line.plies]

    def board(self) -> Board:
        """A new board with the first position."""
        return Board(self.start.fen())

    def end(self) -> Board:
        """A new board on which the main line has been played, from its last set-up."""
        board = self.board()
        for ply in self.line.plies:
            if ply.setup is not None:
                board = Board(ply.setup.fen())
            board.push(ply.move)
        return board

    def __str__(self) -> str:
        """The game as PDN 3.0."""
        places = {name: place for place, name in enumerate(self.headers)}
        tags = sorted([*self.headers.items(), *self.repeated_headers], key=lambda tag: places.get(tag[0], len(places)))
        return _core.game_text(tags, self.start, self.line)


def _games_of(reader: _core.PdnReader, strict: bool) -> Iterator[Game]:
    while (found := reader.next()) is not None:
        tags, start, line, errors = found
        if strict and errors:
            raise Error(f"{errors[0]}; pass strict=False to read on")
        game = Game({}, start, line, errors)
        for name, value in tags:
            if name in game.headers:
                game.repeated_headers.append((name, value))
            else:
                game.headers[name] = value
        yield game


def read(path: str | os.PathLike[str], *, strict: bool = True) -> Iterator[Game]:
    """The games of a file, one at a time. A fault raises an Error with its line, or else goes to Game.errors."""
    return _games_of(_core.PdnReader(path=path), strict)


def parse(text: str, *, strict: bool = True) -> list[Game]:
    """The games of a text, as read() gives those of a file."""
    return list(_games_of(_core.PdnReader(text=text), strict))


def write(path: str | os.PathLike[str], games: Iterable[Game], *, overwrite: bool = False) -> None:
    """Writes a file of games. One that exists needs `overwrite`, and stays as it is until the new one is whole."""
    _core.write_texts(path, overwrite, map(Game.__str__, games))
