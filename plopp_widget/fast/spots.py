"""The rules of a drop once more, on integers. The kernel and the expert share them.

`stacks` holds the point cards in drawing order, a card for each column in turn, and -1 where a
stack is empty. A caller that may not know the order passes a guess.
"""

from collections.abc import Sequence
from itertools import zip_longest
from typing import NamedTuple

from ..engine.colors import COLORS
from ..engine.events import TakeWanted
from ..engine.setup import Setup
from ..engine.state import State
from . import bitboard
from .bitboard import Grid, Marbles
from .compiler import Numbers, count, jit, jit_inline, numbers

BITS = 12  # for each of the small numbers that share an integer
FIELD = (1 << BITS) - 1


class Laws(NamedTuple):
    grid: Grid
    awards: tuple[int, ...]
    divisor: int
    star_points: int
    advanced: bool
    solo_order: tuple[int, ...]  # five colours; -1 stands for no card


class Spot(NamedTuple):
    """One player's share of a state."""

    marbles: Marbles
    points: int  # with those for stars
    tokens: int  # how many of each colour are held
    fresh: int  # tokens won whose colour is not known yet
    pile: int  # tokens left to win
    board: tuple[int, int, int]  # each column's four values, then how many its stack has given
    solo_done: int
    links: int
    owed: int  # the column of an extra point card that is due, or -1


def laws_of(setup: Setup) -> Laws:
    rules = setup.rules
    order = [COLORS.index(color) if setup.solo else -1 for color in setup.deal.solo_order]
    awards, grid = tuple(rules.token_awards), bitboard.grid_of(rules)
    return Laws(grid, awards, rules.divisor, rules.star_points, setup.advanced, (*order, -1))


def spot_of(setup: Setup, state: State, player: int) -> Spot:
    seat = state.seats[player]
    low, middle, high = (
        _packed([*(card.value for card in column.cards), column.drawn]) for column in state.board
    )
    return Spot(
        marbles=bitboard.marbles_of(seat.runway, bitboard.grid_of(setup.rules)),
        points=seat.points + seat.stars * setup.rules.star_points,
        tokens=_packed([seat.tokens.count(color) for color in COLORS]),
        fresh=0,
        pile=len(setup.deal.tokens) - state.tokens_drawn,
        board=(low, middle, high),
        solo_done=state.solo_done,
        links=state.links,
        owed=state.wanted.column if isinstance(state.wanted, TakeWanted) else -1,
    )


def stacks_of(values: Sequence[Sequence[int]]) -> Numbers:
    return numbers([*zip_longest(*values, fillvalue=-1), (-1, -1, -1)])


def _packed(values: Sequence[int]) -> int:
    return sum(value << BITS * index for index, value in enumerate(values))


@jit_inline
def field(packed: int, index: int) -> int:
    return packed >> BITS * index & FIELD


@jit_inline
def material(spot: Spot) -> int:
    """Marbles and tokens together."""
    tokens = spot.tokens + (spot.tokens >> 2 * BITS)
    held = (tokens & FIELD) + (tokens >> BITS & FIELD)
    return count(bitboard.occupied(spot.marbles)) + held + spot.fresh


@jit_inline
def score(spot: Spot, laws: Laws) -> int:
    return spot.points + material(spot) // laws.divisor


@jit_inline
def with_marbles(spot: Spot, marbles: Marbles, tokens: int) -> Spot:
    """The start of a new drop, or a runway after tipping."""
    return Spot(
        marbles, spot.points, tokens, spot.fresh, spot.pile, spot.board, spot.solo_done, 0, -1
    )


@jit_inline
def redeem(spot: Spot, color: int, base: int, grid: Grid) -> Spot:
    marbles = bitboard.drop(spot.marbles, bitboard.single(color), base, grid)
    return with_marbles(spot, marbles, spot.tokens - (1 << BITS * color))


@jit_inline
def tip(spot: Spot, grid: Grid) -> Spot:
    joker = 1 << grid.width // 2 * grid.stride
    return with_marbles(spot, (joker, joker, joker, joker), spot.tokens)


@jit_inline
def reveal(spot: Spot, tokens: Numbers) -> Spot:
    """Turn the fresh tokens up. `tokens` is the pile, with the last one to be drawn first."""
    marbles, points, held, fresh, pile, board, solo_done, links, owed = spot
    for index in range(pile, pile + fresh):
        held += 1 << BITS * tokens[index]
    return Spot(marbles, points, held, 0, pile, board, solo_done, links, owed)


@jit_inline
def take(spot: Spot, color: int, column: int, stacks: Numbers) -> Spot:
    cards = spot.board[column]
    value, above = field(cards, color), (1 << BITS * color) - 1
    new = stacks[3 * field(cards, 4) + column]
    cards = cards & ~(above << BITS | FIELD) | (cards & above) << BITS
    cards += value if new < 0 else new + (1 << 4 * BITS)
    marbles, points, tokens, fresh, pile, (low, middle, high), solo_done, links, _ = spot
    board = (
        cards if column == 0 else low,
        cards if column == 1 else middle,
        cards if column == 2 else high,
    )
    return Spot(marbles, points + value, tokens, fresh, pile, board, solo_done, links, -1)


@jit_inline
def pop(spot: Spot, color: int, found: int, laws: Laws, stacks: Numbers) -> Spot:
    column = min(count(found) - laws.grid.min_size, 2)
    marbles, points, tokens, fresh, pile, board, solo_done, links, owed = take(
        spot, color, column, stacks
    )
    won = min(laws.awards[column], pile)
    if column and color == laws.solo_order[solo_done]:
        solo_done += 1
    if laws.advanced and links == 1:
        points, owed = points + laws.star_points, column
    marbles = bitboard.pop(marbles, found, laws.grid)
    return Spot(marbles, points, tokens, fresh + won, pile - won, board, solo_done, links + 1, owed)


@jit
def outcomes(start: Spot, laws: Laws, stacks: Numbers) -> list[Spot]:
    """Where a drop can come to rest, by every order of pops and every extra card."""
    rested, open_spots = [], [start]
    while open_spots:
        spot = open_spots.pop()
        if spot.owed >= 0:
            for color in range(4):
                open_spots.append(take(spot, color, spot.owed, stacks))
        elif bitboard.has_set(spot.marbles, laws.grid):
            for color in range(4):
                mask = spot.marbles[color]
                found = bitboard.first_set(mask, laws.grid)
                while found:
                    open_spots.append(pop(spot, color, found, laws, stacks))
                    mask ^= found
                    found = bitboard.first_set(mask, laws.grid)
        else:
            rested.append(spot)
    return rested
