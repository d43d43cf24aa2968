"""Observations and action masks for rows of games, as `batch.encoding` makes them of a `Game`."""

from typing import Annotated, Any, NamedTuple

from . import bitboard
from .compiler import CompileUnit, Matrix, Numbers, bit_count, jit_inline
from .games import (
    BOARD,
    CHOOSING,
    DROPPED_SLOT,
    EXTRA_CARD,
    HAND,
    LINKS,
    PLAYER,
    SOLO_LEFT,
    STARS,
    TOKENS_LEFT,
    TURNS_PLAYED,
    BitSetup,
    is_over,
    mover_of,
    seat_at,
    write_legal_columns,
    write_legal_moves,
)
from .mover import DRAWN, field, score
from .turn import card_in

OBSERVATIONS = CompileUnit("observations", seconds=6)

_COLORS = 4
_KINDS = 5  # of marbles: the colours and the joker


class Indexes(NamedTuple):
    """Lookup tables that say where to write a 1."""

    cells: Numbers  # for each bit of a runway: where the one-hot numbers of its cell begin
    cards: Matrix  # for each card number: the indexes of its ones, repeated to fill the row
    card_size: int  # how many numbers a card takes
    actions: Numbers  # for each packed move: its action


@OBSERVATIONS.entry
@jit_inline
def write_observations(
    games: Matrix,
    rows: Numbers,
    players: Numbers,
    setup: BitSetup,
    indexes: Indexes,
    scratch: Numbers,
    observations: Annotated[Any, "float32", 2],
    masks: Annotated[Any, "int8", 2],
) -> None:
    """Write what a player sees in each of `games[rows]`, and which actions that player has."""
    for index in range(len(rows)):
        game, player = games[rows[index]], players[index]
        _write_observation(game, player, setup, indexes, observations[index])
        _clear(masks[index])
        if player == game[PLAYER] and not is_over(game, setup):
            _write_mask(game, setup, indexes, scratch, masks[index])


@jit_inline
def _clear(out: Numbers) -> None:
    for index in range(len(out)):
        out[index] = 0


@jit_inline
def _write_observation(
    game: Numbers, player: int, setup: BitSetup, indexes: Indexes, out: Numbers
) -> None:
    _clear(out)
    at = 0
    for other in range(player, player + setup.players):
        seat = other - setup.players if other >= setup.players else other
        at += _write_seat(game, seat, setup, indexes, out[at:])
    for slot in range(setup.rules.face_up):
        card = card_in(game[HAND], slot)
        if card >= 0:
            for one in indexes.cards[card]:
                out[at + one] = 1
        at += indexes.card_size
    _write_shared(game, player, setup, out[at:])


@jit_inline
def _write_seat(game: Numbers, player: int, setup: BitSetup, indexes: Indexes, out: Numbers) -> int:
    """Write a player's runway, tokens, score and stars, and return how many numbers those take."""
    mover, grid = mover_of(game, player), setup.rules.grid
    _write_runway(mover.marbles, indexes, out)
    at = grid.width * grid.height * _KINDS
    for color in range(_COLORS):
        out[at + color] = field(mover.tokens, color)
    out[at + _COLORS] = score(mover, setup.rules)
    out[at + _COLORS + 1] = game[seat_at(player) + STARS]
    return at + _COLORS + 2


@jit_inline
def _write_runway(marbles: bitboard.Marbles, indexes: Indexes, out: Numbers) -> None:
    blue, yellow, red, purple = marbles
    jokers, left = blue & yellow, bitboard.occupied(marbles)
    # The kinds are numbered 0 to 4. These masks and `jokers` hold the binary digits of each kind.
    ones, twos = (yellow | purple) ^ jokers, (red | purple) ^ jokers
    while left:
        bit = bit_count((left & -left) - 1)
        kind = (ones >> bit & 1) + 2 * (twos >> bit & 1) + 4 * (jokers >> bit & 1)
        out[indexes.cells[bit] + kind] = 1
        left &= left - 1


@jit_inline
def _write_mask(
    game: Numbers, setup: BitSetup, indexes: Indexes, scratch: Numbers, out: Numbers
) -> None:
    """The actions for cards and tokens come first: kind by kind, one for each column."""
    grid, columns = setup.rules.grid, scratch
    if not game[CHOOSING]:
        tip = write_legal_columns(game, setup, setup.rules.face_up, columns)
        for column in range(grid.width):
            for nth in range(tip):
                out[nth * grid.width + column] = columns[nth] >> column * grid.stride & 1
        if not columns[tip]:
            return
    for index in range(write_legal_moves(game, setup, scratch)):
        out[indexes.actions[scratch[index]]] = 1


@jit_inline
def _write_shared(game: Numbers, player: int, setup: BitSetup, out: Numbers) -> None:
    """Write the parts that `Layout` lists from "board" on."""
    for column in range(3):
        for color in range(_COLORS):
            out[3 * color + column] = field(game[BOARD + column], color)
        out[12 + column] = field(game[BOARD + column], DRAWN)
        out[21 + column] = game[EXTRA_CARD] == column
    out[15] = len(game) - setup.tokens_at - game[TOKENS_LEFT]
    out[16] = setup.turns * setup.players - game[TURNS_PLAYED]
    out[17], out[18], out[19] = player, game[LINKS], game[DROPPED_SLOT] >= 0
    out[20] = game[CHOOSING] & (game[EXTRA_CARD] < 0)
    for place in range(_COLORS):
        color = field(game[SOLO_LEFT], place)
        if color:
            out[24 + _COLORS * place + color - 1] = 1
