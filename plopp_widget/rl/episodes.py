"""An agent's episodes against bots: their seeds, the agent's seat, and its rewards."""

import math
import warnings
from collections.abc import Collection, Mapping, Sequence
from numbers import Real
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..batch.backends import new_batch, prepare, warn_if_slow
from ..batch.encoding import Layout, Mask, Observation, encode
from ..batch.game_batch import RANDOM_ACTION, SKIP, Flags, Integers, Seeds
from ..batch.seeds import nth_random
from ..bots.registry import Bot, bot_name, get_bot
from ..engine.checks import integer, items, one_of, shown
from ..engine.position import Position, players_of
from ..engine.rules import MAX_PLAYERS, STANDARD, Rules
from ..game import Game
from ..locales import say

Opponents = str | Bot | Sequence[str | Bot] | None


class Transition(NamedTuple):
    """What a step returns, with a row for each game."""

    observations: Observation
    masks: Mask
    rewards: NDArray[np.float64]
    terminated: Flags
    truncated: Flags
    illegal: Flags


class Episodes:
    """`count` games side by side. `PloppGymEnv` explains the other arguments."""

    def __init__(
        self,
        count: int,
        opponents: Opponents = None,
        *,
        seat: int | str = 0,
        advanced: bool = False,
        solo: str | None = None,
        rules: Rules = STANDARD,
        start: Position | None = None,
        reward: str = "score",
        illegal_penalty: float = 1,
        max_episode_steps: int | None = None,
    ) -> None:
        rivals = _opponents(opponents, solo, start)
        bots, players = [None, *rivals], 1 + len(rivals)
        self.model = Game(players, seed=0, advanced=advanced, solo=solo, rules=rules, start=start)
        self.layout, self._pays_wins = layout_of(self.model), pays_wins(reward, self.model)
        self._fixed_seat = _checked_seat(seat, self.model)
        self._penalty, self._max_steps = _checked_penalty(illegal_penalty), math.inf
        if max_episode_steps not in (None, -1):  # to Gymnasium, -1 means no limit
            self._max_steps = integer("max_episode_steps", max_episode_steps, 1)

        if count > 1:
            warn_if_slow(self.model, bots, count, stacklevel=4)
        prepare(self.model, bots, count)
        self._batch = new_batch(self.model, bots, ["agent", *map(bot_name, rivals)])
        # For each seat of the agent, which is bot 0: the bot in each seat.
        others = list(range(1, players))
        self._seatings = np.array([[*others[:n], 0, *others[n:]] for n in range(players)], np.int64)
        self._rows, self._seats = np.arange(count, dtype=np.int64), np.zeros(count, np.int64)
        self._seeds = np.zeros(count, np.uint64)  # as last given to `reset`
        self._deals = np.zeros(count, np.uint64)  # since that seed was given
        self._steps, self._scores = np.zeros(count, np.int64), np.zeros(count, np.int64)
        self.ended = np.zeros(count, np.bool_)

    def reset(self, seeds: Mapping[int, int | None]) -> Transition:
        """Deal the games in these rows anew. A seed also decides the deals that follow."""
        for row, seed in seeds.items():
            if seed is not None:
                self._seeds[row], self._deals[row] = seed, 0
        self._deal(np.array(list(seeds), np.int64))
        return self._transition(illegal=np.zeros(len(self._rows), np.bool_))

    def step(self, actions: Integers) -> Transition:
        """Play an action in each game. A game whose episode has ended is dealt anew instead."""
        ended = self.ended
        illegal = self._batch.step(np.where(ended, SKIP, actions))
        if np.count_nonzero(illegal):
            self._batch.step(np.where(illegal, RANDOM_ACTION, SKIP))
        self._steps += 1
        if np.count_nonzero(ended):
            self._deal(self._rows[ended])
        return self._transition(illegal)

    def observe(self) -> tuple[Observation, Mask]:
        return self._batch.observe(self._rows, self._seats)

    def _deal(self, rows: Integers) -> None:
        first, deals = self._seeds[rows], self._deals[rows]
        seeds = np.where(deals == 0, first, nth_random(~first, deals))
        self._seats[rows] = seats = self._draw_seats(seeds)
        self._deals[rows], self._steps[rows] = deals + np.uint64(1), 0
        self._batch.reset(seeds, rows, self._seatings[seats])
        self._scores[rows] = self._batch.scores[rows, seats]

    def _draw_seats(self, seeds: Seeds) -> Any:
        """The same as `SplitMix64(SplitMix64(seed).next()).integers(players)` for each seed."""
        if self._fixed_seat is not None:
            return self._fixed_seat
        high_half = nth_random(nth_random(seeds, [1]), [1]) >> np.uint64(32)
        return high_half.astype(np.int64) * self.model.players >> 32

    def _transition(self, illegal: Flags) -> Transition:
        batch, own_seat = self._batch, (self._rows, self._seats)
        over, truncated = batch.over, self._steps >= self._max_steps
        before, self._scores = self._scores, batch.scores[own_seat]
        if self._pays_wins:
            gains = np.where(batch.winners()[own_seat], 1, -1) * over
        else:
            gains = self._scores - before
        rewards = gains - illegal * self._penalty
        self.ended = over | truncated
        return Transition(*self.observe(), rewards, over, truncated, illegal)


def layout_of(model: Game) -> Layout:
    encode(model)  # it refuses a start with a card that is too large for an observation
    return Layout(model)


def pays_wins(reward: str, model: Game) -> bool:
    """Whether `reward` is "win", and not "score"."""
    wins = one_of("reward", reward, ["score", "win"]) == "win"
    if wins and model.players == 1 and not model.solo:
        raise ValueError(say("rl.nobody_to_beat"))
    return wins


def check_options(options: Mapping[str, Any] | None, known: Collection[str] = ()) -> None:
    """Other options of `reset` only get a warning, since the libraries' own tests pass some."""
    unknown = tuple(repr(name) for name in options or () if name not in known)
    if "start" in (options or ()):
        raise ValueError(say("rl.start_option"))
    if unknown:
        warnings.warn(say("rl.unknown_options", names=unknown), stacklevel=3)


def _opponents(given: Opponents, solo: str | None, start: Position | None) -> list[Bot]:
    if given is None:
        given = ["greedy"] * (default_players(solo, start) - 1)
    listed = [given] if isinstance(given, str) or callable(given) else given
    return [get_bot(bot) for bot in items("opponents", listed, 0, MAX_PLAYERS - 1)]


def default_players(solo: str | None, start: Position | None) -> int:
    """Two, unless the game is solo or its start says how many play."""
    if isinstance(start, Position):
        return players_of(start) or (1 if solo or start.solo else 2)
    return 1 if solo else 2


def _checked_penalty(penalty: Any) -> float:
    if not isinstance(penalty, Real) or not 0 <= float(penalty) < math.inf:
        raise ValueError(say("rl.penalty", value=shown(penalty)))
    return float(penalty)


def _checked_seat(seat: int | str, model: Game) -> int | None:
    """The agent's seat, or None if it is drawn for each game."""
    if isinstance(seat, str):
        one_of("a seat that is not a number", seat, ["random"])
    fixed = None if isinstance(seat, str) else integer("seat", seat, 0, model.players - 1)
    if model.over or (model.turn == model.turns and (fixed or 0) < model.current):
        raise ValueError(say("rl.no_move_left", seat=fixed or 0))
    return fixed
