"""Games played out from one position, for bots that search."""

import warnings
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from ..bots.asking import BotError, move_by
from ..bots.registry import Bot
from ..engine.checks import integer
from ..engine.record import reshuffled
from ..engine.rng import MASK, SplitMix64
from ..fast import many
from ..fast.compiler import compiled
from ..fast.games import MOVES
from ..fast.packing import LIMITS, can_pack, new_games, pack
from ..game import Game, as_game, from_record, record_of
from .batches import TALLIES
from .in_step import InStep, Rows, fail, offers_steps
from .seating import Bots, named
from .seeds import game_seeds

MAX_ROLLOUTS = 100_000_000


def rollouts(game: Game, n: int = 1000, bot: Bots = "random", seed: int = 0) -> NDArray[np.int64]:
    """The final scores of `n` games that go on from here: a row for each, a column for each player.

    Each has its own imagined deal, so the result depends only on what lies open and on `seed`.
    `bot` plays every seat, or is a list with a bot for each. `game` is left as it is.
    """
    game = as_game(game).copy()
    n, seed = integer("n", n, 1, MAX_ROLLOUTS), integer("seed", seed, 0, MASK)
    seats = [bot] * game.players if isinstance(bot, str) or callable(bot) else bot
    bots, names = named(seats, game.players, game.players)
    seated = InStep.seat(game, bots, names)
    if all(map(offers_steps, bots)) and not can_pack(game):
        why = f"Playing with the plain engine, because compiled play needs {LIMITS}."
        warnings.warn(why, stacklevel=2)
    scores = np.empty((n, game.players), np.int64)
    at_once = seated.at_once if seated else 100
    for first in range(0, n, at_once):
        seeds = game_seeds(seed, np.arange(first, min(first + at_once, n)))
        scores[first : first + at_once] = (
            _in_step(game, seeds, seated)
            if seated
            else [_by_engine(game, each, bots, names) for each in seeds.tolist()]
        )
    return scores


def _in_step(game: Game, seeds: Rows, seated: InStep) -> NDArray[np.int32]:
    setup, real = pack(game)
    real[MOVES] = 0  # how the position came about must not change the bots' dice
    games = new_games(setup, len(seeds))
    compiled(many.imagine_games)(games, setup, seeds, real)
    histories = seated.histories(len(games), wanted=False)
    seated.finish(games, histories, lambda row: _imagined(game, int(seeds[row])))
    tallies = np.empty((len(TALLIES), len(games) * game.players), np.int32)
    compiled(many.tally_games)(games, setup, tallies, 0)
    return tallies[0].reshape(-1, game.players)  # type: ignore[no-any-return]


def _by_engine(game: Game, seed: int, bots: Sequence[Bot], names: Sequence[str]) -> tuple[int, ...]:
    """The game borrows `seed` for its bots' dice, though that seed does not give its deal."""
    future = from_record(replace(record_of(_imagined(game, seed)), seed=seed))
    try:
        while not future.over:
            move_by(bots[future.current], future, names[future.current])
    except BotError as error:
        seedless = from_record(replace(record_of(future), seed=None))
        fail(names[future.current], seedless, error.__cause__ or error)
    return future.scores


def _imagined(game: Game, seed: int) -> Game:
    start = Game(start=game.position(), seed=0, advanced=game.advanced, rules=game.rules)
    return from_record(reshuffled(record_of(start), SplitMix64(seed)))
