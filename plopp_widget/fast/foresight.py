"""Every way to finish each legal move, as far as a player can foresee it, for many games."""

from . import turn
from .bots import BLIND
from .compiler import Numbers, jit, jit_inline
from .dealing import blind_stacks
from .games import PLAYER, BitSetup, hand_of, mover_of, moves_of
from .mover import Mover, at_choice

# The table has a column for each outcome, and these rows. The first two say how it came about.
POSITION, MOVE, POINTS, TOKENS, FRESH, SOLO_LEFT, LINKS = range(7)
MARBLES = 7  # four colours
BOARD = 11  # three columns
ROWS = 14


@jit
def foresee(
    games: Numbers, rows: Numbers, setup: BitSetup, work: Numbers, table: Numbers
) -> tuple[int, int]:
    """Fill `table` for as many of `games[rows]` as fit whole. Returns how many, and its columns."""
    rules, blind, filled, room = setup.rules, work[BLIND:], 0, len(table[0])
    for position in range(len(rows)):
        game, column = games[rows[position]], filled
        mover, hand = mover_of(game, game[PLAYER]), hand_of(game)
        blind_stacks(game, setup, blind)
        for index in range(moves_of(game, setup, work)):
            after = turn.begin(mover, work[index], hand, setup.pieces, rules, blind)
            unsettled = at_choice(after, rules)
            if unsettled:
                after = turn.settle(after, rules, blind)
                unsettled = at_choice(after, rules)
            if not unsettled:
                column = _write(table, column, position, work[index], after)
                continue
            pending = [after]
            while pending and column <= room:
                after = turn.next_outcome(pending, rules, blind)
                column = _write(table, column, position, work[index], after)
        if column > room:
            return position, filled
        filled = column
    return len(rows), filled


@jit_inline
def _write(table: Numbers, column: int, position: int, move: int, after: Mover) -> int:
    """Returns the next column, also when the table is full."""
    if column < len(table[0]):
        table[POSITION][column], table[MOVE][column] = position, move
        table[POINTS][column], table[TOKENS][column] = after.points, after.tokens
        table[FRESH][column], table[SOLO_LEFT][column] = after.fresh, after.solo_left
        table[LINKS][column] = after.links
        for color in range(4):
            table[MARBLES + color][column] = after.marbles[color]
        for index in range(3):
            table[BOARD + index][column] = after.board[index]
    return column + 1
