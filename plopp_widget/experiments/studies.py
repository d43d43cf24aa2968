"""`compare_rules`: the same deals under several rule sets, each with equally trained players."""

from __future__ import annotations

import warnings
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

import pandas as pd

from ..batch.seeds import game_seeds
from ..batch.training import cached_expert, mean_score
from ..bots.basic import greedy
from ..bots.expert.compatibility import check_learnable
from ..bots.registry import Bot, distinct_names
from ..engine.checks import flag, integer, items, job_count, shown
from ..engine.rng import MASK
from ..engine.rules import MAX_PLAYERS, Rules
from ..formats.objects import place
from ..formats.spreadsheet import as_text
from ..game import Game
from ..locales import say
from ..progress import Update, progress_bar
from .measures import COLUMNS, FAILED, TRAINED, Sample, estimates, sample_of
from .runs import MAX_GAMES, Simulation, run

MAX_RULE_SETS = 100
MAX_DEALS = 1_000_000
MAX_TRAININGS = 100
_CHECK_DEALS = 20  # each trained player also plays this many alone, as a check of its training


def compare_rules(
    rules: Mapping[str, Rules],
    players: int = 2,
    deals: int = 1000,
    *,
    seed: int = 0,
    advanced: bool = False,
    trainings: int = 4,
    training_games: int = 4000,
    n_jobs: int | None = -1,
    progress: bool = True,
) -> pd.DataFrame:
    """Measure how changes of the rules change the game, and return a row for each rule set.

    Every rule set gets players of its own, with the same training. Each of them plays its share of
    the deals against itself, and from each seat against the greedy bot. With the extra ``fast``, a
    rule set takes about 15 seconds. The players are kept in a cache, so a second call trains
    nothing. The result is the same for any ``n_jobs``. An interrupt returns the rows that are
    finished, with a warning.

    Args:
        rules: Up to 100 rule sets by name. The others are compared with the first.
        players: How many play in one game, from 1 to 4.
        deals: How many deals, from two for each training up to a million.
        seed: Decides the deals and the trainings.
        advanced: Whether to play the advanced variant.
        trainings: How many players are trained for each rule set, from 2 to 100. Trainings differ
            by chance, and the intervals cover that. For narrower ones, raise this with ``deals``.
        training_games: How many games each player learns from.
        n_jobs: How many cores to use, as in joblib. -1 uses all.
        progress: Whether to show a progress bar if the comparison takes more than a moment.

    Returns:
        A table with the name in ``rules``, who played in ``bot``, and six measures. A name that a
        spreadsheet would take for a formula gets an apostrophe in front.

        - ``score``: a player's final score
        - ``first_lead``: the first player's lead over the others. It is missing for one player.
        - ``skill_lead``: a trained player's lead over the greedy bot
        - ``luck``: from 0 to 1, how much the deal counts beside that lead. It is V / (V + S²),
          where V is the variance of the gap between two equal players and S is ``skill_lead``,
          taken for each trained player and then averaged.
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
        UserWarning: If a deck is too short for all turns. And unless the trained players beat
            the greedy bot both in the study and alone: ``bot`` then reads
            ``"trained expert (training failed)"``.

    Example:
        Leave out ``deals`` and ``training_games`` for a real study.

        >>> both = {"standard": Rules(), "tall": Rules(height=5)}
        >>> table = compare_rules(both, deals=10, training_games=2)
        >>> table[["rules", "score", "score_change", "score_change_low", "score_change_high"]].shape
        (2, 5)
    """
    if not isinstance(rules, Mapping):
        raise TypeError(say("studies.not_a_dict", value=shown(rules)))
    players, advanced = integer("players", players, 1, MAX_PLAYERS), flag("advanced", advanced)
    trainings = integer("trainings", trainings, 2, MAX_TRAININGS)
    study = _Study(
        deals=integer("deals", deals, 2 * trainings, MAX_DEALS),
        seed=integer("seed", seed, 0, MASK),
        trainings=trainings,
        training_games=integer("training_games", training_games, 1, MAX_GAMES),
        n_jobs=job_count(n_jobs),
    )
    models = _models(rules, players, advanced)

    rows, baseline = list[dict[str, Any]](), None
    games_each = trainings * study.training_games + (players + 1) * study.deals
    with (
        suppress(KeyboardInterrupt),
        progress_bar(len(models) * games_each, " games", progress) as update,
    ):
        for _, model in models:
            samples, beats_greedy = study.run(model, _offset(len(rows) * games_each, update))
            baseline = baseline or samples
            row = estimates(samples, baseline, players)
            is_strong = beats_greedy and row["skill_lead"] > 0
            rows.append(row | {"bot": TRAINED if is_strong else FAILED})
    for (name, _), each in zip(models, rows, strict=False):
        each["rules"] = as_text(name)
        if each["bot"] == FAILED:
            warnings.warn(say("studies.failed", name=repr(name)), stacklevel=2)
    if len(rows) < len(models):
        warnings.warn(say("studies.interrupted", done=len(rows), total=len(models)), stacklevel=2)
    return pd.DataFrame(rows, columns=["rules", "bot", *COLUMNS])


def _models(rules: Mapping[str, Rules], players: int, advanced: bool) -> list[tuple[str, Game]]:
    """Check the rule sets, and return each name with a new game."""
    models = []
    for name, each in items("rules", rules.items(), 1, MAX_RULE_SETS):
        with place(f"rules[{shown(name)}]"):
            model = Game(players, seed=0, advanced=advanced, rules=each)
            check_learnable(model)
        if model.turns < (wanted := each.turns[players - 1]):
            turns = {"turns": model.turns, "wanted": wanted}
            warnings.warn(say("studies.short_deck", None, name=repr(name), **turns), stacklevel=3)
        models.append((str(name), model))
    return models


class _Study(NamedTuple):
    """What is done for each rule set. The deals are those of `simulate(bots, deals, seed=seed)`."""

    deals: int
    seed: int
    trainings: int
    training_games: int
    n_jobs: int | None

    def run(self, model: Game, update: Update) -> tuple[list[Sample], bool]:
        """A sample from each training, and whether the trained players beat greedy alone."""
        samples, scores, done, games = [], [], 0, self.training_games
        alone = Game(seed=0, rules=model.rules, advanced=model.advanced)
        for n, seed in enumerate(game_seeds(self.seed, range(self.trainings)).tolist()):
            expert = cached_expert(model, seed, games, self.n_jobs, _offset(done, update))
            share = range(self.deals * n // self.trainings, self.deals * (n + 1) // self.trainings)
            samples.append(self._sample(model, expert, share, _offset(done + games, update)))
            scores.append(mean_score(expert, alone, _CHECK_DEALS))
            done += games + (model.players + 1) * len(share)
        return samples, fmean(scores) > mean_score(greedy, alone, _CHECK_DEALS)

    def _sample(self, model: Game, expert: Bot, deals: range, update: Update) -> Sample:
        """Play these deals in self-play, and then against greedy."""
        seats, seeds_of = range(model.players), partial(game_seeds, self.seed)
        rivals: list[list[Bot]] = [[expert if n == own else greedy for n in seats] for own in seats]
        seatings = [expert] * len(seats), *(rivals if len(seats) > 1 else [[greedy]])
        totals = []
        for index, bots in enumerate(seatings):
            simulation = Simulation(model, bots, distinct_names(bots), deals, "games", False, [])
            advance = _offset(index * len(deals), update)
            # These bots run in compiled code, and threads need less memory than processes.
            done, columns, _ = run(simulation, seeds_of, self.n_jobs, advance, threads=True)
            if done < len(deals):
                raise KeyboardInterrupt
            totals.append({name: column.reshape(done, -1) for name, column in columns.items()})
        return sample_of(totals[0], [each["score"] for each in totals[1:]])


def _offset(earlier: int, update: Update) -> Update:
    """An `Update` for one step of a longer job, in which `earlier` games are already done."""
    return lambda done: update(earlier + done)
