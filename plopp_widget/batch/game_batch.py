"""The one interface for playing many games at once. `backends.new_batch` makes a batch."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from ..bots.registry import Bot
from ..engine.moves import Move
from ..engine.record import reshuffled
from ..engine.rng import SplitMix64
from ..fast.compiler import CompileUnit
from ..game import Game, from_record, record_of
from .encoding import Mask, Observation
from .outcomes import Integers as Integers
from .outcomes import Outcomes

Flags = NDArray[np.bool_]
Seeds = NDArray[np.uint64]

SKIP, RANDOM_ACTION = -1, -2  # in place of an action: no move, and the random bot's move


class GameBatch(ABC):
    """Games like `model`, side by side. A game is named by its row, and a move by its action.

    Each seat is played by one of `bots`, or by the caller where that bot is None. `reset` and
    `step` let the bots play, so afterwards each game is over or waits for the caller. Until the
    first `reset`, the batch holds one game: the model itself.

    If `imagined`, a new game goes on from the model's position with reshuffled piles. Otherwise it
    is dealt as `Game(seed=seed)` is, with the model's rules, variant and start.
    """

    def __init__(
        self, model: Game, bots: Sequence[Bot | None], names: Sequence[str], imagined: bool
    ) -> None:
        self.model, self.bots, self.names, self.imagined = model, bots, names, imagined
        self.stopped: list[bool] = []  # an item here stops a thread, which no interrupt reaches
        self.seeds: Seeds | None = None

    @cached_property
    def scores(self) -> Integers:
        """A row for each game, and a column for each seat."""
        return np.array([self.model.scores], np.int64)

    @cached_property
    def seating(self) -> Integers:
        """For each game and seat, the index of its player in `bots`."""
        return np.arange(self.model.players, dtype=np.int64)[np.newaxis]

    def __len__(self) -> int:
        return len(self.seating)

    def reset(
        self, seeds: Seeds, rows: Integers | None = None, seating: Integers | None = None
    ) -> None:
        """Begin a game for each seed: in these rows, or else in place of all games.

        `seating` has a row for each new game. At first, the bots sit in their order.
        """
        if rows is None or self.seeds is None:
            count, players = len(seeds), self.model.players
            rows, self.seeds = np.arange(count, dtype=np.int64), seeds.copy()
            self.seating = np.arange(players, dtype=np.int64)[np.newaxis].repeat(count, axis=0)
            self.scores = np.empty((count, players), np.int64)
            self._allocate(rows)
        else:
            self.seeds[rows] = seeds
        if seating is not None:
            self.seating[rows] = seating
        self._begin(rows, seeds)

    @abstractmethod
    def step(self, actions: Integers) -> Flags:
        """Play an action in each game. The result marks the illegal ones, which change nothing."""

    @property
    @abstractmethod
    def current(self) -> Integers:
        """The player who is to move in each game."""

    @property
    @abstractmethod
    def over(self) -> Flags:
        """Which games are over."""

    @abstractmethod
    def winners(self) -> Flags:
        """For each game and seat, whether it has won. This means nothing until the game is over."""

    @abstractmethod
    def observe(self, rows: Integers, players: Integers) -> tuple[Observation, Mask]:
        """What a player sees in each of these games, and which actions that player has."""

    @abstractmethod
    def afterstates(self, rows: Integers) -> Sequence[Outcomes]:
        """Where each legal move leads in these games, in parts that each hold whole games."""

    @abstractmethod
    def totals(self) -> dict[str, NDArray[np.integer | np.bool_]]:
        """Each of `results.TOTALS` for finished games, with a column for each seat."""

    @abstractmethod
    def move_table(self) -> Integers:
        """A row of `results.MOVE_COLUMNS` for each move of the finished games."""

    @abstractmethod
    def pop_table(self) -> Integers:
        """A row of `results.POP_COLUMNS` for each pop of the finished games."""

    @abstractmethod
    def game(self, row: int) -> Game:
        """A copy of one game, with all its moves."""

    @abstractmethod
    def _allocate(self, rows: Integers) -> None:
        """Make room for a game in each of these rows, in place of the present games."""

    @abstractmethod
    def _begin(self, rows: Integers, seeds: Seeds) -> None:
        """Deal these games, and let the bots play."""

    def _new_game(self, seed: int) -> Game:
        model = self.model
        if self.imagined:
            return from_record(reshuffled(record_of(self._position_alone), SplitMix64(seed)))
        return Game(
            model.players,
            seed=seed,
            advanced=model.advanced,
            solo=model.solo,
            rules=model.rules,
            start=model.start,
        )

    @cached_property
    def _position_alone(self) -> Game:
        """The model without its moves, so that they cannot affect the bots' random numbers."""
        model = self.model
        return Game(start=model.position(), seed=0, advanced=model.advanced, rules=model.rules)


class BatchBot(ABC):
    """A bot that chooses its actions in many games with one call."""

    unit: ClassVar[CompileUnit]  # the compiled code that it spends its time in
    plain_seconds: ClassVar[float]  # for a turn, while that code runs as plain Python

    @abstractmethod
    def __call__(self, game: Game, rng: object = None) -> Move: ...

    @abstractmethod
    def _choose(self, batch: GameBatch, rows: Integers) -> Integers:
        """A legal action for the player to move in each of these games."""
