"""Games played out from one position, for bots that search."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from ..batch.backends import new_batch, prepare, warn_if_slow
from ..batch.seeds import game_seeds
from ..bots.registry import Bots, bot_name, bots_and_names, get_bot
from ..engine.checks import integer
from ..engine.rng import MASK
from ..game import Game, as_game
from .stand_ins import table_names

MAX_ROLLOUTS = 100_000_000


def rollouts(game: Game, n: int = 1000, bot: Bots = "random", seed: int = 0) -> NDArray[np.int64]:
    """Play a game to its end many times, and return the final scores.

    Each rollout reshuffles the unseen cards and tokens. So the result depends only on what lies
    open and on ``seed``, and a bot may use it without cheating.

    Args:
        game: The game to go on from, or a table that shows one. It is left as it is.
        n: How many rollouts, up to 100 million.
        bot: The bot that plays every seat, or a list or dict with a bot for each seat.
        seed: The seed from which each rollout gets its own.

    Returns:
        An array with a row for each rollout and a column for each player.

    Raises:
        ValueError: If an argument is out of range, or the list of bots does not match the seats.
        BotError: If a bot raises an error or moves illegally.

    Example:
        >>> scores = rollouts(Game(2, seed=0), 20)
        >>> scores.shape
        (20, 2)
    """
    game = as_game(game).copy()
    n, seed = integer("n", n, 1, MAX_ROLLOUTS), integer("seed", seed, 0, MASK)
    if isinstance(bot, str) or callable(bot):
        bots = [get_bot(bot)] * game.players
        names = [bot_name(bots[0])] * game.players
    else:
        bots, names = bots_and_names(bot, game.players, game.players)
    warn_if_slow(game, bots, n, stacklevel=2)
    names = table_names(bots, names, game)
    batch_size = prepare(game, bots, n).batch_size
    batch, scores = new_batch(game, bots, names, imagined=True), []
    for first in range(0, n, batch_size):
        batch.reset(game_seeds(seed, np.arange(first, min(first + batch_size, n))))
        scores.append(batch.scores)
    return np.concatenate(scores)
