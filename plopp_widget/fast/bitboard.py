"""A runway as four integers, for searching and simulating at speed.

Each colour has a mask of its marbles, and a joker is in all four. The bits go up each column in
turn, with a spare one above it so that no shift leaks into the next. On the standard runway:

    4  9 14 19 24    spare
    3  8 13 18 23
    2  7 12 17 22
    1  6 11 16 21
    0  5 10 15 20

A *piece* is a turned card in the same form, as it would lie at the left of an empty runway.
"""

from typing import NamedTuple

from ..engine.cards import Card
from ..engine.colors import COLORS, GAP, JOKER
from ..engine.moves import Cell
from ..engine.rules import Rules
from ..engine.runway import Runway
from .compiler import count, jit_inline

MAX_BITS = 62  # so that Python's integers and Numba's agree

Marbles = tuple[int, int, int, int]  # blue, yellow, red, purple


class Grid(NamedTuple):
    width: int
    height: int
    min_size: int
    stride: int  # from a cell to the one on its right
    floor: int  # the lowest cell of each column
    cells: int  # all but the spare bits


def has_grid(rules: Rules) -> bool:
    return rules.width * (rules.height + 1) <= MAX_BITS


def grid_of(rules: Rules) -> Grid:
    stride = rules.height + 1
    floor = sum(1 << column * stride for column in range(rules.width))
    cells = floor * ((1 << rules.height) - 1)
    return Grid(rules.width, rules.height, rules.min_size, stride, floor, cells)


def marbles_of(runway: Runway, grid: Grid) -> Marbles:
    columns = zip(*reversed(runway.rows), strict=True)
    return _stacked(["".join(column).rstrip(GAP) for column in columns], grid)


def piece_of(card: Card, rotation: int, grid: Grid) -> Marbles:
    """All zeros if the card, turned that way, is too large for the runway."""
    columns = card.turned(rotation).columns
    if len(columns) > grid.width or max(map(len, columns)) > grid.height:
        return 0, 0, 0, 0
    return _stacked(list(columns), grid)


def cells_of(mask: int, grid: Grid) -> tuple[Cell, ...]:
    """The mask's cells as the engine names them, in reading order."""
    return tuple(
        (row, column)
        for row in range(grid.height)
        for column in range(grid.width)
        if mask >> (column * grid.stride + grid.height - 1 - row) & 1
    )


def _stacked(columns: list[str], grid: Grid) -> Marbles:
    bits = "".join(column.ljust(grid.stride, GAP) for column in columns)
    blue, yellow, red, purple = (
        sum(1 << bit for bit, marble in enumerate(bits) if marble in (color.letter, JOKER))
        for color in COLORS
    )
    return blue, yellow, red, purple


@jit_inline
def occupied(marbles: Marbles) -> int:
    return marbles[0] | marbles[1] | marbles[2] | marbles[3]


@jit_inline
def single(color: int) -> Marbles:
    """The piece that a token drops."""
    return int(color == 0), int(color == 1), int(color == 2), int(color == 3)


@jit_inline
def drop(marbles: Marbles, piece: Marbles, base: int, grid: Grid) -> Marbles:
    """Land a piece that fits. `base` is the lowest cell of the column for its left edge."""
    blue, yellow, red, purple = marbles
    taken, shape = occupied(marbles), occupied(piece)
    column, shift = (1 << grid.height) - 1, 0
    while shape >> shift:
        top = (taken + (base << shift)) & ~taken  # the carry runs up to the first free cell
        blue |= (piece[0] >> shift & column) * top
        yellow |= (piece[1] >> shift & column) * top
        red |= (piece[2] >> shift & column) * top
        purple |= (piece[3] >> shift & column) * top
        shift += grid.stride
    return blue, yellow, red, purple


@jit_inline
def cores(mask: int, grid: Grid) -> int:
    """The marbles with two neighbours in `mask`, or with one if pairs pop. Every set has one."""
    up, down, left, right = mask >> 1, mask << 1, mask << grid.stride, mask >> grid.stride
    if grid.min_size == 2:
        return mask & (up | down | left | right)
    return mask & (up & down | left & right | (up | down) & (left | right))


@jit_inline
def group(start: int, mask: int, grid: Grid) -> int:
    """Flood fill: all of `mask` that `start` touches, directly or not."""
    while True:
        grown = mask & (
            start | start << 1 | start >> 1 | start << grid.stride | start >> grid.stride
        )
        if grown == start:
            return grown
        start = grown


@jit_inline
def first_set(mask: int, grid: Grid) -> int:
    """The set in one colour's mask that the engine lists first, or 0 if none stands.

    For the next one, take this one out of the mask and ask again.
    """
    first, rest = 0, cores(mask, grid)
    while rest:
        found = group(rest & -rest, mask, grid)
        rest &= ~found
        if count(found) >= grid.min_size and (first == 0 or found & corner(first | found, grid)):
            first = found
    return first


@jit_inline
def corner(mask: int, grid: Grid) -> int:
    """The cell that comes first in reading order."""
    row = grid.floor << (grid.height - 1)
    while not mask & row:
        row >>= 1
    return mask & row & -(mask & row)


@jit_inline
def has_set(marbles: Marbles, grid: Grid) -> bool:
    blue, yellow, red, purple = marbles
    if not cores(blue, grid) | cores(yellow, grid) | cores(red, grid) | cores(purple, grid):
        return False
    if grid.min_size <= 3:
        return True
    found = 0
    for mask in marbles:
        found |= first_set(mask, grid)
    return found != 0


@jit_inline
def pop(marbles: Marbles, found: int, grid: Grid) -> Marbles:
    """Take the cells of `found` out and let the rest fall, a cell from each column at a time."""
    blue, yellow, red, purple = marbles
    spare = grid.floor << grid.height
    while found:
        stay = ((found | spare) - grid.floor) & ~found & grid.cells  # below the lowest to go
        fall = grid.cells ^ stay
        blue = blue & stay | blue >> 1 & fall
        yellow = yellow & stay | yellow >> 1 & fall
        red = red & stay | red >> 1 & fall
        purple = purple & stay | purple >> 1 & fall
        found = found >> 1 & fall
    return blue, yellow, red, purple
