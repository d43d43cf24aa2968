"""The environments' games, played by `Game`: for any rules and any opponent, with no Numba.

`compiled_play` has the same two classes, with the same results.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ..bots.asking import move_by
from ..bots.registry import get_bot
from ..engine.rng import SplitMix64
from ..game import Game
from .actions import Mask, action_mask, all_moves
from .observations import Observation, encode
from .task import ANY_SEAT, Outcome, Task, dealt


class EngineMatch:
    """One game in which every seat is played from outside."""

    def __init__(self, model: Game) -> None:
        self._game = model.copy()

    def deal(self, seed: int) -> None:
        self._game = dealt(self._game, seed)

    def play(self, action: int) -> None:
        self._game.play(all_moves(self._game.rules)[action])

    def game(self) -> Game:
        return self._game

    def standing(self) -> tuple[int, bool, list[int]]:
        """Who is to move, whether the game is over, and the scores."""
        return self._game.current, self._game.over, list(self._game.scores)

    def winners(self) -> tuple[int, ...]:
        return self._game.winners

    def observe(self, player: int) -> tuple[Observation, Mask]:
        game = self._game
        return encode(game, player), action_mask(game) * np.int8(player == game.current)


class EngineEpisodes:
    """Games side by side, each of one agent against the task's opponents."""

    def __init__(self, task: Task, count: int) -> None:
        self._task, self._moves = task, all_moves(task.model.rules)
        self._games = [task.model] * count
        self._seats = [0] * count
        self._seeds = [SplitMix64(0)] * count

    def reset(self, seeds: Mapping[int, int | None]) -> Outcome:
        """Deal these games anew. A seed also fixes the deals that follow, as None asks for."""
        for index, seed in seeds.items():
            if seed is not None:
                self._seeds[index] = SplitMix64(~seed)
            self._deal(index, self._seeds[index].next() if seed is None else seed)
        return self._outcome([(0, False)] * len(self._games))

    def step(self, actions: NDArray[np.int64]) -> Outcome:
        """A game that is over is dealt anew instead."""
        return self._outcome([self._step(*each) for each in enumerate(actions.tolist())])

    def _deal(self, index: int, seed: int) -> None:
        game = self._games[index] = dealt(self._task.model, seed)
        drawn = SplitMix64(SplitMix64(seed).next()).integers(game.players)
        self._seats[index] = drawn if self._task.seat == ANY_SEAT else self._task.seat
        self._let_opponents_play(game, self._seats[index])

    def _step(self, index: int, action: int) -> tuple[float, bool]:
        game, seat = self._games[index], self._seats[index]
        if game.over:
            self._deal(index, self._seeds[index].next())
            return 0, False
        before, illegal = game.scores[seat], not action_mask(game)[action]
        if illegal:
            move_by(get_bot("random"), game)
        else:
            game.play(self._moves[action])
        self._let_opponents_play(game, seat)
        won = game.over * (1 if seat in game.winners else -1)
        reward = won if self._task.pays_wins else game.scores[seat] - before
        return reward - illegal * self._task.illegal_penalty, illegal

    def _let_opponents_play(self, game: Game, seat: int) -> None:
        while not game.over and game.current != seat:
            move_by(self._task.opponents[game.current - (game.current > seat)], game)

    def _outcome(self, steps: list[tuple[float, bool]]) -> Outcome:
        rewards, illegal = zip(*steps, strict=True)
        return Outcome(
            np.array([encode(*each) for each in zip(self._games, self._seats, strict=True)]),
            np.array([action_mask(game) for game in self._games]),
            np.array(rewards, np.float64),
            np.array([game.over for game in self._games]),
            np.array(illegal),
        )
