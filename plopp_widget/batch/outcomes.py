"""The data behind `Afterstates`, from each back end. Both give the same rows in one order."""

from itertools import chain, islice
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from ..engine.colors import COLORS
from ..engine.events import Popped
from ..engine.record import Step, completions
from ..fast import afterstates, games
from ..fast.bots import TooManyOrders
from ..fast.games import BitSetup
from ..fast.mover import BITS, FIELD
from ..fast.moves import REDEEM, kind_of
from ..game import Game, record_of
from .encoding import action_of

Integers = NDArray[np.int64]

MAX_OUTCOMES = 100_000  # of one position
_FIELDS = BITS * np.arange(4, dtype=np.int64)[:, np.newaxis]


class Outcomes(Protocol):
    """Each method returns a new array, with a row for each way to finish a legal move."""

    position: Integers  # which of the games the row comes from, counted from 0

    def actions(self) -> Integers: ...
    def runway(self) -> NDArray[np.int8]: ...
    def total(self) -> Integers: ...  # points from cards and stars
    def total_before(self) -> Integers: ...
    def pops(self) -> Integers: ...
    def tokens_won(self) -> Integers: ...
    def token_colors(self) -> Integers: ...
    def board(self) -> Integers: ...
    def solo_colors(self) -> Integers: ...  # (rows, 4): those still to do, from 1 to 4, and then 0
    def turn_over(self) -> NDArray[np.bool_]: ...
    def turns_before(self) -> Integers: ...  # the mover's turns left, with this one


class BitboardOutcomes:
    """The rows' axis lies last in memory, so that NumPy's inner loops run over all rows at once."""

    def __init__(
        self, table: Integers, before: Integers, setup: BitSetup, actions: Integers
    ) -> None:
        """`before` holds the games' rows without their piles, which a bot must not see."""
        self.table, self.before, self.grid = table, before, setup.rules.grid
        self.before[:, games.SEED] = 0
        self.position = table[afterstates.POSITION]
        self.turns, self.players, self._actions = setup.turns, setup.players, actions

    def actions(self) -> Integers:
        return np.asarray(self._actions[self.table[afterstates.MOVE]])

    def runway(self) -> NDArray[np.int8]:
        blue, yellow, red, purple = self.table[afterstates.MARBLES : afterstates.MARBLES + 4]
        white, grid = blue & yellow, self.grid
        # A cell's code runs from 1 for blue to 5 for white. Each of these masks holds one of its
        # binary digits, and is read byte by byte, which keeps the arrays small.
        digits = purple, (yellow | red) ^ white, blue | red
        bits = np.arange(grid.width) * grid.stride + np.arange(grid.height)[::-1, np.newaxis]
        byte, shift = bits // 8, (bits % 8).astype(np.uint8)[..., np.newaxis]
        codes = np.zeros((*bits.shape, len(white)), np.uint8)
        for digit in digits:
            as_bytes = digit.astype("<i8", copy=False).view(np.uint8).reshape(-1, 8)
            cells = np.ascontiguousarray(as_bytes.T[: byte.max() + 1])[byte]
            codes += codes + (cells >> shift & 1)
        return codes.view(np.int8).transpose(2, 0, 1)

    def total(self) -> Integers:
        return self._row(afterstates.POINTS)

    def total_before(self) -> Integers:
        seats = games.SEATS + games.SEAT_SIZE * self.before[:, games.PLAYER]
        return self._for_each_row(self.before[np.arange(len(self.before)), seats + games.POINTS])

    def pops(self) -> Integers:
        return self._row(afterstates.LINKS) - self._for_each_row(self.before[:, games.LINKS])

    def tokens_won(self) -> Integers:
        return self._row(afterstates.NEW_TOKENS)

    def token_colors(self) -> Integers:
        return self._fields(afterstates.TOKENS).T

    def board(self) -> Integers:
        columns = [self._fields(afterstates.BOARD + column) for column in range(3)]
        return np.stack(columns).transpose(2, 1, 0)

    def solo_colors(self) -> Integers:
        return self._fields(afterstates.SOLO_LEFT).T

    def turn_over(self) -> NDArray[np.bool_]:
        dropped = kind_of(self.table[afterstates.MOVE]) < REDEEM
        return np.asarray(dropped | (self._for_each_row(self.before[:, games.DROPPED_SLOT]) >= 0))

    def turns_before(self) -> Integers:
        return self._for_each_row(self.turns - self.before[:, games.TURNS_PLAYED] // self.players)

    def _row(self, index: int) -> Integers:
        return np.array(self.table[index])

    def _fields(self, index: int) -> Integers:
        return np.asarray(self.table[index] >> _FIELDS & FIELD)

    def _for_each_row(self, by_position: Any) -> Integers:
        return np.asarray(by_position[self.position.astype(np.intp, copy=False)])


class EngineOutcomes:
    def __init__(self, game: Game) -> None:
        record = record_of(game)
        self.game, self.before = game, record.state
        self.lines: list[tuple[Step, ...]] = []
        for move in game.legal_moves():
            ways = completions(record.blind_setup, record.state, move)
            # Reversed, since the compiled search tries the last choice first.
            self.lines += reversed(list(islice(ways, MAX_OUTCOMES + 1)))
            if len(self.lines) > MAX_OUTCOMES:
                raise TooManyOrders(MAX_OUTCOMES)
        self.states = [line[-1].after for line in self.lines]
        self.seats = [state.seats[game.current] for state in self.states]
        self.position = self._array([0] * len(self.lines))

    def actions(self) -> Integers:
        return self._array([action_of(line[0].move, self.game.rules) for line in self.lines])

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
        events = [chain.from_iterable(step.events for step in line) for line in self.lines]
        return self._array([sum(isinstance(e, Popped) for e in each) for each in events])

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
        return np.array(values, np.int64).reshape(len(self.lines), *shape)
