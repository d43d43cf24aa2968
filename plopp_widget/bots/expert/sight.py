"""What the expert sees of a game's row: all that lies open, and never the order of a pile."""

from ...fast.compiler import CompileUnit, Matrix, Numbers, jit, jit_inline
from ...fast.games import (
    BOARD,
    DROPPED_SLOT,
    PLAYER,
    STACKS,
    TURNS_PLAYED,
    BitSetup,
    hand_of,
    mover_of,
)
from ...fast.mover import DRAWN, FIELD, field
from .evaluation import Judge
from .search import QUICK_WIDTH, Scene, Turn, any_plan

QUICK_SEARCH = CompileUnit("quick_search", seconds=12)


@jit_inline
def turn_of(game: Numbers, setup: BitSetup, judge: Judge) -> Turn:
    later = setup.turns - 1 - game[TURNS_PLAYED] // setup.players
    mover = mover_of(game, game[PLAYER])
    if judge.usual_pile:  # it knows a small pile only from late in a game, so it judges as then
        later = min(later, 1 + judge.horizon * mover.tokens_left // judge.usual_pile)
    return Turn(mover, hand_of(game), game[DROPPED_SLOT] >= 0, min(later, judge.horizon))


@jit
def guess_stacks(game: Numbers, setup: BitSetup, guess: Numbers) -> None:
    """Write stacks in which each unseen point card is the median of those of its tier."""
    for column in range(3):
        start = field(game[BOARD + column], DRAWN)
        for tier in range(2):
            stop = max(setup.tiers[2 * column + tier], start)
            median = _median(game, STACKS + 3 * start + column, STACKS + 3 * stop + column)
            for index in range(start, stop):
                guess[3 * index + column] = median
            start = stop
        guess[3 * start + column] = -1


@jit_inline
def _median(game: Numbers, start: int, stop: int) -> int:
    """The lower median of every third number. It goes through the distinct values, upwards."""
    median, covered = -1, 0
    while 6 * covered < stop - start:
        least, copies = FIELD, 0
        for at in range(start, stop, 3):
            if median < game[at] < least:
                least, copies = game[at], 0
            copies += game[at] == least
        median, covered = least, covered + copies
    return median


@QUICK_SEARCH.entry
@jit
def quick_moves(games: Matrix, rows: Numbers, setup: BitSetup, scene: Scene, out: Numbers) -> None:
    """Write the move at effort 0 for each of these games. `scene.stacks` is overwritten."""
    for index in range(len(rows)):
        game = games[rows[index]]
        guess_stacks(game, setup, scene.stacks)
        out[index] = any_plan(turn_of(game, setup, scene.judge), QUICK_WIDTH, scene).first
