"""The two sources of afterstates: the compiled step, and the engine for rules beyond it."""

from collections.abc import Callable, Iterator
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..engine.colors import COLORS
from ..engine.events import Popped
from ..engine.legal import legal_moves
from ..engine.moves import Move
from ..engine.setup import Setup
from ..engine.state import State
from ..engine.turn import resolve
from ..fast import foresight, games
from ..fast.bots import TooManyOrders, workspace
from ..fast.games import BitSetup
from ..fast.mover import BITS, FIELD
from ..fast.moves import REDEEM, unpack_move
from ..game import Game, record_of

Integers = NDArray[np.int64]

MAX_OUTCOMES = 100_000  # of one position
_FIELDS = BITS * np.arange(4, dtype=np.int64)[:, np.newaxis]


class Outcomes(Protocol):
    """Each method gives a new array with a row for each outcome. See `Afterstates`."""

    position: Integers
    divisor: int

    def moves(self) -> list[Move]: ...
    def runway(self) -> NDArray[np.int8]: ...
    def total(self) -> Integers: ...  # points from cards and stars
    def total_before(self) -> Integers: ...
    def pops(self) -> Integers: ...
    def tokens_won(self) -> Integers: ...
    def token_colors(self) -> Integers: ...
    def board(self) -> Integers: ...
    def solo_colors(self) -> Integers: ...  # (rows, 4): those to do, from 1 to 4, and then 0
    def turn_over(self) -> NDArray[np.bool_]: ...
    def turns_before(self) -> Integers: ...  # the mover's, with this one


def bit_outcomes(
    many: Integers, rows: Integers, setup: BitSetup, run: Callable[[Any], Any]
) -> Iterator["BitOutcomes"]:
    """The outcomes of `many[rows]`, in parts that each hold whole positions.

    `run` is `compiled` or `plain`.
    """
    # Little of this table is ever touched. Freeing so large a block also makes glibc keep memory
    # for later arrays, and not fetch it from the system anew, which doubles a value bot's speed.
    table, work = np.empty((foresight.ROWS, MAX_OUTCOMES), np.int64), workspace(setup)
    while len(rows):
        positions, filled = run(foresight.foresee)(many, rows, setup, work, table)
        if not positions:
            raise TooManyOrders(MAX_OUTCOMES)
        yield BitOutcomes(table[:, :filled].copy(), many[rows[:positions], : games.STACKS], setup)
        rows = rows[positions:]


class BitOutcomes:
    """The rows' axis is the last in memory, so that NumPy works along it, which is far quicker."""

    def __init__(self, table: Integers, before: Integers, setup: BitSetup) -> None:
        """`before` has the open part of each position's row, and none of its piles."""
        self.table, self.before, self.grid = table, before, setup.rules.grid
        self.before[:, games.SEED] = 0
        self.position, self.divisor = table[foresight.POSITION], setup.rules.divisor
        self.turns, self.players = setup.turns, setup.players

    def moves(self) -> list[Move]:
        return [unpack_move(move, self.grid) for move in self.table[foresight.MOVE].tolist()]

    def runway(self) -> NDArray[np.int8]:
        blue, yellow, red, purple = self.table[foresight.MARBLES : foresight.MARBLES + 4]
        white, grid = blue & yellow, self.grid
        digits = blue | red, (yellow | red) ^ white, purple  # of the code: 1 is 001 and 5 is 101
        bits = np.arange(grid.width) * grid.stride + np.arange(grid.height)[::-1, np.newaxis]
        byte, shift = bits // 8, (bits % 8).astype(np.uint8)[..., np.newaxis]
        codes = np.zeros((*bits.shape, len(white)), np.uint8)
        for digit in reversed(digits):
            octets = digit.astype("<i8", copy=False).view(np.uint8).reshape(-1, 8)
            cells = np.ascontiguousarray(octets.T[: byte.max() + 1])[byte]
            codes += codes + (cells >> shift & 1)
        return codes.view(np.int8).transpose(2, 0, 1)

    def total(self) -> Integers:
        return self._row(foresight.POINTS)

    def total_before(self) -> Integers:
        seats = games.SEATS + games.SEAT_SIZE * self.before[:, games.PLAYER]
        return self._spread(self.before[np.arange(len(self.before)), seats + games.POINTS])

    def pops(self) -> Integers:
        return self._row(foresight.LINKS) - self._spread(self.before[:, games.LINKS])

    def tokens_won(self) -> Integers:
        return self._row(foresight.FRESH)

    def token_colors(self) -> Integers:
        return self._fields(foresight.TOKENS).T

    def board(self) -> Integers:
        columns = [self._fields(foresight.BOARD + column) for column in range(3)]
        return np.stack(columns).transpose(2, 1, 0)

    def solo_colors(self) -> Integers:
        return self._fields(foresight.SOLO_LEFT).T

    def turn_over(self) -> NDArray[np.bool_]:
        dropped = self._row(foresight.MOVE) >> 6 < REDEEM
        return np.asarray(dropped | (self._spread(self.before[:, games.SLOT]) >= 0))

    def turns_before(self) -> Integers:
        return self._spread(self.turns - self.before[:, games.PLAYED] // self.players)

    def _row(self, index: int) -> Integers:
        return np.array(self.table[index])

    def _fields(self, index: int) -> Integers:
        return np.asarray(self.table[index] >> _FIELDS & FIELD)

    def _spread(self, by_position: Any) -> Integers:
        return np.asarray(by_position[self.position.astype(np.intp, copy=False)])


class EngineOutcomes:
    """The same rows in the same order, for one game."""

    def __init__(self, game: Game) -> None:
        record = record_of(game)
        self.game, self.before, self.divisor = game, record.state, game.rules.divisor
        self.found: list[tuple[Move, State, int]] = []
        for move in game.legal_moves():
            for state, pops in _rested(record.blind_setup, record.state, move):
                self.found.append((move, state, pops))
                if len(self.found) > MAX_OUTCOMES:
                    raise TooManyOrders(MAX_OUTCOMES)
        self.states = [state for _, state, _ in self.found]
        self.seats = [state.seats[game.current] for state in self.states]
        self.position = self._array([0] * len(self.found))

    def moves(self) -> list[Move]:
        return [move for move, _, _ in self.found]

    def runway(self) -> NDArray[np.int8]:
        runways, rules = [np.asarray(seat.runway) for seat in self.seats], self.game.rules
        return self._array(runways, rules.height, rules.width).astype(np.int8)

    def total(self) -> Integers:
        star = self.game.rules.star_points
        return self._array([seat.points + star * seat.stars for seat in self.seats])

    def total_before(self) -> Integers:
        parts = self.game.score_parts[self.game.current]
        return self.position + parts.cards + parts.stars

    def pops(self) -> Integers:
        return self._array([pops for _, _, pops in self.found])

    def tokens_won(self) -> Integers:
        return self._array([state.tokens_drawn - self.before.tokens_drawn for state in self.states])

    def token_colors(self) -> Integers:
        won = self.tokens_won().tolist()
        known = [s.tokens[: len(s.tokens) - n] for s, n in zip(self.seats, won, strict=True)]
        return self._array([[held.count(color) for color in COLORS] for held in known], 4)

    def board(self) -> Integers:
        values = [[[card.value for card in c.cards] for c in state.board] for state in self.states]
        return self._array(values, 3, 4).transpose(0, 2, 1)

    def solo_colors(self) -> Integers:
        order = [COLORS.index(color) + 1 for color in self.game.solo_order] + [0] * 4
        return self._array([order[state.solo_done :][:4] for state in self.states], 4)

    def turn_over(self) -> NDArray[np.bool_]:
        return self._array([state.played > self.before.played for state in self.states]) > 0

    def turns_before(self) -> Integers:
        return self.position + self.game.turns - self.game.turn + 1

    def _array(self, values: Any, *shape: int) -> Integers:
        return np.array(values, np.int64).reshape(len(self.found), *shape)


def _rested(setup: Setup, state: State, move: Move) -> Iterator[tuple[State, int]]:
    """Each state in which the move can come to rest, and the sets popped on the way."""
    pending = [(state, move, 0)]
    while pending:
        state, move, pops = pending.pop()
        state, events = resolve(setup, state, move)
        pops += sum(isinstance(event, Popped) for event in events)
        if state.wanted:
            pending += [(state, choice, pops) for choice in legal_moves(setup, state)]
        else:
            yield state, pops
