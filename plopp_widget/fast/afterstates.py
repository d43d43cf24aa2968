"""Where each legal move can lead, as far as a player can foresee it, for many games at once."""

from . import turn
from .bots import GUESSED_STACKS
from .compiler import CompileUnit, Matrix, Numbers, jit, jit_inline
from .dealing import lowest_stacks
from .games import HAND, PLAYER, BitSetup, mover_of, write_legal_moves
from .mover import Mover, is_unsettled

AFTERSTATES = CompileUnit("afterstates", seconds=8)

# The table has a column for each afterstate, and these rows. `POSITION` is the index in `rows` of
# the game that it comes from, and `MOVE` the move that leads to it.
POSITION, MOVE, POINTS, TOKENS, NEW_TOKENS, SOLO_LEFT, LINKS = range(7)
MARBLES = 7  # four colours
BOARD = 11  # three columns
ROWS = 14


@AFTERSTATES.entry
@jit
def write_afterstates(
    games: Matrix, rows: Numbers, setup: BitSetup, scratch: Numbers, table: Matrix
) -> tuple[int, int]:
    """Fill `table` for as many of `games[rows]` as it has room for.

    It returns how many games those are, and how many columns they fill.
    """
    rules, stacks, filled, room = setup.rules, scratch[GUESSED_STACKS:], 0, len(table[0])
    for position in range(len(rows)):
        game, column = games[rows[position]], filled
        mover, hand = mover_of(game, game[PLAYER]), game[HAND]
        lowest_stacks(game, setup, stacks)
        for index in range(write_legal_moves(game, setup, scratch)):
            after = turn.start_move(mover, scratch[index], hand, setup.pieces, rules, stacks)
            if not is_unsettled(after, rules):
                column = _write(table, column, position, scratch[index], after)
                continue
            pending = [after]
            while pending and column <= room:
                after = turn.next_completion(pending, rules, stacks)
                column = _write(table, column, position, scratch[index], after)
        if column > room:
            return position, filled
        filled = column
    return len(rows), filled


@jit_inline
def _write(table: Matrix, column: int, position: int, move: int, after: Mover) -> int:
    """Write an afterstate if there is room. Either way, return the index of the next column."""
    if column < len(table[0]):
        table[POSITION][column], table[MOVE][column] = position, move
        table[POINTS][column], table[TOKENS][column] = after.points, after.tokens
        table[NEW_TOKENS][column], table[SOLO_LEFT][column] = after.new_tokens, after.solo_left
        table[LINKS][column] = after.links
        for color in range(4):
            table[MARBLES + color][column] = after.marbles[color]
        for index in range(3):
            table[BOARD + index][column] = after.board[index]
    return column + 1
