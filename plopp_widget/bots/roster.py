"""The built-in bots by name, and how any bot is asked for a move."""

import hashlib
import re
from collections.abc import Callable
from typing import Any

from ..engine.checks import one_of, shown
from ..engine.moves import Move
from ..engine.splitmix import BOT_STREAM, GAMMA, MASK, Rng, SplitMix64, mix
from ..game import Game
from .basic import greedy, random

Bot = Callable[[Game, Any], Move]


def novice(game: Game, rng: Rng) -> Move:
    """Greedy for every other move, on average, and random for the rest."""
    return (greedy if rng.integers(2) else random)(game, rng)


def skilled(game: Game, rng: Rng) -> Move:
    """A hasty expert that plays like greedy for one move in eight."""
    return expert(game, rng, effort=0) if rng.integers(8) else greedy(game, rng)


def expert(game: Game, rng: Rng, effort: int | None = None) -> Move:
    """The strongest bot. `effort` is about the number of positions that it judges."""
    from .expert.judge import expected_scores  # it imports Numba, which takes a moment

    scores = expected_scores(game, effort)
    return game.legal_moves()[scores.index(max(scores))]


LADDER: tuple[Bot, ...] = random, novice, greedy, skilled, expert  # from the weakest up
BUILT_IN = {bot.__name__: bot for bot in LADDER}


def get_bot(bot: str | Bot) -> Bot:
    """The function behind a built-in bot's name. A function is returned as it is."""
    if isinstance(bot, str):
        return BUILT_IN[one_of("a bot's name", bot, BUILT_IN)]
    if not callable(bot):
        raise TypeError(f"a bot is a name or a function (game, rng) -> move, not {shown(bot)}")
    return bot


def bot_name(bot: Bot) -> str:
    """A user's bot never passes for a built-in one."""
    name = str(getattr(getattr(bot, "func", bot), "__name__", type(bot).__name__)).strip("<>")
    name = re.sub(r"[^\w -]", "_", name)[:90] or "bot"
    return f"own {name}" if BUILT_IN.get(name, bot) is not bot else name


def ask(bot: Bot, game: Game) -> Move:
    """The bot's move. It gets an imagined game, and never the real one.

    Its random numbers depend on the seed and the number of moves made, so a game goes the same
    way at a table, in a simulation, and after an undo. They are hashed on their way to a user's
    bot, because SplitMix64 can be run backwards to the seed.
    """
    seed, moves = game.seed or 0, len(game.steps)
    rng: Rng
    if bot in LADDER:
        rng = SplitMix64(mix(((seed ^ BOT_STREAM) + moves * GAMMA) & MASK))
        return bot(game.imagine(SplitMix64(mix(rng.state))), rng)
    import numpy as np

    digest = hashlib.blake2b(f"{seed} {moves}".encode(), digest_size=16).digest()
    rng = np.random.default_rng(int.from_bytes(digest))
    return bot(game.imagine(rng), rng)
