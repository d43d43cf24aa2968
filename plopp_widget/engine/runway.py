"""The runway: marbles fall, a flood fill finds the sets, and sets pop."""

import operator
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass

from ..locales import Phrase, listed, say
from .cards import Card
from .checks import MAX_SIDE, flag, grid, integer, items, shown
from .colors import COLORS, GAP, JOKER, Color, color_name
from .display import Drawable
from .moves import Cell, IllegalMove


@dataclass(frozen=True, slots=True)
class MarbleSet:
    """A set: a group of touching marbles of one colour that is large enough to pop.

    Marbles touch by their sides, and with the house rule ``diagonals`` by their corners too. A set
    always holds the whole group, with every joker that is connected to it. ``Runway.sets`` finds
    the sets on a runway. They have nothing to do with Python's ``set``.

    Attributes:
        color: The colour of the set.
        cells: The ``(row, column)`` of each of its marbles, jokers included, in reading order.

    Example:
        >>> (found,) = Runway("R../RWB").sets()
        >>> found
        MarbleSet(color='red', cells=((0, 0), (1, 0), (1, 1)))
        >>> found.size
        3
    """

    color: Color
    cells: tuple[Cell, ...]

    @property
    def size(self) -> int:
        """The number of marbles in the set, jokers included."""
        return len(self.cells)


@dataclass(frozen=True, slots=True, init=False, repr=False)
class Runway(Drawable):
    """A player's columns of marbles, into which cards are dropped.

    A runway never changes: ``drop`` and ``pop`` return a new one. It knows about gravity and
    sets, but not about turns or points, so it is also useful without a ``Game``.

    A cell is ``(row, column)``, counted from 0 at the top left. ``runway[row, column]`` is the
    letter in that cell, or ``"."`` for a gap. ``numpy.asarray(runway)`` has 0 for a gap, and 1 to 5
    for ``B``, ``Y``, ``R``, ``P`` and ``W``. ``print`` shows the rows, and a notebook shows a
    picture.

    Args:
        text: The rows from top to bottom, separated by ``/`` or by line breaks. ``B``, ``Y``,
            ``R`` and ``P`` are blue, yellow, red and purple marbles, ``W`` is a joker, and ``.``
            is a gap. Letter case, spaces and blank lines do not matter. The runway is exactly as
            wide and as high as the text. Another runway is accepted too.

    Attributes:
        columns: The marbles of each column from left to right, lowest marble first and without
            gaps.
        height: The number of rows.

    Raises:
        ValueError: If the text has an unknown letter, rows of different lengths, more than 100
            rows or columns, or a marble that floats above a gap.
        TypeError: If ``text`` is neither a string nor a runway.

    Example:
        >>> runway = Runway("...../...../..W..").drop("R./BB", 90, 2)
        >>> print(runway)
        ..B..
        ..B..
        ..WR.
        >>> (blue,) = runway.sets()
        >>> runway.pop(blue).rows
        ('.....', '.....', '...R.')
    """

    columns: tuple[str, ...]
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
        """Read a runway from its rows. This does the same as ``Runway(text)``.

        Args:
            text: Rows such as ``"...Y./RRWYY"``, or a runway.

        Returns:
            The runway with those rows.

        Raises:
            ValueError: If the text is not a valid runway.

        Example:
            >>> Runway.parse("..y / rrw")[1, 2]
            'W'
        """
        return text if isinstance(text, Runway) else Runway(text)

    @staticmethod
    def empty(width: int = 5, height: int = 4) -> "Runway":
        """Make a runway with no marbles on it, not even the joker with which a game starts.

        Args:
            width: The number of columns, from 1 to 100.
            height: The number of rows, from 1 to 100.

        Returns:
            The empty runway.

        Example:
            >>> Runway.empty(3, 2)
            Runway.parse('.../...')
        """
        width = integer("width", width, 1, MAX_SIDE)
        return runway_of([""] * width, integer("height", height, 1, MAX_SIDE))

    @property
    def width(self) -> int:
        """The number of columns."""
        return len(self.columns)

    @property
    def rows(self) -> tuple[str, ...]:
        """The rows from top to bottom, each as a string with ``.`` for a gap."""
        downwards = [column.ljust(self.height, GAP)[::-1] for column in self.columns]
        return tuple(map("".join, zip(*downwards, strict=True)))

    @property
    def room(self) -> tuple[int, ...]:
        """The number of free cells in each column, from left to right."""
        return tuple([self.height - len(column) for column in self.columns])

    @property
    def marble_count(self) -> int:
        """The number of marbles on the runway, jokers included."""
        return sum(map(len, self.columns))

    def sets(self, min_size: int = 3, diagonals: bool = False) -> tuple[MarbleSet, ...]:
        """Find every set that stands on the runway.

        A joker counts as every colour. So it can belong to several sets at once, and a large
        enough group of jokers is a set of each colour.

        Args:
            min_size: The smallest number of marbles that makes a set. With 1, every group is
                returned.
            diagonals: Whether marbles that meet at a corner touch too.

        Returns:
            A ``MarbleSet`` for each set, ordered by colour (blue, yellow, red, purple) and then
            by first cell.

        Example:
            >>> [(found.color, found.size) for found in Runway("...Y./RRWYY").sets()]
            [('yellow', 4), ('red', 3)]
        """
        return standing_sets(self, integer("min_size", min_size, 1), flag("diagonals", diagonals))

    def drop(self, card: Card | str, rotation: int, column: int) -> "Runway":
        """Drop a card onto the runway, without popping anything.

        The marbles keep their columns, and each falls as far as it can.

        Args:
            card: A card, or its pattern such as ``"R./BB"``.
            rotation: How far to turn the card clockwise: 0, 90, 180 or 270 degrees.
            column: The column for the turned card's left edge, counted from 0.

        Returns:
            A new runway with the card's marbles on it.

        Raises:
            IllegalMove: If the card does not fit there. The message says where it does.
            ValueError: If the pattern or the rotation is not valid.

        Example:
            >>> print(Runway(".../.W.").drop("BY", 0, 0))
            .Y.
            BW.
        """
        card = Card.parse(card)
        turned, column = card.turned(rotation), integer("column", column)
        if not fits(turned, column, self):
            why = why_no_fit(turned, column, self.room)
            raise IllegalMove(say("moves.turned", card=card, rotation=rotation, why=why))
        return land(self, turned.columns, column)[0]

    def pop(self, found: MarbleSet) -> "Runway":
        """Remove one set, and let the marbles above it fall.

        Any set that the falling marbles form stays standing, for you to pop next.

        Args:
            found: One of the sets that ``sets`` returns for this runway.

        Returns:
            A new runway without the set.

        Raises:
            IllegalMove: If that set does not stand on this runway.
            TypeError: If ``found`` is not a ``MarbleSet``.

        Example:
            >>> runway = Runway("B../RRR")
            >>> runway.pop(runway.sets()[0])
            Runway.parse('.../B..')
        """
        if not isinstance(found, MarbleSet):
            raise TypeError(say("moves.not_a_set", value=shown(found)))
        if found not in self.sets(1) + self.sets(1, diagonals=True):
            color = color_name(found.color)
            raise IllegalMove(say("moves.no_such_set", color=color, cells=str(found.cells)))
        return remove(self, found.cells)[0]

    def __getitem__(self, cell: Cell) -> str:
        """The letter at `(row, column)`, or "." for a gap."""
        row, column = items(say("checks.cell"), cell, 2)
        return str(self.rows[row][column])

    @property
    def __array_interface__(self) -> dict[str, object]:
        """Lets `numpy.asarray` read the runway, although this module does not import NumPy."""
        codes = bytearray(".BYRPW".index(marble) for row in self.rows for marble in row)
        return {"version": 3, "shape": (self.height, self.width), "typestr": "|i1", "data": codes}

    def __str__(self) -> str:
        return "\n".join(self.rows)

    def __repr__(self) -> str:
        return f"Runway.parse({'/'.join(self.rows)!r})"


def runway_of(columns: Iterable[str], height: int) -> Runway:
    """Make a runway from columns that are known to be valid, each with its lowest marble first."""
    runway = object.__new__(Runway)
    object.__setattr__(runway, "columns", tuple(columns))
    object.__setattr__(runway, "height", height)
    return runway


# Finding sets


def neighbours(cell: Cell, diagonals: bool = False) -> list[Cell]:
    """The four cells beside `cell`, or the eight around it. They may lie outside the runway."""
    row, column = cell
    cells = [(row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)]
    if diagonals:
        cells += [(row + down, column + right) for down in (-1, 1) for right in (-1, 1)]
    return cells


def flood_fill(start: Cell, cells: Collection[Cell], diagonals: bool = False) -> set[Cell]:
    """The group of `start`: all of `cells` that can be reached from it through neighbours."""
    frontier, visited = [start], {start}
    while frontier:
        for cell in neighbours(frontier.pop(), diagonals):
            if cell in cells and cell not in visited:
                visited.add(cell)
                frontier.append(cell)
    return visited


def standing_sets(runway: Runway, min_size: int, diagonals: bool = False) -> tuple[MarbleSet, ...]:
    """Every group of at least `min_size` marbles, ordered by colour and then by first cell."""
    cells_of = _cells_by_marble(runway)
    sets = []
    for color in COLORS:
        remaining = {*cells_of[color.letter], *cells_of[JOKER]}
        while len(remaining) >= min_size:
            group = flood_fill(min(remaining), remaining, diagonals)
            remaining -= group
            if len(group) >= min_size:
                sets.append(MarbleSet(color, tuple(sorted(group))))
    return tuple(sets)


def _cells_by_marble(runway: Runway) -> dict[str, list[Cell]]:
    """For each marble's letter, the cells that hold such a marble."""
    cells: dict[str, list[Cell]] = {"B": [], "Y": [], "R": [], "P": [], JOKER: []}
    for column, marbles in enumerate(runway.columns):
        row = runway.height
        for marble in marbles:
            row -= 1
            cells[marble].append((row, column))
    return cells


# Falling


def land(
    runway: Runway, columns: Sequence[str], left: int
) -> tuple[Runway, list[tuple[Cell, str]]]:
    """Drop columns of marbles that are known to fit, the first of them into column `left`.

    Returns the new runway, and (cell, letter) for each marble that landed.
    """
    stacked, landed = list(runway.columns), []
    for column, marbles in enumerate(columns, left):
        for marble in marbles:
            stacked[column] += marble
            landed.append(((runway.height - len(stacked[column]), column), marble))
    return runway_of(stacked, runway.height), landed


def remove(runway: Runway, cells: Collection[Cell]) -> tuple[Runway, list[tuple[Cell, Cell]]]:
    """Remove the marbles in `cells`, and let those above them fall.

    Returns the new runway, and the cells (from, to) for each marble that fell.
    """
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
    """The runway after an editor has set one cell to `marble`, or erased it with a gap.

    Gravity applies: a marble that is put into a gap falls, and so do those above an erased one.
    """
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
    """Every column for the card's left edge at which it fits, given the room in each column."""
    needed = [len(marbles) for marbles in card.columns]
    lefts = range(len(room) - len(needed) + 1)
    return [left for left in lefts if all(map(operator.le, needed, room[left:]))]


def why_no_fit(card: Card, left: int, room: Sequence[int]) -> Phrase:
    """The part of an error message that says why the card does not fit, and where it would."""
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
