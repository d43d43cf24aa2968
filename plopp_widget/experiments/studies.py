"""`compare_rules`: the same deals under several rule sets, each with an equally trained player."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from typing import Any

import pandas as pd

from ..batch.seeds import game_seeds
from ..batch.training_cache import cached_expert
from ..bots.basic import greedy
from ..bots.expert.training import check_learnable
from ..bots.registry import Bot, distinct_names
from ..engine.checks import flag, integer, items, job_count, shown
from ..engine.rng import MASK
from ..engine.rules import MAX_PLAYERS, Rules
from ..formats.objects import place
from ..formats.spreadsheet import as_text
from ..game import Game
from ..locales import say
from ..progress import Update, progress_bar
from .measures import COLUMNS, Values, estimates, values_by_deal
from .runs import MAX_GAMES, Simulation, run
from .stand_ins import FAILED, TRAINED

MAX_RULE_SETS = 100
MAX_DEALS = 1_000_000


def compare_rules(
    rules: Mapping[str, Rules],
    players: int = 2,
    deals: int = 1000,
    *,
    seed: int = 0,
    advanced: bool = False,
    training_games: int = 10_000,
    n_jobs: int | None = -1,
    progress: bool = True,
) -> pd.DataFrame:
    """Measure how changes of the rules change the game, and return a row for each rule set.

    Each rule set gets a player of its own, with the same training. That player plays every deal
    against itself, and from each seat against the greedy bot. Training takes 10 to 20 seconds for a
    rule set and is kept in a cache, so a second call trains nothing. The result is the same for any
    ``n_jobs``. An interrupt returns the rows that are finished, with a warning.

    Args:
        rules: Up to 100 rule sets by name. The others are compared with the first.
        players: How many play in one game, from 1 to 4.
        deals: How many deals, from 2 to a million. Four times as many halve the intervals.
        seed: Decides the deals and the training. The intervals cover the luck of the deals and not
            that of the training, so check a small change with another seed.
        advanced: Whether to play the advanced variant.
        training_games: How many games each player learns from.
        n_jobs: How many cores to use, as in joblib. -1 uses all.
        progress: Whether to show a progress bar if the comparison takes more than a moment.

    Returns:
        A table with the name in ``rules``, who played in ``bot``, and six measures.

        - ``score``: a player's final score
        - ``first_lead``: the first player's lead over the others. It is missing for one player.
        - ``skill_lead``: the trained player's lead over the greedy bot
        - ``luck``: from 0 to 1, how much the deal counts beside that lead. It is V / (V + S²),
          where V is the variance of the gap between two equal players and S is ``skill_lead``.
        - ``chains``, ``jams``: a player's chains and tipped runways in a game

        Each has a 95 % interval, as in ``score_low`` and ``score_high``. Each also has its
        difference from the first row, as in ``score_change``, with ``score_change_low`` and
        ``score_change_high``. The manual's page on studies has the exact definitions.

    Raises:
        TypeError: If ``rules`` is not a dict, or a number is not a whole number.
        ValueError: If an argument is out of range, or a rule set is no ``Rules``, has too few cards
            for the players, or is too large for `train_expert`. All are checked before any
            training.

    Warns:
        UserWarning: If a row's ``skill_lead`` is not above 0. Its ``bot`` then reads
            ``"trained expert (training failed)"``.

    Example:
        Leave out ``deals`` and ``training_games`` for a real study.

        >>> both = {"standard": Rules(), "tall": Rules(height=5)}
        >>> table = compare_rules(both, deals=10, training_games=2)
        >>> table[["rules", "score", "score_change", "score_change_low", "score_change_high"]].shape
        (2, 5)
    """
    players, advanced = integer("players", players, 1, MAX_PLAYERS), flag("advanced", advanced)
    deals, seed = integer("deals", deals, 2, MAX_DEALS), integer("seed", seed, 0, MASK)
    training_games = integer("training_games", training_games, 1, MAX_GAMES)
    models, n_jobs = _models(rules, players, advanced), job_count(n_jobs)

    rows, baseline = list[dict[str, Any]](), None
    games_each = training_games + (players + 1) * deals
    with (
        suppress(KeyboardInterrupt),
        progress_bar(len(models) * games_each, " games", progress) as update,
    ):
        for name, model in models:
            done = len(rows) * games_each
            expert = cached_expert(model, seed, training_games, n_jobs, _after(done, update))
            values = _measure(
                model, expert, deals, seed, n_jobs, _after(done + training_games, update)
            )
            baseline = baseline or values
            row = estimates(values, baseline, players)
            bot = TRAINED if row["skill_lead"] > 0 else FAILED
            rows.append({"rules": as_text(name), "bot": bot, **row})
    for (name, _), each in zip(models, rows, strict=False):
        if each["bot"] == FAILED:
            warnings.warn(say("studies.failed", name=repr(name)), stacklevel=2)
    if len(rows) < len(models):
        warnings.warn(say("studies.interrupted", done=len(rows), total=len(models)), stacklevel=2)
    return pd.DataFrame(rows, columns=["rules", "bot", *COLUMNS])


def _models(rules: Mapping[str, Rules], players: int, advanced: bool) -> list[tuple[str, Game]]:
    """Check the rule sets, and return each name with a new game."""
    if not isinstance(rules, Mapping):
        raise TypeError(say("studies.not_a_dict", value=shown(rules)))
    models = []
    for name, each in items("rules", rules.items(), 1, MAX_RULE_SETS):
        with place(f"rules[{shown(name)}]"):
            model = Game(players, seed=0, advanced=advanced, rules=each)
            check_learnable(model)
        models.append((str(name), model))
    return models


def _measure(
    model: Game, expert: Bot, deals: int, seed: int, n_jobs: int | None, update: Update
) -> dict[str, Values]:
    """Play the deals of `simulate(bots, deals, seed=seed)` in self-play and against greedy."""
    seats, seeds_of = range(model.players), partial(game_seeds, seed)
    rivals: list[list[Bot]] = [[expert if n == seat else greedy for n in seats] for seat in seats]
    seatings = [expert] * len(seats), *(rivals if len(seats) > 1 else [[greedy]])
    totals = []
    for index, bots in enumerate(seatings):
        games = Simulation(model, bots, distinct_names(bots), range(deals), "games", False, [])
        # These bots spend their time in compiled code, and threads need less memory than processes.
        done, columns, _ = run(games, seeds_of, n_jobs, _after(index * deals, update), threads=True)
        if done < deals:
            raise KeyboardInterrupt
        totals.append({name: column.reshape(deals, -1) for name, column in columns.items()})
    return values_by_deal(totals[0], [each["score"] for each in totals[1:]])


def _after(earlier: int, update: Update) -> Update:
    """The progress of a step that comes after this many games."""
    return lambda done: update(earlier + done)
