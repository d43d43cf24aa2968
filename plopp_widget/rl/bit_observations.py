"""`encode` and `action_mask` for a game's row of integers, in compiled code."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.colors import COLORS
from ..engine.rules import FACE_UP
from ..fast import bitboard, turn
from ..fast.bots import workspace
from ..fast.compiler import Numbers, count, jit, jit_inline, numbers
from ..fast.games import (
    BOARD,
    HAND,
    LINKS,
    OWED,
    PILE,
    PLAYED,
    PLAYER,
    SLOT,
    SOLO_LEFT,
    STARS,
    BitSetup,
    hand_of,
    is_over,
    mover_of,
    moves_of,
    seat_at,
)
from ..fast.mover import DRAWN, at_choice, field, score
from ..fast.moves import REDEEM, TIP, cell_of, kind_of, pack_move
from ..fast.packing import cards_of, setup_of
from ..game import Game
from .actions import Mask, all_moves
from .direct_calls import direct
from .observations import KINDS, Layout, Observation, card_one_hot

Integers = NDArray[np.int64]
_KINDS, _COLORS = len(KINDS), len(COLORS)


class Codes(NamedTuple):
    """Tables between the numbers of compiled code and those of an agent."""

    cells: Numbers  # for each bit of a runway: where its one-hot numbers begin
    cards: Numbers  # for each card number: where its ones lie, repeated to fill the row
    card_size: int  # how many numbers a card takes
    moves: Numbers  # for each action
    actions: Numbers  # for each move


def _codes(model: Game) -> Codes:
    grid, side = bitboard.grid_of(model.rules), Layout(model).side
    column, above_floor = np.divmod(np.arange(grid.width * grid.stride), grid.stride)
    cells = numbers(((grid.height - 1 - above_floor) * grid.width + column) * _KINDS)
    ones = [np.flatnonzero(card_one_hot(card, side)) for card in cards_of(model)]
    most = max(map(len, ones))
    cards = np.array([np.resize(each, most) for each in ones], np.int64)
    moves = numbers([pack_move(move, grid) for move in all_moves(model.rules)])
    actions = np.zeros(moves.max() + 1, np.int64)
    actions[moves] = np.arange(len(moves))
    return Codes(cells, cards, side * side * _KINDS, moves, actions)


class Observer:
    """Observations and masks from the rows of games like `model`."""

    def __init__(self, model: Game) -> None:
        self.setup, self.codes = setup_of(model), _codes(model)
        self.work, self._size = workspace(self.setup), len(Layout(model).high)

    def blanks(self, count: int) -> tuple[Observation, Mask]:
        actions = len(self.codes.moves)
        return np.empty((count, self._size), np.float32), np.empty((count, actions), np.int8)

    def observe(self, games: Integers, players: Integers) -> tuple[Observation, Mask]:
        """What each player sees in its row of `games`. Both arrays must be contiguous."""
        seen = self.blanks(len(games))
        direct(_observe_rows)(games, players, self.setup, self.codes, self.work, *seen)
        return seen


@jit
def _observe_rows(
    games: Numbers,
    players: Numbers,
    setup: BitSetup,
    codes: Codes,
    work: Numbers,
    observations: Numbers,
    masks: Numbers,
) -> None:
    for row in range(len(games)):
        observe(games[row], players[row], setup, codes, work, observations[row], masks[row])


@jit_inline
def observe(
    game: Numbers,
    player: int,
    setup: BitSetup,
    codes: Codes,
    work: Numbers,
    seen: Numbers,
    mask: Numbers,
) -> None:
    """Fill `seen` and `mask`, whatever they held."""
    for index in range(len(seen)):
        seen[index] = 0
    at = 0
    for other in range(player, player + setup.players):
        wrapped = other - setup.players if other >= setup.players else other
        at += _write_seat(game, wrapped, setup, codes, seen[at:])
    for slot in range(FACE_UP):
        if game[HAND + slot] >= 0:
            for one in codes.cards[game[HAND + slot]]:
                seen[at + one] = 1
        at += codes.card_size
    _write_shared(game, player, setup, seen[at:])
    for index in range(len(mask)):
        mask[index] = 0
    if player == game[PLAYER] and not is_over(game, setup):
        _write_mask(game, setup, codes, work, mask)


@jit_inline
def is_legal(game: Numbers, move: int, setup: BitSetup, work: Numbers) -> bool:
    """Whether the mask allows it, in a game that is not over."""
    mover, kind = mover_of(game, game[PLAYER]), kind_of(move)
    if kind < TIP and not at_choice(mover, setup.rules):
        places = turn.places(mover, kind, hand_of(game), setup.pieces, setup.rules.grid)
        return places & cell_of(move) != 0
    found = False
    for index in range(moves_of(game, setup, work)):
        found |= work[index] == move
    return found


@jit_inline
def _write_seat(game: Numbers, player: int, setup: BitSetup, codes: Codes, out: Numbers) -> int:
    """It returns how many numbers a seat takes."""
    mover, grid = mover_of(game, player), setup.rules.grid
    _write_runway(mover.marbles, codes, out)
    at = grid.width * grid.height * _KINDS
    for color in range(_COLORS):
        out[at + color] = field(mover.tokens, color)
    out[at + _COLORS] = score(mover, setup.rules)
    out[at + _COLORS + 1] = game[seat_at(player) + STARS]
    return at + _COLORS + 2


@jit_inline
def _write_runway(marbles: bitboard.Marbles, codes: Codes, out: Numbers) -> None:
    """One loop for all colours, with no branch for the processor to guess wrongly."""
    blue, yellow, red, purple = marbles
    jokers, left = blue & yellow, bitboard.occupied(marbles)
    ones, twos = (yellow | purple) ^ jokers, (red | purple) ^ jokers  # the binary digits of a kind
    while left:
        bit = count((left & -left) - 1)
        kind = (ones >> bit & 1) + 2 * (twos >> bit & 1) + 4 * (jokers >> bit & 1)
        out[codes.cells[bit] + kind] = 1
        left &= left - 1


@jit_inline
def _write_mask(game: Numbers, setup: BitSetup, codes: Codes, work: Numbers, out: Numbers) -> None:
    """Cards and tokens come kind by kind, with an action for each column. The rest are rare."""
    mover, hand, grid = mover_of(game, game[PLAYER]), hand_of(game), setup.rules.grid
    drops = 0
    if not at_choice(mover, setup.rules):
        for kind in range(TIP):
            work[kind] = turn.places(mover, kind, hand, setup.pieces, grid)
            drops |= work[kind] if kind < REDEEM else 0
        for column in range(grid.width):
            for kind in range(TIP):  # an unsigned index spares the test for a negative one
                out[np.uint64(kind * grid.width + column)] = work[kind] >> column * grid.stride & 1
    if not drops:
        for index in range(moves_of(game, setup, work)):
            out[codes.actions[work[index]]] = 1


@jit_inline
def _write_shared(game: Numbers, player: int, setup: BitSetup, out: Numbers) -> None:
    """The parts of a `Layout` from "board" on."""
    for column in range(3):
        for color in range(_COLORS):
            out[3 * color + column] = field(game[BOARD + column], color)
        out[12 + column] = field(game[BOARD + column], DRAWN)
        out[21 + column] = game[OWED] == column
    out[15] = len(game) - setup.tokens_at - game[PILE]
    out[16] = setup.turns * setup.players - game[PLAYED]
    out[17], out[18], out[19] = player, game[LINKS], game[SLOT] >= 0
    out[20] = (game[OWED] < 0) & at_choice(mover_of(game, game[PLAYER]), setup.rules)
    for place in range(_COLORS):
        color = field(game[SOLO_LEFT], place)
        if color:
            out[24 + _COLORS * place + color - 1] = 1
