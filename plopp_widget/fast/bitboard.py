"""A runway as four integers, for searching and simulating at speed.

Each colour has a mask of its marbles, and a joker is in all four. The bits go up each column in
turn, with a spare one above it so that no shift leaks into the next. On the standard runway:

    4  9 14 19 24    spare
    3  8 13 18 23
    2  7 12 17 22
    1  6 11 16 21
    0  5 10 15 20

A *piece* is a turned card in the same form, as it would lie at the left of an empty runway. The
pieces of a deck are kept in one table, where card number `n` has the pieces `4 * n` to `4 * n + 3`.
"""

from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from ..engine.cards import ROTATIONS, Card
from ..engine.colors import COLORS, JOKER
from ..engine.rules import Rules, deck
from ..engine.runway import Runway
from ..game import Game
from .compiler import Numbers, bit_count, jit, jit_inline

MAX_BITS = 62  # so that Python's integers and Numba's agree
MAX_PIECE_SIDE = 4

# A piece takes this many numbers in the table: a mask for each colour, the bit that must be free
# in each of its columns, the columns that its left edge can reach, and its `marble_counts`.
_PIECE_SIZE = 10
_LETTERS = (*(color.letter for color in COLORS), JOKER)

Marbles = tuple[int, int, int, int]  # blue, yellow, red, purple


class Grid(NamedTuple):
    """The size of a runway, masks that follow from it, and what makes a set on it."""

    width: int
    height: int
    min_size: int
    diagonals: bool
    stride: int  # from a cell to the one on its right
    floor: int  # the lowest cell of each column
    cells: int  # all but the spare bits


def fits_bitboards(game: Game) -> bool:
    """Whether the game's runway and all its cards are small enough for the code in this folder."""
    return _fits(game.rules, game.start.cards)


@lru_cache(maxsize=64)
def _fits(rules: Rules, face_up: tuple[Card | None, ...]) -> bool:
    sides = (max(card.width, len(card.rows)) for card in (*deck(rules), *face_up) if card)
    return rules.width * (rules.height + 1) <= MAX_BITS and max(sides) <= MAX_PIECE_SIDE


@lru_cache(maxsize=64)
def grid_of(rules: Rules) -> Grid:
    stride = rules.height + 1
    floor = sum(1 << column * stride for column in range(rules.width))
    cells = floor * ((1 << rules.height) - 1)
    return Grid(rules.width, rules.height, rules.min_size, rules.diagonals, stride, floor, cells)


def marbles_of(runway: Runway, grid: Grid) -> Marbles:
    return _from_columns(runway.columns, grid)


def piece_table(cards: Iterable[Card], grid: Grid) -> list[int]:
    turned = (card.turned(rotation) for card in cards for rotation in ROTATIONS)
    return [number for card in turned for number in _describe_piece(card, grid)]


def _describe_piece(card: Card, grid: Grid) -> list[int]:
    """The numbers of a turned card in the table. They are 0 if it is too large for the runway."""
    columns = list(card.columns)
    if len(columns) > grid.width or max(map(len, columns)) > grid.height:
        return [0] * _PIECE_SIZE
    masks = _from_columns(columns, grid)
    # A column has room for n marbles if its nth cell from the top is free.
    free = [index * grid.stride + grid.height - len(each) for index, each in enumerate(columns)]
    left_edges = grid.floor >> (len(columns) - 1) * grid.stride
    counts = [*map(bit_count, masks), bit_count(occupied(masks)), str(card).count(JOKER)]
    count_bytes = sum(count << 8 * index for index, count in enumerate(counts))
    return [*masks, *(free * MAX_PIECE_SIDE)[:MAX_PIECE_SIDE], left_edges, count_bytes]


def _from_columns(columns: Iterable[str], grid: Grid) -> Marbles:
    """Each column is a text of marbles, from the bottom up."""
    masks = dict.fromkeys(_LETTERS, 0)
    for index, column in enumerate(columns):
        for bit, marble in enumerate(column, index * grid.stride):
            masks[marble] |= 1 << bit
    blue, yellow, red, purple, jokers = masks.values()
    return blue | jokers, yellow | jokers, red | jokers, purple | jokers


@jit_inline
def occupied(marbles: Marbles) -> int:
    return marbles[0] | marbles[1] | marbles[2] | marbles[3]


@jit_inline
def card_piece(table: Numbers, number: int) -> Marbles:
    at = number * _PIECE_SIZE
    return table[at], table[at + 1], table[at + 2], table[at + 3]


@jit_inline
def fitting_columns(table: Numbers, number: int, taken: int) -> int:
    """The lowest cell of each column in which the piece's left edge can go."""
    at = number * _PIECE_SIZE + 4
    blocked = taken >> table[at] | taken >> table[at + 1]
    blocked |= taken >> table[at + 2] | taken >> table[at + 3]
    columns: int = table[at + 4] & ~blocked
    return columns


@jit_inline
def marble_counts(table: Numbers, card: int) -> int:
    """A byte each for the card's blue, yellow, red, purple, all its marbles, and its jokers."""
    counts: int = table[4 * card * _PIECE_SIZE + 9] if card >= 0 else 0
    return counts


@jit_inline
def token_piece(color: int) -> Marbles:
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
def set_seeds(mask: int, grid: Grid) -> int:
    """The marbles with two neighbours in `mask`, or with one if pairs pop.

    Every set holds such a marble, so a flood fill need not start anywhere else.
    """
    return _seeds_by_corners(mask, grid) if grid.diagonals else _seeds_by_sides(mask, grid)


@jit_inline
def _seeds_by_sides(mask: int, grid: Grid) -> int:
    up, down, left, right = mask >> 1, mask << 1, mask << grid.stride, mask >> grid.stride
    if grid.min_size == 2:
        return mask & (up | down | left | right)
    return mask & (up & down | left & right | (up | down) & (left | right))


@jit_inline
def _seeds_by_corners(mask: int, grid: Grid) -> int:
    one = two = 0  # the cells with at least one neighbour so far, and with at least two
    for shift in (1, grid.stride - 1, grid.stride, grid.stride + 1):
        before, after = mask << shift, mask >> shift
        two |= before & after | one & (before | after)
        one |= before | after
    return mask & (one if grid.min_size == 2 else two)


@jit_inline
def flood_fill(start: int, mask: int, grid: Grid) -> int:
    """The cells of `mask` that are connected to `start`."""
    while True:
        upright = start | start << 1 | start >> 1
        sideways = upright if grid.diagonals else start
        grown = mask & (upright | sideways << grid.stride | sideways >> grid.stride)
        if grown == start:
            return grown
        start = grown


@jit_inline
def first_set(mask: int, grid: Grid) -> int:
    """The set in one colour's mask that the engine lists first, or 0 if none stands.

    For the next one, take this one out of the mask and ask again.
    """
    first, rest = 0, set_seeds(mask, grid)
    while rest:
        found = flood_fill(rest & -rest, mask, grid)
        rest &= ~found
        is_earlier = first == 0 or found & first_cell(first | found, grid) != 0
        if bit_count(found) >= grid.min_size and is_earlier:
            first = found
    return first


@jit_inline
def first_cell(mask: int, grid: Grid) -> int:
    """The cell that comes first in reading order."""
    row = grid.floor << (grid.height - 1)
    while not mask & row:
        row >>= 1
    return mask & row & -(mask & row)


@jit_inline
def only_set(marbles: Marbles, grid: Grid) -> tuple[int, int]:
    """The colour and cells of a set that stands alone. The cells are 0 if none or several stand."""
    only_color, only = 0, 0
    for color in range(4):
        rest = set_seeds(marbles[color], grid)
        while rest:
            found = flood_fill(rest & -rest, marbles[color], grid)
            rest &= ~found
            if bit_count(found) >= grid.min_size:
                if only:
                    return 0, 0
                only_color, only = color, found
    return only_color, only


@jit
def nth_in_wave(marbles: Marbles, nth: int, grid: Grid) -> tuple[int, int]:
    """The colour and cells of one of the sets that pop together. The cells are 0 after the last.

    Jokers alone count only if no other marble touches them, and then as blue.
    """
    jokers, taken, counted = marbles[0] & marbles[1], occupied(marbles), 0
    for color in range(4):
        mask = marbles[color]
        found = first_set(mask, grid)
        while found:
            if found & ~jokers or (color == 0 and flood_fill(found, taken, grid) == found):
                if counted == nth:
                    return color, found
                counted += 1
            mask ^= found
            found = first_set(mask, grid)
    return 0, 0


@jit_inline
def has_set(marbles: Marbles, grid: Grid) -> bool:
    if grid.min_size == 3 and not grid.diagonals:  # a short cut for the standard game
        blue, yellow, red, purple = marbles
        seeds = _seeds_by_sides(blue, grid) | _seeds_by_sides(yellow, grid)
        return seeds | _seeds_by_sides(red, grid) | _seeds_by_sides(purple, grid) != 0
    found = 0
    for mask in marbles:
        found |= set_seeds(mask, grid) if grid.min_size <= 3 else first_set(mask, grid)
    return found != 0


@jit_inline
def pop(marbles: Marbles, found: int, grid: Grid) -> Marbles:
    """Remove the cells of `found` and let the rest fall. A round removes one from each column."""
    blue, yellow, red, purple = marbles
    spare = grid.floor << grid.height
    while found:
        stay = ((found | spare) - grid.floor) & ~found & grid.cells  # under the lowest one removed
        fall = grid.cells ^ stay
        blue = blue & stay | blue >> 1 & fall
        yellow = yellow & stay | yellow >> 1 & fall
        red = red & stay | red >> 1 & fall
        purple = purple & stay | purple >> 1 & fall
        found = found >> 1 & fall
    return blue, yellow, red, purple
