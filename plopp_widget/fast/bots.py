"""The random and the greedy bot on a game's row. They move as those in `bots.basic` do."""

import numpy as np

from ..engine.rng import BOT_STREAM
from ..engine.rules import FACE_UP
from ..locales import say
from . import turn
from .compiler import Numbers, bit_count, jit, jit_inline
from .dealing import lowest_stacks
from .games import (
    CHOOSING,
    HAND,
    MOVES,
    PLAYER,
    SEED,
    STACKS,
    BitSetup,
    mover_of,
    write_legal_columns,
    write_legal_moves,
)
from .mover import BitRules, Mover, is_unsettled, score
from .moves import MAX_MOVES, NO_MOVE, REDEEM, TIP, kind_of, move_of
from .rng import nth_random, random_index, to_int64

MAX_ORDERS = 2_000_000  # orders of pops that greedy tries for one move

# The scratch array holds a list of moves, then the number of orders of pops that greedy has tried,
# and then the stacks that `lowest_stacks` writes.
ORDERS_TRIED = MAX_MOVES
GUESSED_STACKS = MAX_MOVES + 1

_STREAM = to_int64(BOT_STREAM)
_TOKEN_BONUS = 1 << 40  # more than any score, since greedy prefers any token that pops to a card


class TooManyOrders(ValueError):
    """A chain is too large to try every order of its pops."""

    def __init__(self, limit: int = MAX_ORDERS) -> None:
        self.limit = limit
        super().__init__(say("afterstates.too_many_orders", limit=f"{limit:_}".replace("_", " ")))

    def __reduce__(self) -> tuple[object, ...]:
        return TooManyOrders, (self.limit,)


def new_scratch(setup: BitSetup) -> Numbers:
    """Working memory for compiled code. Each thread needs its own."""
    return np.zeros(GUESSED_STACKS + setup.cards_at - STACKS, np.int64)


@jit_inline
def _random_number(game: Numbers) -> int:
    """The first number from the generator that `ask` gives a built-in bot."""
    return nth_random(nth_random(game[SEED] ^ _STREAM, game[MOVES]), 1)


@jit_inline
def random_move(game: Numbers, setup: BitSetup, scratch: Numbers) -> int:
    """Any legal move."""
    if game[CHOOSING]:
        total = turn.choices(mover_of(game, game[PLAYER]), setup.rules.grid, scratch)
        choice: int = scratch[random_index(_random_number(game), total)]
        return choice
    if setup.rules.face_up == FACE_UP:  # a constant lets the compiler unroll the loops
        return _random_drop(game, setup, FACE_UP, scratch)
    return _random_drop(game, setup, setup.rules.face_up, scratch)


@jit_inline
def _random_drop(game: Numbers, setup: BitSetup, face_up: int, scratch: Numbers) -> int:
    """Any card, token or tip. Counting the moves of each kind is much quicker than listing them."""
    columns, earlier = scratch, scratch[TIP + 1 :]  # by kind: its columns, and the moves before it
    kinds, total = write_legal_columns(game, setup, face_up, columns) + 1, 0
    for nth in range(kinds):
        earlier[nth], total = total, total + bit_count(columns[nth])
    index, nth = random_index(_random_number(game), total), 0
    # These loops do not stop early, because a processor cannot predict a random branch.
    for later in range(1, kinds):
        nth += earlier[later] <= index
    cells, skipped = columns[nth], index - earlier[nth]
    for column in range(setup.rules.grid.width - 1):
        cells &= cells - (column < skipped)
    return move_of(turn.nth_kind(nth, setup.rules), cells & -cells)


@jit
def greedy_move(game: Numbers, setup: BitSetup, scratch: Numbers) -> int:
    """Greedy's move, or `NO_MOVE` if the position has more than `MAX_ORDERS` orders of pops."""
    rules, stacks, pieces = setup.rules, scratch[GUESSED_STACKS:], setup.pieces
    mover, hand = mover_of(game, game[PLAYER]), game[HAND]
    lowest_stacks(game, setup, stacks)
    best, ties, tried = -1, 0, 0  # the best moves overwrite the front of the list in `scratch`
    for index in range(write_legal_moves(game, setup, scratch)):
        move = scratch[index]
        after = turn.start_move(mover, move, hand, pieces, rules, stacks)
        pops = is_unsettled(after, rules)
        if pops:
            after = turn.settle(after, rules, stacks)
        if pops and is_unsettled(after, rules):
            value, orders = _best_score(after, rules, stacks, MAX_ORDERS - tried)
            tried += orders
            if tried > MAX_ORDERS:
                return NO_MOVE
        else:
            value = score(after, rules)
        if REDEEM <= kind_of(move) < TIP:
            value = value + _TOKEN_BONUS if pops else -2
        if value > best:
            best, ties = value, 0
        if value == best:
            scratch[ties], ties = move, ties + 1
    scratch[ORDERS_TRIED] += tried
    chosen: int = scratch[random_index(_random_number(game), ties)]
    return chosen


@jit
def _best_score(mover: Mover, rules: BitRules, stacks: Numbers, limit: int) -> tuple[int, int]:
    """The best score at the end of a drop, and the orders tried. It stops after `limit` + 1."""
    best, orders, pending = 0, 0, [mover]
    while pending and orders <= limit:
        best, orders = (
            max(best, score(turn.next_completion(pending, rules, stacks), rules)),
            orders + 1,
        )
    return best, orders
