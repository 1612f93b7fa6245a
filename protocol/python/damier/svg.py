"""A board as a picture. In a notebook a Board shows this by itself."""

import operator

from damier._core import Board

__all__ = ["board"]

_LIGHT, _DARK, _LAST_MOVE = "#eadfc4", "#4f7d5c", "#a3a54a"
_FILL_AND_EDGE = {"b": ("#26221f", "#6b645c"), "w": ("#faf5e8", "#b5ab94")}
_CROWN = "M-9 6L-11-5L-5 0L0-8L5 0L11-5L9 6Z"


def _corner(square: int, flipped: bool) -> tuple[int, int]:
    row, place = divmod(32 - square if flipped else square - 1, 4)
    return 50 * (2 * place + 1 - row % 2), 50 * row


def _piece(letter: str) -> str:
    fill, edge = _FILL_AND_EDGE[letter.lower()]
    disc = f'<circle r="18" fill="{fill}" stroke="{edge}" stroke-width="2"/>'
    return disc + (f'<path d="{_CROWN}" fill="#d99a1b"/>' if letter.isupper() else "")


def board(board: Board, *, flipped: bool = False, size: int = 400) -> str:
    """SVG text for a board with its last move marked, `size` pixels wide. Black is at the top unless it is flipped."""
    last_path = board.peek().path if board.move_stack else []
    width = operator.index(size)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 400" width="{width}" height="{width}" role="img">',
        f'<title>{board.fen()}</title><rect width="400" height="400" fill="{_LIGHT}"/>',
    ]
    for square in range(1, 33):
        x, y = _corner(square, flipped)
        parts.append(
            f'<rect x="{x}" y="{y}" width="50" height="50" fill="{_LAST_MOVE if square in last_path else _DARK}"/>'
            f'<text x="{x + 2}" y="{y + 10}" font-family="sans-serif" font-size="9" fill="#fff">{square}</text>'
        )
        if letter := board.piece_at(square):
            parts.append(f'<g transform="translate({x + 26} {y + 27})">{_piece(letter)}</g>')
    return "".join(parts) + "</svg>"
