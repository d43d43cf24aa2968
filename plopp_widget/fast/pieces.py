"""Cards as a table of numbers. Card number `n` has the pieces `4 * n` to `4 * n + 3`."""

from collections.abc import Iterable

from ..engine.cards import ROTATIONS, Card
from ..engine.colors import JOKER
from .bitboard import Grid, Marbles, occupied, piece_of
from .compiler import Numbers, count, jit_inline, numbers

MAX_SIDE = 4  # of a card
_ROW = 10  # numbers for each piece: four masks, four probes, its places and its tally


def are_small(cards: Iterable[Card]) -> bool:
    return all(max(card.width, len(card.rows)) <= MAX_SIDE for card in cards)


def table_of(cards: Iterable[Card], grid: Grid) -> Numbers:
    return numbers([_row(card, rotation, grid) for card in cards for rotation in ROTATIONS])


def _row(card: Card, rotation: int, grid: Grid) -> list[int]:
    masks, columns = piece_of(card, rotation, grid), card.turned(rotation).columns
    if not any(masks):
        return [0] * _ROW
    # A column has room for n marbles if its nth cell from the top is free. That cell is the probe.
    probes = [index * grid.stride + grid.height - len(each) for index, each in enumerate(columns)]
    places = grid.floor >> (len(columns) - 1) * grid.stride
    amounts = [*map(count, masks), count(occupied(masks)), str(card).count(JOKER)]
    packed = sum(amount << 8 * index for index, amount in enumerate(amounts))
    return [*masks, *(probes * MAX_SIDE)[:MAX_SIDE], places, packed]


@jit_inline
def piece(table: Numbers, number: int) -> Marbles:
    at = number * _ROW
    return table[at], table[at + 1], table[at + 2], table[at + 3]


@jit_inline
def fitting(table: Numbers, number: int, taken: int) -> int:
    """The lowest cell of each column at which the piece's left edge can go."""
    at = number * _ROW + 4
    blocked = taken >> table[at] | taken >> table[at + 1]
    blocked |= taken >> table[at + 2] | taken >> table[at + 3]
    places: int = table[at + 4] & ~blocked
    return places


@jit_inline
def tally(table: Numbers, card: int) -> int:
    """A byte each for the card's blue, yellow, red, purple, all its marbles, and its jokers."""
    packed: int = table[4 * card * _ROW + 9] if card >= 0 else 0
    return packed
