"""Replays games from their histories, to write a table of their moves or of their pops.

`games` are the rows as they were dealt. They are played to their end.
"""

from . import bitboard, turn
from .compiler import CompileUnit, Matrix, Numbers, bit_count, jit_inline
from .games import (
    MOVES,
    PLAYER,
    POPS,
    STACKS,
    TURNS_PLAYED,
    BitSetup,
    hand_of,
    is_over,
    mover_of,
    score_of,
    seat_at,
    step,
    write_legal_moves,
)
from .mover import Mover, pop
from .moves import POP, TAKE, kind_of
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
            for slot in range(5):
                line[10 + slot] = hand_of(game)[slot] if slot < 3 else -1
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
            before = mover_of(game, game[PLAYER])
            after = turn.start_move(before, move, hand_of(game), setup.pieces, rules, stacks)
            if POP <= kind_of(move) < TAKE:
                _write_pop(table[filled], row, game, setup, kind_of(move) - POP, before, after)
                filled += 1
            while True:
                color, found = turn.only_set(after, rules.grid)
                if not found:
                    break
                before, after = after, pop(after, color, found, rules, stacks)
                _write_pop(table[filled], row, game, setup, color, before, after)
                filled += 1
            step(game, setup, move)


@jit_inline
def _write_pop(
    line: Numbers, row: int, game: Numbers, setup: BitSetup, color: int, before: Mover, after: Mover
) -> None:
    size = bit_count(bitboard.occupied(before.marbles)) - bit_count(
        bitboard.occupied(after.marbles)
    )
    star = setup.rules.star_points if after.extra_card >= 0 else 0
    line[0], line[1], line[2] = row, game[PLAYER], game[TURNS_PLAYED] // setup.players + 1
    line[3], line[4] = color, size
    line[5], line[6] = after.points - before.points - star, after.links
