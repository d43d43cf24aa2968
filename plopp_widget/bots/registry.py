"""The built-in bots by name, the names of users' bots, and how a bot is called."""

from __future__ import annotations

import hashlib
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from types import MethodType
from typing import Any

from ..engine.checks import items, one_of, shown
from ..engine.moves import Move
from ..engine.rng import BOT_STREAM, GAMMA, MASK, Rng, SplitMix64, mix
from ..fast.compiler import has_numba
from ..game import Game
from ..locales import say
from .basic import greedy, novice, random
from .expert.compatibility import weights_for
from .expert.player import Expert

Bot = Callable[[Game, Any], Move]
Bots = str | Bot | Sequence[str | Bot] | Mapping[str, str | Bot]

expert = Expert()


def skilled(game: Game, rng: Rng) -> Move:
    """Play as the expert at effort 0, but make greedy's move one time in eight."""
    return expert(game, rng, effort=0) if rng.integers(8) else greedy(game, rng)


LADDER: tuple[Bot, ...] = random, novice, greedy, skilled, expert  # from the weakest up
BUILT_IN = {bot.__name__: bot for bot in LADDER}


def get_bot(bot: str | Bot, *, effort: int | None = None, skill: float | None = None) -> Bot:
    """Return a built-in bot as a function ``(game, rng) -> move``, or an expert of any strength.

    Args:
        bot: A name. From the weakest to the strongest, the bots are ``"random"``, ``"novice"``,
            ``"greedy"``, ``"skilled"`` and ``"expert"``. A function is returned as it is.
        effort: For ``"expert"`` or a trained expert, about how many positions it evaluates for a
            move. At 0 it still plans the whole turn, and `simulate` plays its games much faster.
        skill: For ``"expert"`` or a trained expert, a number from 0 for a beginner to 1 for the
            expert at effort 0. It is rounded to hundredths. A weaker player overlooks moves and
            prefers points now to points later, but still tries for the solo cards.

    Returns:
        The bot. Its ``rng`` is a NumPy generator, or anything else with an ``integers`` method.

    Raises:
        ValueError: If no built-in bot has this name, ``effort`` or ``skill`` is out of range, or
            a skill below 1 meets an effort above 0.
        TypeError: If ``bot`` is neither a name nor a function, or ``effort`` or ``skill`` is given
            for a bot that is no expert.

    Example:
        >>> import numpy as np
        >>> game = Game(seed=7)
        >>> get_bot("greedy")(game, np.random.default_rng(0)) in game.legal_moves()
        True
        >>> get_bot("expert", effort=0)
        <expert at effort 0>
        >>> get_bot("expert", skill=0.5)
        <expert at 50 percent skill>
    """
    found = BUILT_IN[one_of("a bot's name", bot, BUILT_IN)] if isinstance(bot, str) else bot
    if not callable(found):
        raise TypeError(say("bots.not_a_bot", value=shown(bot)))
    if effort is None and skill is None:
        return found
    if not isinstance(found, Expert):
        raise TypeError(say("bots.no_effort", name=repr(bot_name(found))))
    return replace(
        found, effort=0 if effort is None else effort, skill=found.skill if skill is None else skill
    )


def is_built_in(bot: Bot) -> bool:
    """Whether it is our own code, which never looks at the order of a pile."""
    return type(bot) is Expert or any(bot is ours for ours in LADDER)


def compile_in_background(bot: Bot, game: Game) -> None:
    """Start to compile the expert's search, if the bot will use it in this game."""
    searcher = expert if bot is skilled else bot
    if type(searcher) is Expert and has_numba() and weights_for(game, searcher):
        from .expert.search import SEARCH  # it needs NumPy

        SEARCH.compile_in_background()


def bot_name(bot: Bot) -> str:
    """The bot's name in tables and errors. A user's bot named "greedy" becomes "own greedy"."""
    if is_built_in(bot):
        return bot.__name__
    name = str(getattr(getattr(bot, "func", bot), "__name__", type(bot).__name__)).strip("<>")
    name = re.sub(r"[^\w -]", "_", name)[:90] or "bot"
    return f"own {name}" if name in BUILT_IN else name


def bots_and_names(bots: Bots, least: int, most: int) -> tuple[list[Bot], list[str]]:
    """Check a `bots` argument. The names are a dict's keys, or else the bots' own."""
    given = [bots] if isinstance(bots, str) or callable(bots) else bots
    listed = list(given.values()) if isinstance(given, Mapping) else given
    found = [get_bot(bot) for bot in items("bots", listed, least, most)]
    return found, list(map(str, given)) if isinstance(given, Mapping) else distinct_names(found)


def distinct_names(bots: Sequence[Bot]) -> list[str]:
    """Each bot's name. Different bots with one name become "lambda", "lambda 2" and so on."""
    seen: dict[str, dict[object, int]] = {}
    names = []
    for bot in bots:
        namesakes = seen.setdefault(name := bot_name(bot), {})
        same = bot if isinstance(bot, MethodType) else id(bot)  # an object's == may do anything
        number = namesakes.setdefault(same, len(namesakes) + 1)
        names.append(f"{name} {number}" if number > 1 else name)
    return names


def ask(bot: Bot, game: Game) -> Move:
    """Return the bot's move. A user's bot gets a copy of the game with reshuffled piles.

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
