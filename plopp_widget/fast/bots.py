"""The random and the greedy bot on a game's row. They make the same moves as the plain ones."""

import numpy as np

from ..engine.rng import BOT_STREAM
from ..locales import say
from . import turn
from .compiler import Numbers, count, jit, jit_inline
from .dealing import blind_stacks
from .games import (
    MOVES,
    PLAYER,
    SEED,
    SLOT,
    STACKS,
    BitSetup,
    hand_of,
    is_over,
    mover_of,
    moves_of,
    step,
)
from .mover import BitRules, Mover, at_choice, score
from .moves import MAX_MOVES, NO_MOVE, REDEEM, TIP, kind_of, move_of
from .rng import below, draw, signed

RANDOM, GREEDY, OUTSIDE = range(3)  # who sits in a seat. The caller plays for one outside.
MAX_ORDERS = 2_000_000  # of pops, that greedy weighs for one move

# The workspace holds moves, then the number of orders weighed so far, then blind stacks.
WEIGHED = MAX_MOVES
BLIND = MAX_MOVES + 1
_BEFORE = TIP + 1  # where the random bot counts the moves that come before each kind
_STREAM = signed(BOT_STREAM)
_TOKEN_FIRST = 1 << 40  # more than any score


class TooManyOrders(ValueError):
    """A chain is too large to try every order of its pops."""

    def __init__(self, limit: int = MAX_ORDERS) -> None:
        self.limit = limit
        super().__init__(say("afterstates.too_many_orders", limit=f"{limit:_}".replace("_", " ")))

    def __reduce__(self) -> tuple[object, ...]:
        return TooManyOrders, (self.limit,)


def workspace(setup: BitSetup) -> Numbers:
    """Room for the bots to think in. Each thread needs its own."""
    return np.zeros(BLIND + setup.cards_at - STACKS, np.int64)


@jit_inline
def _dice(game: Numbers) -> int:
    """The first number that a built-in bot gets from `ask`."""
    return draw(draw(game[SEED] ^ _STREAM, game[MOVES]), 1)


@jit_inline
def random_move(game: Numbers, setup: BitSetup, work: Numbers) -> int:
    """It counts the moves of each kind, which is quicker than listing them."""
    mover, hand, grid = mover_of(game, game[PLAYER]), hand_of(game), setup.rules.grid
    pieces = setup.pieces
    if game[SLOT] >= 0 or at_choice(mover, setup.rules):
        choice: int = work[below(_dice(game), turn.choices(mover, grid, work))]
        return choice
    total = 0
    for slot in range(3):
        for quarter in range(4):
            kind = 4 * slot + quarter
            work[kind], work[_BEFORE + kind] = turn.places(mover, kind, hand, pieces, grid), total
            total += count(work[kind])
    work[TIP] = int(total == 0)
    for kind in range(REDEEM, TIP):
        work[kind], work[_BEFORE + kind] = turn.places(mover, kind, hand, pieces, grid), total
        total += count(work[kind])
    work[_BEFORE + TIP] = total
    index, kind = below(_dice(game), total + work[TIP]), 0
    for later in range(1, TIP + 1):  # no branch depends on the dice, so none is mispredicted
        kind += work[_BEFORE + later] <= index
    cells, skipped = work[kind], index - work[_BEFORE + kind]
    for column in range(grid.width - 1):
        cells &= cells - (column < skipped)
    return move_of(kind, cells & -cells)


@jit
def greedy_move(game: Numbers, setup: BitSetup, work: Numbers) -> int:
    """`NO_MOVE` if the position has more than `MAX_ORDERS` orders of pops."""
    rules, blind, pieces = setup.rules, work[BLIND:], setup.pieces
    mover, hand = mover_of(game, game[PLAYER]), hand_of(game)
    blind_stacks(game, setup, blind)
    best, ties, weighed = -1, 0, 0  # the best moves replace those that have been looked at
    for index in range(moves_of(game, setup, work)):
        move = work[index]
        after = turn.begin(mover, move, hand, pieces, rules, blind)
        pops = at_choice(after, rules)
        if pops:
            after = turn.settle(after, rules, blind)
        if pops and at_choice(after, rules):
            value, orders = _best_score(after, rules, blind, MAX_ORDERS - weighed)
            weighed += orders
            if weighed > MAX_ORDERS:
                return NO_MOVE
        else:
            value = score(after, rules)
        if REDEEM <= kind_of(move) < TIP:
            value = value + _TOKEN_FIRST if pops else -2
        if value > best:
            best, ties = value, 0
        if value == best:
            work[ties], ties = move, ties + 1
    work[WEIGHED] += weighed
    chosen: int = work[below(_dice(game), ties)]
    return chosen


@jit
def _best_score(mover: Mover, rules: BitRules, blind: Numbers, limit: int) -> tuple[int, int]:
    """Also how many orders it tried. It gives up at one more than `limit`."""
    best, orders, pending = 0, 0, [mover]
    while pending and orders <= limit:
        best, orders = max(best, score(turn.next_outcome(pending, rules, blind), rules)), orders + 1
    return best, orders


@jit_inline
def bot_move(bot: int, game: Numbers, setup: BitSetup, work: Numbers) -> int:
    return greedy_move(game, setup, work) if bot == GREEDY else random_move(game, setup, work)


@jit_inline
def advance(game: Numbers, setup: BitSetup, bots: Numbers, work: Numbers) -> bool:
    """Play until the game is over or a seat `OUTSIDE` is to move. False for `TooManyOrders`."""
    return advance_and_note(game, setup, bots, work, work[:0])


@jit_inline
def advance_and_note(
    game: Numbers, setup: BitSetup, bots: Numbers, work: Numbers, history: Numbers
) -> bool:
    """`advance`, which writes move number n to `history[n]` unless `history` is empty."""
    while not is_over(game, setup) and bots[game[PLAYER]] != OUTSIDE:
        move = bot_move(bots[game[PLAYER]], game, setup, work)
        if move == NO_MOVE:
            return False
        if len(history):
            history[game[MOVES]] = move
        step(game, setup, move)
    return True
