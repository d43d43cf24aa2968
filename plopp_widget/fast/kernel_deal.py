"""The kernel's chance: the same shuffles and dice as the engine's. It needs Numba."""

from typing import NamedTuple

import numpy as np

from ..engine.splitmix import BOT_STREAM, GAMMA
from . import spots
from .compiler import Numbers, jit_inline
from .spots import BITS, Laws, Spot

U64 = np.uint64


class Match(NamedTuple):
    laws: Laws
    greedy: Numbers  # for each seat, 1 or 0
    turns: int
    start: Spot
    pieces: Numbers
    stacks: Numbers
    tiers: Numbers  # for each stack: how many cards are teal, and how many there are
    tokens: Numbers
    deck: int
    target: int  # -1 unless solo


@jit_inline
def _mix(z: U64) -> U64:
    z = (z ^ z >> U64(30)) * U64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> U64(27)) * U64(0x94D049BB133111EB)
    return z ^ z >> U64(31)


@jit_inline
def dice_for(seed: int, moves: int) -> U64:
    """The first number that `roster.ask` gives a bot."""
    return _mix(_mix((U64(seed) ^ U64(BOT_STREAM)) + U64(moves) * U64(GAMMA)) + U64(GAMMA))


@jit_inline
def below(dice: U64, stop: int) -> int:
    return int(np.int64(dice >> U64(32))) * stop >> 32


@jit_inline
def _shuffle(pile: Numbers, start: int, step: int, length: int, state: U64) -> U64:
    for last in range(length - 1, 0, -1):
        state += U64(GAMMA)
        one, other = start + step * last, start + step * below(_mix(state), last + 1)
        pile[one], pile[other] = pile[other], pile[one]
    return state


@jit_inline
def deal(
    state: U64, match: Match, cards: Numbers, stacks: Numbers, tokens: Numbers, order: Numbers
) -> tuple[Laws, Spot]:
    """Shuffle the piles as `deal_from` does. The tokens lie in reverse, as `reveal` wants them."""
    for index in range(len(cards)):
        cards[index] = index
    for index in range(len(stacks)):
        stacks[index] = match.stacks[index]
    for index in range(len(tokens)):
        tokens[len(tokens) - 1 - index] = match.tokens[index]
    state = _shuffle(cards, 0, 1, len(cards), state)
    for column in range(3):
        teal, total = match.tiers[2 * column], match.tiers[2 * column + 1]
        state = _shuffle(stacks, column, 3, teal, state)
        state = _shuffle(stacks, 3 * teal + column, 3, total - teal, state)
    state = _shuffle(tokens, len(tokens) - 1, -1, len(tokens), state)
    for index in range(4):
        order[index] = index if match.target >= 0 else -1
    _shuffle(order, 0, 1, 4, state)
    grid, awards, divisor, star_points, advanced, _ = match.laws
    solo_order = order[0], order[1], order[2], order[3], -1
    board = _laid_out(stacks, 0), _laid_out(stacks, 1), _laid_out(stacks, 2)
    start = Spot(match.start.marbles, 0, 0, 0, len(tokens), board, 0, 0, -1)
    return Laws(grid, awards, divisor, star_points, advanced, solo_order), start


@jit_inline
def _laid_out(stacks: Numbers, column: int) -> int:
    cards = 4
    for drawn in range(4):
        cards = cards << BITS | stacks[3 * drawn + column]
    return cards


@jit_inline
def make_blind(blind: Numbers, stacks: Numbers, spot: Spot, tiers: Numbers) -> None:
    """Make each unseen point card the least that it can be, as `blinded` does."""
    for column in range(3):
        drawn, teal = spots.field(spot.board[column], 4), tiers[2 * column]
        for start, stop in (drawn, teal), (max(drawn, teal), tiers[2 * column + 1]):
            least = spots.FIELD
            for index in range(start, stop):
                least = min(least, stacks[3 * index + column])
            for index in range(start, stop):
                blind[3 * index + column] = least
