"""Where the tests find their expected values: published tables, and the programs of a build."""

import csv
import os
import random
import subprocess
from pathlib import Path

import pytest

import damier

SOURCE = Path(__file__).resolve().parents[3]
PROGRAMS = Path(os.environ.get("DAMIER_PROGRAMS", SOURCE / "build/bin")).resolve()
MIDDLE_GAME = "W:W14,20,25,26,31,32:B5,6,7,12,15,18"


def table(name: str) -> list[dict[str, str]]:
    lines = (SOURCE / "tests/data" / name).read_text().splitlines()
    return list(csv.DictReader((line for line in lines if not line.startswith("#")), delimiter="\t"))


def run(program: str, *arguments: object, text: str = "") -> str:
    if not (PROGRAMS / program).exists():
        pytest.skip(f"there is no {PROGRAMS / program}; set DAMIER_PROGRAMS")
    command = list(map(str, (PROGRAMS / program, *arguments)))
    done = subprocess.run(command, input=text, capture_output=True, text=True, errors="surrogateescape", check=False)
    assert done.returncode == 0, done.stderr
    return done.stdout


def played(moves: str, fen: str | None = None) -> damier.Board:
    board = damier.Board(fen)
    for move in moves.split():
        board.push(move)
    return board


def random_game(seed: int, plies: int = 1000) -> damier.Board:
    board, lots = damier.Board(), random.Random(seed)
    while not board.is_game_over() and len(board.move_stack) < plies:
        board.push(lots.choice(board.legal_moves))
    return board


def planes_of(board: damier.Board) -> list[list[int]]:
    """The observation as the manual describes it."""
    black = board.turn == damier.BLACK
    seen = [board.piece_at(square if black else 33 - square) for square in range(1, 33)]
    return [[int(piece == letter) for piece in seen] for letter in ("bBwW" if black else "wWbB")]
