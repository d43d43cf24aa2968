"""Trained experts: checked against greedy by `train_expert`, and cached for `compare_rules`."""

import hashlib
import warnings
from contextlib import suppress
from dataclasses import astuple

import numpy as np

from ..bots.basic import greedy
from ..bots.expert.player import Expert, load_expert
from ..bots.expert.training import MAX_GAMES, default_games, train_weights
from ..bots.registry import Bot, bot_name
from ..engine.checks import flag, integer
from ..engine.rng import MASK
from ..engine.rules import STANDARD, Rules
from ..fast.bots import TooManyOrders
from ..fast.checksum import source_checksum
from ..formats.files import cache_path
from ..game import Game
from ..locales import decimal, grouped, say
from ..progress import Update, progress_bar
from .backends import new_batch, prepare
from .seeds import game_seeds

_CHECK_DEALS = 400  # at most


def train_expert(
    rules: Rules = STANDARD,
    *,
    advanced: bool = False,
    seed: int = 0,
    games: int | None = None,
    n_jobs: int | None = -1,
    progress: bool = True,
) -> Expert:
    """Train an expert for these rules from nothing, by letting it play against itself.

    It learns for one to four players and for solo at once. The same arguments give the same expert,
    whatever ``n_jobs`` and whatever the machine. An interrupt stops the training with a warning,
    and returns the expert as far as it has come.

    Afterwards the expert and the greedy bot each play the same deals alone: one for every ten games
    of training, but from 2 to 400.

    The expert also plays with other ``cards``, ``stacks``, ``tokens``, ``turns`` and
    ``solo_targets``, and in the basic game with other ``star_points``. It refuses a game that
    differs in anything else, or in ``advanced``.

    Args:
        rules: The rules to learn.
        advanced: Whether to learn the advanced game instead of the basic one.
        seed: Decides the deals and all other random numbers of the training.
        games: How many games to play. The default is 150,000, and fewer for a wider runway or for
            more turns. That takes about three minutes on two cores, and hours without Numba.
        n_jobs: How many threads play the games. -1 means one for each core.
        progress: Whether to show a progress bar.

    Returns:
        A bot at effort 0, so that studies with it are quick. ``get_bot(expert, effort=80_000)``
        lets it look ahead. For hints and reviews, pass it as ``expert`` to ``rank_moves``,
        ``review``, ``explain`` or ``PloppWidget``.

    Raises:
        ValueError: If width × (height + 1) is more than 62, or a card is larger than 4×4.

    Warns:
        UserWarning: If the expert's mean score in those deals is no higher than the greedy bot's.

    Example:
        Leave out ``games`` to train an expert at full strength.

        >>> rules = Rules(height=5)
        >>> expert = train_expert(rules, games=2, progress=False)
        >>> expert
        <trained expert for Rules(height=5), from 2 games>
        >>> game = Game(seed=7, rules=rules)
        >>> expert(game) in game.legal_moves()
        True
    """
    advanced, seed = flag("advanced", advanced), integer("seed", seed, 0, MASK)
    model = Game(seed=0, rules=rules, advanced=advanced)
    games = default_games(rules) if games is None else integer("games", games, 1, MAX_GAMES)
    with progress_bar(games, " games", progress) as update:
        weights = train_weights(model, seed, games, n_jobs, update)
    expert = Expert(weights, effort=0)
    if weights.games < games:
        counts = {"done": grouped(weights.games), "games": grouped(games)}
        warnings.warn(say("expert.training.interrupted", None, **counts), stacklevel=2)
    elif problem := _problem_with(expert, model, deals=min(max(games // 10, 2), _CHECK_DEALS)):
        warnings.warn(problem, stacklevel=2)
    return expert


def cached_expert(model: Game, seed: int, games: int, n_jobs: int | None, update: Update) -> Expert:
    """What `train_expert` gives, from the cache if it is there. An interrupt is raised."""
    key = repr((source_checksum(), astuple(model.rules), model.advanced, seed, games))
    path = cache_path("experts") / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.expert"
    with suppress(OSError, ValueError):  # it is missing or damaged
        return load_expert(path)
    weights = train_weights(model, seed, games, n_jobs, update)
    if weights.games < games:
        raise KeyboardInterrupt
    expert = Expert(weights, effort=0)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        expert.save(path)
    return expert


def _problem_with(expert: Expert, model: Game, deals: int) -> str | None:
    """What to tell the user, or None if the expert beats the greedy bot."""
    try:
        ours, theirs = mean_score(expert, model, deals), mean_score(greedy, model, deals)
    except (KeyboardInterrupt, TooManyOrders):  # the training must not be lost for this
        return say("expert.training.unchecked")
    if ours > theirs:
        return None
    return say("expert.training.failed", deals=deals, score=decimal(ours), greedy=decimal(theirs))


def mean_score(bot: Bot, model: Game, deals: int) -> float:
    """The bot's mean score alone. `model` is a game for one."""
    prepare(model, [bot], deals)
    batch = new_batch(model, [bot], [bot_name(bot)])
    batch.reset(game_seeds(0, np.arange(deals)))
    return float(batch.scores.mean())
