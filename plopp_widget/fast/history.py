"""Replays games from their histories, to write a table of their moves or of their pops.

`games` are the rows as they were dealt. They are played to their end.
"""

from ..engine.rules import MAX_FACE_UP
from . import bitboard, turn
from .compiler import CompileUnit, Matrix, Numbers, bit_count, jit_inline
from .games import (
    HAND,
    MOVES,
    PLAYER,
    POPS,
    STACKS,
    TURNS_PLAYED,
    BitSetup,
    is_over,
    mover_of,
    score_of,
    seat_at,
    step,
    write_legal_moves,
)
from .mover import BitRules, Mover, remove, score_set
from .moves import POP, TAKE, cell_of, kind_of
from .play import Histories

HISTORY = CompileUnit("history", seconds=9)


@HISTORY.entry
@jit_inline
def write_moves(
    games: Matrix, setup: BitSetup, histories: Histories, scratch: Numbers, table: Matrix
) -> None:
    """Write a row of `table` for each move, with the columns of `batch.results.MOVE_COLUMNS`."""
    filled = 0
    for row in range(len(games)):
        game = games[row]
        while not is_over(game, setup):
            options = write_legal_moves(game, setup, scratch)
            move, player, choice = int(histories[row][game[MOVES]]), game[PLAYER], 0
            while choice < options and scratch[choice] != move:
                choice += 1
            line, filled = table[filled], filled + 1
            line[0], line[1], line[2] = row, player, game[TURNS_PLAYED] // setup.players + 1
            line[3], line[4], line[5], line[6] = game[MOVES], move, options, choice
            for slot in range(MAX_FACE_UP):
                line[10 + slot] = turn.card_in(game[HAND], slot)
            pops, before = game[seat_at(player) + POPS], score_of(game, setup, player)
            step(game, setup, move)
            after = score_of(game, setup, player)
            line[7], line[8], line[9] = game[seat_at(player) + POPS] - pops, after - before, after


@HISTORY.entry
@jit_inline
def write_pops(games: Matrix, setup: BitSetup, histories: Histories, table: Matrix) -> None:
    """Write a row of `table` for each pop, with the columns of `batch.results.POP_COLUMNS`."""
    filled, rules = 0, setup.rules
    for row in range(len(games)):
        game = games[row]
        while not is_over(game, setup):
            move, stacks = int(histories[row][game[MOVES]]), game[STACKS:]
            mover = mover_of(game, game[PLAYER])
            if POP <= kind_of(move) < TAKE:
                color = kind_of(move) - POP
                found = bitboard.flood_fill(cell_of(move), mover.marbles[color], rules.grid)
            else:
                mover = turn.start_move(mover, move, game[HAND], setup.pieces, rules, stacks)
                color, found = _next_forced_set(mover, 0, rules)
            while found:
                nth = wave = 0
                while found:
                    mover = _write_pop(table[filled], row, game, setup, mover, color, found)
                    filled, nth, wave = filled + 1, nth + 1, wave | found
                    color, found = _next_forced_set(mover, nth, rules)
                mover = remove(mover, wave, rules.grid)
                color, found = _next_forced_set(mover, 0, rules)
            step(game, setup, move)


@jit_inline
def _next_forced_set(mover: Mover, scored: int, rules: BitRules) -> tuple[int, int]:
    """The colour and cells of the set that `turn.settle` scores after `scored` sets of a wave."""
    if scored == 0 and mover.extra_card >= 0:
        return 0, 0
    if rules.pop_together:
        return bitboard.nth_in_wave(mover.marbles, scored, rules.grid)
    return bitboard.only_set(mover.marbles, rules.grid) if scored == 0 else (0, 0)


@jit_inline
def _write_pop(
    line: Numbers, row: int, game: Numbers, setup: BitSetup, mover: Mover, color: int, found: int
) -> Mover:
    """Write the line for one set, and return the mover with that set scored."""
    after = score_set(mover, color, found, setup.rules, game[STACKS:])
    star = setup.rules.star_points if after.extra_card != mover.extra_card else 0
    line[0], line[1], line[2] = row, game[PLAYER], game[TURNS_PLAYED] // setup.players + 1
    line[3], line[4] = color, bit_count(found)
    line[5], line[6] = after.points - mover.points - star, after.links
    return after
