"""Bots against each other on the same deals, from every seat."""

from __future__ import annotations

import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import pairwise, permutations
from math import factorial, perm
from typing import Any

import numpy as np
import pandas as pd

from ..batch.backends import prepare, warn_if_slow
from ..batch.seeds import game_seeds
from ..bots.registry import Bot, bots_and_names
from ..engine.checks import integer, job_count
from ..engine.rng import MASK
from ..engine.rules import MAX_PLAYERS, STANDARD, Rules
from ..formats.spreadsheet import as_text
from ..game import Game
from ..locales import grouped, say
from ..progress import progress_bar
from .intervals import mean_interval, rate_interval
from .runs import MAX_GAMES, Simulation, run
from .stand_ins import table_names

_COLUMNS = (
    *("bot", "opponent", "games", "win_rate", "win_low", "win_high"),
    *("difference", "difference_low", "difference_high"),
)
_ROUNDS = 10  # all groups finish a round before the next begins, so an interrupt loses one at most

Leads = dict[tuple[int, int], list[Any]]  # for a bot and an opponent: the bot's lead in each game


def tournament(
    bots: Sequence[str | Bot] | Mapping[str, str | Bot],
    deals: int = 500,
    *,
    players: int = 2,
    seed: int = 0,
    n_jobs: int | None = None,
    advanced: bool = False,
    rules: Rules = STANDARD,
    progress: bool = True,
) -> pd.DataFrame:
    """Let every group of bots play the same deals in every order of seats, and compare them.

    The deals are played in ten rounds, and an interrupt returns the rounds that are finished. To
    rate bots that may fail or never return, use `league`.

    Args:
        bots: A list of up to 100 bots, or a dict that also gives them names.
        deals: How many deals each group plays in each order of its seats.
        players: How many bots play in one game, from 2 to 4.
        seed: The seed from which each deal gets its own.
        n_jobs: How many cores to use, as in joblib. -1 uses all.
        advanced: Whether to play the advanced variant.
        rules: The rules to play by.
        progress: Whether to show a progress bar if the tournament takes more than a moment.

    Returns:
        A table with a row for each ``bot`` and ``opponent``. ``games`` counts their games together.
        ``win_rate`` says how often the bot ended ahead, with a tie as half a win, and
        ``difference`` by how many points on average. ``win_low``, ``win_high``, ``difference_low``
        and ``difference_high`` are 95 % intervals. In those, the games of one deal count as one
        sample, because they share its luck. An expert that has not learnt these rules has
        ``(stand-in)`` after its name.

    Raises:
        BotError: If a bot raises an error or moves illegally.
        ValueError: If an argument is out of range, or there are fewer bots than ``players``.

    Example:
        >>> tournament(["greedy", "random"], 5)[["bot", "opponent", "games", "win_rate"]]
              bot opponent  games  win_rate
        0  greedy   random     10       1.0
        1  random   greedy     10       0.0
    """
    players = integer("players", players, 2, MAX_PLAYERS)
    deals, seed = integer("deals", deals, 1, MAX_GAMES), integer("seed", seed, 0, MASK)
    (field, names), n_jobs = bots_and_names(bots, players, 100), job_count(n_jobs)
    model = Game(players, seed=0, advanced=advanced, rules=rules)
    games_of_a_bot = deals * players * perm(len(field) - 1, players - 1)
    warn_if_slow(model, field, games_of_a_bot, stacklevel=2)
    names, seeds_of = table_names(field, names, model), partial(game_seeds, seed)

    def play_round(numbers: range) -> Leads:
        leads: Leads = defaultdict(list)
        for seats in permutations(range(len(field)), players):
            seated, called = [field[n] for n in seats], [names[n] for n in seats]
            prepare(model, seated, (deals - numbers.start) * factorial(players))
            simulation = Simulation(model, seated, called, numbers, "games", False, [])
            finished, columns, _ = run(simulation, seeds_of, n_jobs)
            if finished < len(numbers):
                raise KeyboardInterrupt
            scores = columns["score"].reshape(-1, players).T
            for one, other in permutations(range(players), 2):
                leads[seats[one], seats[other]].append(scores[one] - scores[other])
        return leads

    rounds, done = list[Leads](), 0
    with suppress(KeyboardInterrupt), progress_bar(deals, " deals", progress) as update:
        for first, stop in pairwise(sorted({deals * n // _ROUNDS for n in range(_ROUNDS + 1)})):
            rounds.append(play_round(range(first, stop)))
            update(done := stop)
    if done < deals:
        counts = {"done": grouped(done), "deals": grouped(deals)}
        warnings.warn(say("experiments.interrupted_deals", None, **counts), stacklevel=2)
    rows = []
    for one, other in sorted(rounds[0] if rounds else ()):
        lead = np.hstack([leads[one, other] for leads in rounds])
        wins = rate_interval((np.sign(lead).mean(axis=0) + 1) / 2)
        pair = as_text(names[one]), as_text(names[other])
        rows.append((*pair, lead.size, *wins, *mean_interval(lead.mean(axis=0))))
    return pd.DataFrame(rows, columns=_COLUMNS)
