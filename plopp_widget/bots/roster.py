"""The built-in bots by name, and how any bot is asked for a move."""

import hashlib
from collections.abc import Callable
from typing import Any

import numpy as np

from ..engine.checks import one_of, shown
from ..engine.game import Game
from ..engine.moves import Move
from ..engine.splitmix import GAMMA, MASK, Rng, SplitMix64, mix
from .basic import greedy, random

Bot = Callable[[Game, Any], Move]

BUILT_IN: dict[str, Bot] = {"random": random, "greedy": greedy}  # from the weakest up
BOT_STREAM = 0xB07B07B07B07B07B  # keeps the bots' random numbers apart from the deal's


def get_bot(bot: str | Bot) -> Bot:
    """The function behind a built-in bot's name. A function is returned as it is."""
    if isinstance(bot, str):
        return BUILT_IN[one_of("a bot's name", bot, BUILT_IN)]
    if not callable(bot):
        raise TypeError(f"a bot is a name or a function (game, rng) -> move, not {shown(bot)}")
    return bot


def bot_name(bot: Bot) -> str:
    built_in = (name for name, function in BUILT_IN.items() if function is bot)
    return next(built_in, None) or str(getattr(bot, "__name__", type(bot).__name__))


def ask(bot: Bot, game: Game) -> Move:
    """The bot's move. It gets an imagined game, and never the real one.

    Its random numbers depend on the seed and the number of moves made, so a game goes the same
    way at a table, in a simulation, and after an undo. They are hashed on their way to a user's
    bot, because SplitMix64 can be run backwards to the seed.
    """
    seed, moves = game.seed or 0, len(game._steps)
    rng: Rng
    if bot in BUILT_IN.values():
        rng = SplitMix64(mix(((seed ^ BOT_STREAM) + moves * GAMMA) & MASK))
        return bot(game.imagine(SplitMix64(mix(rng.state))), rng)
    digest = hashlib.blake2b(f"{seed} {moves}".encode(), digest_size=16).digest()
    rng = np.random.default_rng(int.from_bytes(digest))
    return bot(game.imagine(rng), rng)
