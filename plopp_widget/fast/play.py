"""Dealing and playing many games, each of which is a row of `games`."""

from typing import Annotated, Any

from . import dealing, turn
from .bots import ORDERS_TRIED, greedy_move, random_move
from .compiler import CompileUnit, Matrix, Numbers, jit_inline, prefetch
from .games import (
    CHOOSING,
    HAND,
    MOVES,
    PLAYER,
    BitSetup,
    is_over,
    mover_of,
    score_of,
    step,
    write_legal_moves,
)
from .moves import NO_MOVE, TIP, cell_of, kind_of

PLAY = CompileUnit("play", seconds=11)

Histories = Annotated[Any, "int16", 2]  # each game's moves. With no columns, none are recorded.
Flags = Annotated[Any, "boolean", 1]

RANDOM, GREEDY, CALLER = range(3)  # who plays a seat: a compiled bot, or the caller from Python
RANDOM_MOVE = -2  # in place of a move: the random bot chooses one
GAVE_UP = -1

_ORDERS_A_CALL = 1_000_000  # greedy tries this many orders of pops in about a tenth of a second


@PLAY.entry
@jit_inline
def deal_games(games: Matrix, rows: Numbers, setup: BitSetup, seeds: Numbers) -> None:
    """Make each of `games[rows]` a new game with its seed."""
    for index in range(len(rows)):
        dealing.deal(games[rows[index]], setup, seeds[index])


@PLAY.entry
@jit_inline
def imagine_games(
    games: Matrix, rows: Numbers, setup: BitSetup, seeds: Numbers, real: Numbers
) -> None:
    """Make each of `games[rows]` the position in `real`, with reshuffled piles and no moves made.

    This changes `real`, but only in ways that make no difference to a later call.
    """
    real[MOVES] = 0
    dealing.sort_unseen(real, setup)
    for index in range(len(rows)):
        dealing.copy(real, games[rows[index]])
        dealing.shuffle_unseen(games[rows[index]], setup, seeds[index])


@PLAY.entry
@jit_inline
def play_games(
    games: Matrix,
    rows: Numbers,
    moves: Numbers,
    seating: Matrix,
    bots: Numbers,
    setup: BitSetup,
    scratch: Numbers,
    histories: Histories,
    scores: Matrix,
    illegal: Flags,
) -> int:
    """Make a move in each of `games[rows]`, let the compiled bots play on, and write the scores.

    A move may be `NO_MOVE` or `RANDOM_MOVE`. An illegal move is not made, but marked in `illegal`.
    `bots[seating[row][seat]]` is `RANDOM`, `GREEDY` or `CALLER`.

    It returns how many of the rows are done. It stops early if greedy has searched for long, so
    that Python can handle an interrupt. If greedy meets too many orders, it returns `GAVE_UP`.
    """
    scratch[ORDERS_TRIED] = 0
    for index in range(len(rows)):
        row, move = rows[index], moves[index]
        game = games[row]
        if index + 2 < len(rows):  # waiting for a row from memory takes as long as a move
            prefetch(games[rows[index + 2]])
        if move >= 0 and not _is_legal(game, move, setup, scratch):
            illegal[row] = True
            continue
        if not _play_on(game, move, seating[row], bots, setup, scratch, histories[row]):
            return GAVE_UP
        for player in range(setup.players):
            scores[row][player] = score_of(game, setup, player)
        if scratch[ORDERS_TRIED] > _ORDERS_A_CALL:
            return index + 1
    return len(rows)


@jit_inline
def _is_legal(game: Numbers, move: int, setup: BitSetup, scratch: Numbers) -> bool:
    """Whether `write_legal_moves` lists the move. For a card or a token, it need not list them."""
    if kind_of(move) < TIP and not game[CHOOSING] and not is_over(game, setup):
        mover, grid = mover_of(game, game[PLAYER]), setup.rules.grid
        columns = turn.legal_columns(mover, kind_of(move), game[HAND], setup.pieces, grid)
        return columns & cell_of(move) != 0
    found = False
    for index in range(write_legal_moves(game, setup, scratch)):
        found |= scratch[index] == move
    return found


@jit_inline
def _play_on(
    game: Numbers,
    move: int,
    seating: Numbers,
    bots: Numbers,
    setup: BitSetup,
    scratch: Numbers,
    history: Numbers,
) -> bool:
    """Play until the game is over or the caller is to move. It returns False if greedy gives up."""
    while not is_over(game, setup):
        if move < 0:
            bot = RANDOM if move == RANDOM_MOVE else bots[seating[game[PLAYER]]]
            if bot == CALLER:
                break
            if bot == RANDOM:
                move = random_move(game, setup, scratch)
            else:
                move = greedy_move(game, setup, scratch)
            if move == NO_MOVE:
                return False
        if len(history):
            history[game[MOVES]] = move
        step(game, setup, move)
        move = NO_MOVE
    return True
