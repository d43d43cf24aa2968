"""The runway: marbles fall, a flood fill finds the sets, and sets pop."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from . import svg
from .cards import Card
from .checks import MAX_SIDE, grid, integer, items, shown
from .colors import COLORS, GAP, JOKER, Color
from .moves import Cell, IllegalMove


def flood_fill(start: Cell, cells: set[Cell]) -> set[Cell]:
    """Those of `cells` that can be reached from `start` in steps up, down, left and right."""
    found, frontier = {start}, [start]
    while frontier:
        row, column = frontier.pop()
        for cell in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if cell in cells and cell not in found:
                found.add(cell)
                frontier.append(cell)
    return found


@lru_cache(maxsize=2**16)
def _groups(mask: str, width: int, min_size: int) -> tuple[tuple[Cell, ...], ...]:
    """The groups of "#" that are large enough. Games meet the same masks again and again."""
    cells = {divmod(index, width) for index, mark in enumerate(mask) if mark == "#"}
    groups = []
    while len(cells) >= min_size:
        group = flood_fill(min(cells), cells)
        cells -= group
        if len(group) >= min_size:
            groups.append(tuple(sorted(group)))
    return tuple(groups)


# For each colour, a table that turns its marbles and the jokers into "#", and others into gaps.
_MASKS = {
    color: str.maketrans({m: "#" if m in (color.letter, JOKER) else GAP for m in "BYRPW."})
    for color in COLORS
}


@dataclass(frozen=True, slots=True)
class MarbleSet:
    """A whole group of touching marbles of one colour, with its jokers, in reading order."""

    color: Color
    cells: tuple[Cell, ...]

    @property
    def size(self) -> int:
        return len(self.cells)


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Runway:
    """Columns of marbles. It never changes: `drop` and `pop` return a new one.

    It is made from rows such as "...Y./RRWYY". Letter case, spaces and blank lines do not matter.
    """

    _text: str  # the rows from top to bottom, run together
    width: int

    def __init__(self, text: "str | Runway") -> None:
        rows = text.rows if isinstance(text, Runway) else grid("runway", text, MAX_SIDE)
        for row in range(len(rows) - 1):
            for column, marble in enumerate(rows[row]):
                if marble != GAP and rows[row + 1][column] == GAP:
                    raise ValueError(f"the {marble} in row {row}, column {column} floats on a gap")
        object.__setattr__(self, "_text", "".join(rows))
        object.__setattr__(self, "width", len(rows[0]))

    @staticmethod
    def parse(text: "str | Runway") -> "Runway":
        """The same as `Runway(text)`."""
        return text if isinstance(text, Runway) else Runway(text)

    @staticmethod
    def _of(text: str, width: int) -> "Runway":
        """Unchecked, from the rows run together."""
        runway = object.__new__(Runway)
        object.__setattr__(runway, "_text", text)
        object.__setattr__(runway, "width", width)
        return runway

    @staticmethod
    def empty(width: int = 5, height: int = 4) -> "Runway":
        width = integer("width", width, 1, MAX_SIDE)
        return Runway._of(GAP * width * integer("height", height, 1, MAX_SIDE), width)

    @property
    def height(self) -> int:
        return len(self._text) // self.width

    @property
    def rows(self) -> tuple[str, ...]:
        text, width = self._text, self.width
        return tuple(text[start : start + width] for start in range(0, len(text), width))

    @property
    def room(self) -> tuple[int, ...]:
        """How many more marbles each column holds."""
        text, width = self._text, self.width
        return tuple([text[column::width].count(GAP) for column in range(width)])

    @property
    def marble_count(self) -> int:
        return len(self._text) - self._text.count(GAP)

    def sets(self, min_size: int = 3) -> tuple[MarbleSet, ...]:
        """The sets that stand, by colour and then by their first cell."""
        return self._sets(integer("min_size", min_size, 1))

    def drop(self, card: Card | str, rotation: int, column: int) -> "Runway":
        """The runway after the turned card falls with its left edge at `column`, before any pop."""
        card = Card.parse(card)
        turned, column = card.turned(rotation), integer("column", column)
        if column not in places(turned, self.room):
            raise IllegalMove(f"{card} turned {rotation}° {misfit(turned, column, self.room)}")
        return self._land(turned.columns, column)[0]

    def pop(self, found: MarbleSet) -> "Runway":
        """The runway after a set has left it and the marbles above have fallen."""
        if not isinstance(found, MarbleSet):
            raise TypeError(f"pop takes one of runway.sets(), not {shown(found)}")
        if found not in self.sets(max(found.size, 1)):
            raise IllegalMove(f"no {found.color} set stands at {found.cells}")
        return self._remove(found.cells)[0]

    def _sets(self, min_size: int) -> tuple[MarbleSet, ...]:
        found = []
        for color, mask in _MASKS.items():
            for cells in _groups(self._text.translate(mask), self.width, min_size):
                found.append(MarbleSet(color, cells))
        return tuple(found)

    def _land(self, columns: Sequence[str], left: int) -> tuple["Runway", list[tuple[Cell, str]]]:
        """Drop marbles that are known to fit. Also returns where each one landed."""
        text, width, landed = self._text, self.width, []
        for column, marbles in enumerate(columns, left):
            row = text[column::width].count(GAP)
            for marble in marbles:
                row -= 1
                index = row * width + column
                text = text[:index] + marble + text[index + 1 :]
                landed.append(((row, column), marble))
        return Runway._of(text, width), landed

    def _padded(self, height: int) -> "Runway":
        """With empty rows on top, until it is at least this high."""
        return Runway._of(self._text.rjust(self.width * height, GAP), self.width)

    def _remove(self, cells: Iterable[Cell]) -> tuple["Runway", list[tuple[Cell, Cell]]]:
        """Take marbles out and let the rest settle. Also returns each fall, as (from, to)."""
        marbles, width, falls = list(self._text), self.width, []
        lowest_gap = {}
        for row, column in cells:  # in reading order, so a column's lowest comes last
            marbles[row * width + column] = GAP
            lowest_gap[column] = row
        for column, floor in sorted(lowest_gap.items()):
            for row in reversed(range(floor)):
                if (marble := marbles[row * width + column]) != GAP:
                    marbles[row * width + column], marbles[floor * width + column] = GAP, marble
                    falls.append(((row, column), (floor, column)))
                    floor -= 1
        return Runway._of("".join(marbles), width), falls

    def __getitem__(self, cell: Cell) -> str:
        """The letter at `(row, column)`, or "." for a gap."""
        row, column = items("a cell such as runway[row, column]", cell, 2)
        return str(self.rows[row][column])

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        """0 for a gap, then 1 to 5 for blue, yellow, red, purple and white."""
        codes = [".BYRPW".index(marble) for marble in self._text]
        return np.array(codes, dtype or np.int8).reshape(self.height, self.width)

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"Runway.parse({'/'.join(self.rows)!r})"

    def _repr_svg_(self) -> str:
        return svg.runway_picture(self.rows)


def places(card: Card, room: Sequence[int]) -> list[int]:
    """The columns at which the card's left edge can go."""
    return [
        left
        for left in range(len(room) - card.width + 1)
        if all(len(marbles) <= room[column] for column, marbles in enumerate(card.columns, left))
    ]


def misfit(card: Card, left: int, room: Sequence[int]) -> str:
    """Why the card does not fit at `left`, and where it does."""
    if 0 <= left <= len(room) - card.width:
        column, count = next(
            (column, len(marbles))
            for column, marbles in enumerate(card.columns, left)
            if len(marbles) > room[column]
        )
        plural = "s" * (count > 1)
        why = f"puts {count} marble{plural} in column {column}, which has room for {room[column]}"
    else:
        why = f"is {card.width} wide, so at column {left} it is off the runway"
    match [str(column) for column in places(card, room)]:
        case []:
            return f"{why}. Turned that way it fits nowhere."
        case [only]:
            return f"{why}. It fits at column {only}."
        case fits:
            return f"{why}. It fits at columns {', '.join(fits[:-1])} and {fits[-1]}."
