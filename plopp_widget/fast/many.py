"""Where Python enters to work on many games at once: each is a row of `games`."""

from . import bitboard, dealing, turn
from .bots import WEIGHED, advance_and_note
from .compiler import Numbers, count, jit, jit_inline
from .games import (
    CHAINS,
    LONGEST_CHAIN,
    MOVES,
    MOVES_MADE,
    PLAYED,
    PLAYER,
    POPS,
    STACKS,
    STARS,
    TIPS,
    TOKENS_WON,
    BitSetup,
    hand_of,
    has_won,
    is_over,
    mover_of,
    moves_of,
    score_of,
    seat_at,
    step,
)
from .mover import Mover, pop, solo_cards_left
from .moves import NO_MOVE, POP, TAKE, kind_of

GAVE_UP = -1
_ORDERS_A_CALL = 1_000_000  # a tenth of a second or so


@jit
def deal_games(games: Numbers, setup: BitSetup, seeds: Numbers) -> None:
    for row in range(len(games)):
        dealing.deal(games[row], setup, seeds[row])


@jit
def imagine_games(games: Numbers, setup: BitSetup, seeds: Numbers, real: Numbers) -> None:
    """Make each row the game `real` in an imagined deal. This sorts the piles of `real`."""
    dealing.sort_unseen(real, setup)
    for row in range(len(games)):
        dealing.copy(real, games[row])
        dealing.shuffle_unseen(games[row], setup, seeds[row])


@jit
def play_on(
    games: Numbers,
    setup: BitSetup,
    moves: Numbers,
    bots: Numbers,
    work: Numbers,
    histories: Numbers,
    first: int,
) -> int:
    """From row `first` on: make each game's move in `moves`, if it has one, and `advance` it.

    It returns the row to go on from, early if greedy has thought for long, so that Python can
    see an interrupt. Or it returns `GAVE_UP`, for `TooManyOrders`.
    """
    work[WEIGHED] = 0
    for row in range(first, len(games)):
        game, history = games[row], histories[row]
        if moves[row] != NO_MOVE:
            if len(history):
                history[game[MOVES]] = moves[row]
            step(game, setup, moves[row])
        if not advance_and_note(game, setup, bots, work, history):
            return GAVE_UP
        if work[WEIGHED] > _ORDERS_A_CALL:
            return row + 1
    return len(games)


@jit
def tally_games(games: Numbers, setup: BitSetup, tallies: Numbers, first: int) -> None:
    """Write a column for each game and player, from column `first` on.

    The rows are score, won, pops, chains, longest chain, tokens won, stars, tips, solo cards done
    and moves.
    """
    for row in range(len(games)):
        game = games[row]
        solo_done = 4 - solo_cards_left(mover_of(game, 0)) if setup.target >= 0 else 0
        for player in range(setup.players):
            column, seat = first + row * setup.players + player, seat_at(player)
            tallies[0][column] = score_of(game, setup, player)
            tallies[1][column] = has_won(game, setup, player)
            for index, counted in enumerate((POPS, CHAINS, LONGEST_CHAIN, TOKENS_WON, STARS, TIPS)):
                tallies[2 + index][column] = game[seat + counted]
            tallies[8][column], tallies[9][column] = solo_done, game[seat + MOVES_MADE]


@jit
def list_moves(
    games: Numbers, setup: BitSetup, histories: Numbers, work: Numbers, table: Numbers
) -> None:
    """Play freshly dealt games by their histories, and write a row of `table` for each move.

    It holds game, player, turn, number, move, options, place among them, pops, gain and score.
    """
    filled = 0
    for row in range(len(games)):
        game = games[row]
        while not is_over(game, setup):
            options = moves_of(game, setup, work)
            move, player, place = int(histories[row][game[MOVES]]), game[PLAYER], 0
            while place < options and work[place] != move:
                place += 1
            line, filled = table[filled], filled + 1
            line[0], line[1], line[2] = row, player, game[PLAYED] // setup.players + 1
            line[3], line[4], line[5], line[6] = game[MOVES], move, options, place
            pops, before = game[seat_at(player) + POPS], score_of(game, setup, player)
            step(game, setup, move)
            after = score_of(game, setup, player)
            line[7], line[8], line[9] = game[seat_at(player) + POPS] - pops, after - before, after


@jit
def list_pops(games: Numbers, setup: BitSetup, histories: Numbers, table: Numbers) -> None:
    """`list_moves` with a row for each pop: game, player, turn, colour, size, points and link."""
    filled, rules = 0, setup.rules
    for row in range(len(games)):
        game = games[row]
        while not is_over(game, setup):
            move, stacks = int(histories[row][game[MOVES]]), game[STACKS:]
            before = mover_of(game, game[PLAYER])
            after = turn.begin(before, move, hand_of(game), setup.pieces, rules, stacks)
            if POP <= kind_of(move) < TAKE:
                _write_pop(table[filled], row, game, setup, kind_of(move) - POP, before, after)
                filled += 1
            color, found = turn.only_set(after, rules.grid)
            while found:
                before, after = after, pop(after, color, found, rules, stacks)
                _write_pop(table[filled], row, game, setup, color, before, after)
                filled += 1
                color, found = turn.only_set(after, rules.grid)
            step(game, setup, move)


@jit_inline
def _write_pop(
    line: Numbers, row: int, game: Numbers, setup: BitSetup, color: int, before: Mover, after: Mover
) -> None:
    size = count(bitboard.occupied(before.marbles)) - count(bitboard.occupied(after.marbles))
    star = setup.rules.star_points if after.owed >= 0 else 0
    line[0], line[1], line[2] = row, game[PLAYER], game[PLAYED] // setup.players + 1
    line[3], line[4] = color, size
    line[5], line[6] = after.points - before.points - star, after.links
