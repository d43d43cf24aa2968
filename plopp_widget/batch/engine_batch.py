"""The plain back end: a `Game` for each row. It serves any rules and any bot."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..bots import basic
from ..bots.asking import BotError, bot_error, move_by
from ..bots.registry import Bot
from ..game import Game, from_record, record_of
from . import results
from .encoding import Mask, Observation, action_mask, action_of, all_moves, encode
from .game_batch import RANDOM_ACTION, SKIP, Flags, GameBatch, Integers, Seeds
from .outcomes import EngineOutcomes, Outcomes


class EngineBatch(GameBatch):
    def __init__(
        self, model: Game, bots: Sequence[Bot | None], names: Sequence[str], imagined: bool
    ) -> None:
        super().__init__(model, bots, names, imagined)
        self._games = [model.copy()]

    def step(self, actions: Integers) -> Flags:
        moves, illegal = all_moves(self.model.rules), np.zeros(len(self), np.bool_)
        for row, (game, action) in enumerate(zip(self._games, actions.tolist(), strict=True)):
            if action == RANDOM_ACTION:
                move_by(basic.random, game)
            elif action != SKIP and moves[action] in game.legal_moves():
                game.play(moves[action])
            else:
                illegal[row] = action != SKIP
            self._let_bots_play(row)
        return illegal

    @property
    def current(self) -> Integers:
        return np.array([game.current for game in self._games], np.int64)

    @property
    def over(self) -> Flags:
        return np.array([game.over for game in self._games])

    def winners(self) -> Flags:
        seats = range(self.model.players)
        return np.array([[seat in game.winners for seat in seats] for game in self._games])

    def observe(self, rows: Integers, players: Integers) -> tuple[Observation, Mask]:
        views = [(self._games[row], player) for row, player in zip(rows, players, strict=True)]
        masks = [action_mask(game) * np.int8(player == game.current) for game, player in views]
        return np.array([encode(game, player) for game, player in views]), np.array(masks)

    def afterstates(self, rows: Integers) -> Sequence[Outcomes]:
        return [EngineOutcomes(self._games[row]) for row in rows]

    def totals(self) -> dict[str, NDArray[np.integer | np.bool_]]:
        table = np.array([results.totals_of(game) for game in self._games])
        return {name: table[:, :, index] for index, name in enumerate(results.TOTALS)}

    def move_table(self) -> Integers:
        table = [
            (row, player, turn, number, action_of(move, game.rules), *rest)
            for row, game in enumerate(self._games)
            for player, turn, number, move, *rest in results.move_rows(game)
        ]
        return np.array(table, np.int64).reshape(-1, len(results.MOVE_COLUMNS))

    def pop_table(self) -> Integers:
        games = enumerate(self._games)
        table = [(row, *pop) for row, game in games for pop in results.pop_rows(game)]
        return np.array(table, np.int64).reshape(-1, len(results.POP_COLUMNS))

    def game(self, row: int) -> Game:
        game = self._games[row]
        return _with_seed(game, None) if self.imagined else game.copy()

    def _allocate(self, rows: Integers) -> None:
        self._games = [self.model] * len(rows)

    def _begin(self, rows: Integers, seeds: Seeds) -> None:
        for row, seed in zip(rows.tolist(), seeds.tolist(), strict=True):
            game = self._new_game(seed)
            # An imagined game has no seed, but the bots' random numbers come from one.
            self._games[row] = _with_seed(game, seed) if self.imagined else game
            self._let_bots_play(row)

    def _let_bots_play(self, row: int) -> None:
        game, seating = self._games[row], self.seating[row].tolist()
        while not game.over and (bot := self.bots[seating[game.current]]) is not None:
            if self.stopped:
                raise KeyboardInterrupt
            name = self.names[seating[game.current]]
            try:
                move_by(bot, game, name)
            except BotError as error:
                if not self.imagined:
                    raise
                cause = error.__cause__ or error  # the error must not name the borrowed seed
                raise bot_error(name, self.game(row), cause) from cause
        self.scores[row] = game.scores


def _with_seed(game: Game, seed: int | None) -> Game:
    return from_record(replace(record_of(game), seed=seed))
