"""The built-in bots by name, and the random numbers that any bot gets."""

import hashlib
import re
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from ..engine.checks import one_of, shown
from ..engine.moves import Move
from ..engine.rng import BOT_STREAM, GAMMA, MASK, Rng, SplitMix64, mix
from ..game import Game
from ..locales import say
from .basic import greedy, novice, random
from .expert.player import Expert

Bot = Callable[[Game, Any], Move]

expert = Expert()


def skilled(game: Game, rng: Rng) -> Move:
    """A hasty expert that plays like greedy for one move in eight."""
    return expert(game, rng, effort=0) if rng.integers(8) else greedy(game, rng)


LADDER: tuple[Bot, ...] = random, novice, greedy, skilled, expert  # from the weakest up
BUILT_IN = {bot.__name__: bot for bot in LADDER}


def get_bot(bot: str | Bot, *, effort: int | None = None) -> Bot:
    """The function behind a built-in bot's name. A function is returned as it is.

    `effort` is for "expert" and for a trained expert: about how many positions it judges for a
    move. At 0 it still plans the whole turn, and `simulate` plays its games in compiled code.
    """
    found = BUILT_IN[one_of("a bot's name", bot, BUILT_IN)] if isinstance(bot, str) else bot
    if not callable(found):
        raise TypeError(say("bots.not_a_bot", value=shown(bot)))
    if effort is None:
        return found
    if not isinstance(found, Expert):
        raise TypeError(say("bots.no_effort", name=repr(bot_name(found))))
    return replace(found, effort=effort)


def is_built_in(bot: Bot) -> bool:
    """Whether it is our own code, which never looks at the order of a pile."""
    return type(bot) is Expert or any(bot is ours for ours in LADDER)


def bot_name(bot: Bot) -> str:
    """A user's bot never passes for a built-in one."""
    name = str(getattr(getattr(bot, "func", bot), "__name__", type(bot).__name__)).strip("<>")
    name = re.sub(r"[^\w -]", "_", name)[:90] or "bot"
    return f"own {name}" if name in BUILT_IN and not is_built_in(bot) else name


def ask(bot: Bot, game: Game) -> Move:
    """The bot's move. A user's bot gets an imagined game, and never the real one.

    Its random numbers depend on the seed and the number of moves made, so a game goes the same
    way at a table, in a simulation, and after an undo. They are hashed on their way to a user's
    bot, because SplitMix64 can be run backwards to the seed.
    """
    seed, moves = game.seed or 0, len(game.steps)
    if is_built_in(bot):
        return bot(game, SplitMix64(mix(((seed ^ BOT_STREAM) + moves * GAMMA) & MASK)))
    import numpy as np

    digest = hashlib.blake2b(f"{seed} {moves}".encode(), digest_size=16).digest()
    rng = np.random.default_rng(int.from_bytes(digest))
    return bot(game.imagine(rng), rng)
