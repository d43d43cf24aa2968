"""Grids and ruled lines for worksheets. They use little ink, and are legible in grey."""

from collections.abc import Collection, Sequence

from ..engine.moves import Cell
from . import svg
from .svg import CELL, PAD, PAGE

MARGIN = 20  # room for the row and column numbers
_LINE = "#9aa0ab"


def grid_size(rows: Sequence[str], numbered: bool = True) -> tuple[int, int]:
    """The width and height of what `grid` draws, in pixels."""
    width, height = svg.size(rows)
    return width + MARGIN * numbered, height + MARGIN * numbered


def grid(rows: Sequence[str], marked: Collection[Cell] = (), numbered: bool = True) -> str:
    """A grid of squares with marbles on them, in which the marked cells are shaded.

    If it is `numbered`, the row numbers are on the left and the column numbers below.
    """

    def square(row: int, column: int, fill: str, stroke: str, width: int) -> str:
        edge = f'stroke="{stroke}" stroke-width="{width}"'
        return svg.box(PAD + column * CELL, PAD + row * CELL, CELL, CELL, fill, edge)

    cells = [(row, column) for row in range(len(rows)) for column in range(len(rows[0]))]
    parts = [square(*cell, "#fff", _LINE, 1) for cell in cells]
    parts += [square(*cell, "#d5d8de", PAGE["ink"], 3) for cell in sorted(marked)]
    parts.append(svg.marbles(rows))
    if not numbered:
        return "".join(parts)
    centred, below = 'text-anchor="middle"', svg.size(rows)[1] + 12
    for row in range(len(rows)):
        parts.append(svg.text(-7, PAD + (row + 0.5) * CELL + 5, row, more=centred))
    for column in range(len(rows[0])):
        parts.append(svg.text(PAD + (column + 0.5) * CELL, below, column, more=centred))
    return svg.moved(MARGIN, 0, "".join(parts))


def ruled_line(width: float, y: float) -> str:
    """A line to write on."""
    return svg.box(0, y - 0.75, width, 0.75, _LINE, "")
