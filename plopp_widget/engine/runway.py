"""The runway: marbles fall, a flood fill finds the sets, and sets pop."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

from ..locales import Phrase, listed, say
from .cards import Card
from .checks import MAX_SIDE, grid, integer, items, shown
from .colors import COLORS, GAP, JOKER, Color, color_name
from .display import Drawable
from .moves import Cell, IllegalMove

_LETTERS = [(color, color.letter) for color in COLORS]


@dataclass(frozen=True, slots=True)
class MarbleSet:
    """A whole group of touching marbles of one colour, with its jokers, in reading order."""

    color: Color
    cells: tuple[Cell, ...]

    @property
    def size(self) -> int:
        return len(self.cells)


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Runway(Drawable):
    """Columns of marbles. It never changes: `drop` and `pop` return a new one.

    It is made from rows such as "...Y./RRWYY". Letter case, spaces and blank lines do not matter.
    """

    columns: tuple[str, ...]  # each from its lowest marble up, with no gaps
    height: int

    def __init__(self, text: "str | Runway") -> None:
        rows = text.rows if isinstance(text, Runway) else grid("runway", text, MAX_SIDE)
        for row in range(len(rows) - 1):
            for column, marble in enumerate(rows[row]):
                if marble != GAP and rows[row + 1][column] == GAP:
                    raise ValueError(say("checks.floats", marble=marble, row=row, column=column))
        upwards = zip(*reversed(rows), strict=True)
        object.__setattr__(self, "columns", tuple("".join(each).rstrip(GAP) for each in upwards))
        object.__setattr__(self, "height", len(rows))

    @staticmethod
    def parse(text: "str | Runway") -> "Runway":
        """The same as `Runway(text)`."""
        return text if isinstance(text, Runway) else Runway(text)

    @staticmethod
    def empty(width: int = 5, height: int = 4) -> "Runway":
        width = integer("width", width, 1, MAX_SIDE)
        return runway_of([""] * width, integer("height", height, 1, MAX_SIDE))

    @property
    def width(self) -> int:
        return len(self.columns)

    @property
    def rows(self) -> tuple[str, ...]:
        downwards = [column.ljust(self.height, GAP)[::-1] for column in self.columns]
        return tuple(map("".join, zip(*downwards, strict=True)))

    @property
    def room(self) -> tuple[int, ...]:
        """How many more marbles each column holds."""
        return tuple([self.height - len(column) for column in self.columns])

    @property
    def marble_count(self) -> int:
        return sum(map(len, self.columns))

    def sets(self, min_size: int = 3) -> tuple[MarbleSet, ...]:
        """The sets that stand, by colour and then by their first cell."""
        return standing_sets(self, integer("min_size", min_size, 1))

    def drop(self, card: Card | str, rotation: int, column: int) -> "Runway":
        """The runway after the turned card falls with its left edge at `column`, before any pop."""
        card = Card.parse(card)
        turned, column = card.turned(rotation), integer("column", column)
        if not fits(turned, column, self):
            why = misfit(turned, column, self.room)
            raise IllegalMove(say("moves.turned", card=card, rotation=rotation, why=why))
        return land(self, turned.columns, column)[0]

    def pop(self, found: MarbleSet) -> "Runway":
        """The runway after a set has left it and the marbles above have fallen."""
        if not isinstance(found, MarbleSet):
            raise TypeError(say("moves.not_a_set", value=shown(found)))
        if found not in self.sets(max(found.size, 1)):
            color = color_name(found.color)
            raise IllegalMove(say("moves.no_such_set", color=color, cells=str(found.cells)))
        return remove(self, found.cells)[0]

    def __getitem__(self, cell: Cell) -> str:
        """The letter at `(row, column)`, or "." for a gap."""
        row, column = items("a cell such as runway[row, column]", cell, 2)
        return str(self.rows[row][column])

    @property
    def __array_interface__(self) -> dict[str, object]:
        """For `numpy.asarray`: 0 for a gap, then 1 to 5 for blue, yellow, red, purple and white."""
        codes = bytearray(".BYRPW".index(marble) for row in self.rows for marble in row)
        return {"version": 3, "shape": (self.height, self.width), "typestr": "|i1", "data": codes}

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"Runway.parse({'/'.join(self.rows)!r})"


def runway_of(columns: Iterable[str], height: int) -> Runway:
    """Unchecked, from each column's marbles, the lowest first."""
    runway = object.__new__(Runway)
    object.__setattr__(runway, "columns", tuple(columns))
    object.__setattr__(runway, "height", height)
    return runway


# Finding sets


def flood_fill(start: Cell, cells: Collection[Cell]) -> set[Cell]:
    """Those of `cells` that can be reached from `start` in steps up, down, left and right."""
    found, frontier = {start}, [start]
    while frontier:
        row, column = frontier.pop()
        for cell in (row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1):
            if cell in cells and cell not in found:
                found.add(cell)
                frontier.append(cell)
    return found


def standing_sets(runway: Runway, min_size: int, among: str = JOKER) -> tuple[MarbleSet, ...]:
    """The groups that are large enough, in the colours of the marbles `among`."""
    columns, sets = "/".join([column.ljust(runway.height, GAP) for column in runway.columns]), []
    jokers = columns.count(JOKER)
    for color, letter in _LETTERS:
        if (letter in among or JOKER in among) and columns.count(letter) + jokers >= min_size:
            for cells in _groups(_only(letter, columns), runway.height, min_size):
                sets.append(MarbleSet(color, cells))
    return tuple(sets)


def _only(letter: str, columns: str) -> str:
    """The columns with "o" for each marble that counts as this colour, and "." for the others."""
    columns = columns.replace(letter, "o").replace(JOKER, "o")
    return columns.replace("B", ".").replace("Y", ".").replace("R", ".").replace("P", ".")


@lru_cache(maxsize=2**16)  # games meet the same patterns again and again
def _groups(columns: str, height: int, min_size: int) -> list[tuple[Cell, ...]]:
    """The groups of touching "o" in columns such as "o.o/oo./.o." that are large enough."""
    cells = {
        (height - 1 - level, column)
        for column, marbles in enumerate(columns.split("/"))
        for level, marble in enumerate(marbles)
        if marble == "o"
    }
    groups = []
    while len(cells) >= min_size:
        group = flood_fill(min(cells), cells)
        cells -= group
        if len(group) >= min_size:
            groups.append(tuple(sorted(group)))
    return groups


# Falling


def land(
    runway: Runway, columns: Sequence[str], left: int
) -> tuple[Runway, list[tuple[Cell, str]]]:
    """Drop columns of marbles that are known to fit. Also returns where each marble landed."""
    stacked, landed = list(runway.columns), []
    for column, marbles in enumerate(columns, left):
        for marble in marbles:
            stacked[column] += marble
            landed.append(((runway.height - len(stacked[column]), column), marble))
    return runway_of(stacked, runway.height), landed


def remove(runway: Runway, cells: Collection[Cell]) -> tuple[Runway, list[tuple[Cell, Cell]]]:
    """Take marbles out and let the rest settle. Also returns each fall, as (from, to)."""
    stacked, falls = list(runway.columns), []
    for column in sorted({column for _, column in cells}):
        kept, row = "", runway.height
        for marble in stacked[column]:
            row -= 1
            if (row, column) not in cells:
                kept += marble
                new_row = runway.height - len(kept)
                if new_row != row:
                    falls.append(((row, column), (new_row, column)))
        stacked[column] = kept
    return runway_of(stacked, runway.height), falls


def painted(runway: Runway, cell: Cell, marble: str) -> Runway:
    """A marble painted on a gap falls, and so do those above one that is rubbed out by a gap."""
    row, column = cell
    stacked, level = list(runway.columns), runway.height - 1 - row
    below, above = stacked[column][:level], stacked[column][level + 1 :]
    stacked[column] = below + marble.replace(GAP, "") + above
    return runway_of(stacked, runway.height)


# Fitting


def fits(card: Card, left: int, runway: Runway) -> bool:
    """Whether the card can fall with its left edge at column `left`."""
    below = runway.columns
    for column, marbles in enumerate(card.columns, left):
        if not 0 <= column < len(below) or len(below[column] + marbles) > runway.height:
            return False
    return True


def places(card: Card, room: Sequence[int]) -> list[int]:
    """The columns at which the card's left edge can go."""
    return [
        left
        for left in range(len(room) - card.width + 1)
        if all(len(marbles) <= room[column] for column, marbles in enumerate(card.columns, left))
    ]


def misfit(card: Card, left: int, room: Sequence[int]) -> Phrase:
    """Why the card does not fit at `left`, and where it does."""
    if 0 <= left <= len(room) - card.width:
        column, count = next(
            (column, len(marbles))
            for column, marbles in enumerate(card.columns, left)
            if len(marbles) > room[column]
        )
        why = say("moves.overflows", n=count, column=column, room=room[column])
    else:
        why = say("moves.off_runway", width=card.width, column=shown(left))
    if columns := places(card, room):
        return say("moves.fits_at", why=why, n=len(columns), columns=listed(columns))
    return say("moves.fits_nowhere", why=why)
