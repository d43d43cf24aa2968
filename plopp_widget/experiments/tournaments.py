"""Bots against each other on the same deals, from every seat."""

import warnings
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import pairwise, permutations
from typing import Any

import numpy as np
import pandas as pd

from ..bots.registry import Bot
from ..engine.checks import integer
from ..engine.rules import MAX_PLAYERS, STANDARD, Rules
from ..formats.spreadsheet import as_text
from ..progress import progress_bar
from .intervals import mean_interval, rate_interval
from .runs import MAX_GAMES, Run
from .seating import named

_COLUMNS = (
    *("bot", "opponent", "games", "win_rate", "win_low", "win_high"),
    *("difference", "difference_low", "difference_high"),
)
_ROUNDS = 10  # everyone plays a round's deals before the next, so an interrupt loses one at most

Leads = dict[tuple[int, int], list[Any]]  # for a bot and an opponent: its leads, by game and deal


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
    """Every group of `players` bots plays the same deals, once in each order of its seats.

    A row compares a bot with an opponent: how often it ends ahead (a tie is half a win) and by
    how many points, with 95 % intervals. A deal's games count as one sample, as they share its
    luck. An interrupt returns the deals that all have finished. A dict gives the bots names.

    A bot that fails ends the tournament with a `BotError`, and a warning names one that is stuck.
    `league` plays on without them.
    """
    players = integer("players", players, 2, MAX_PLAYERS)
    deals = integer("deals", deals, 1, MAX_GAMES)
    field, names = named(bots, players, 100)
    rounds, done = list[Leads](), 0
    with suppress(KeyboardInterrupt), progress_bar(deals, " deals", progress) as update:
        for first, stop in pairwise(sorted({deals * n // _ROUNDS for n in range(_ROUNDS + 1)})):
            leads: Leads = defaultdict(list)
            for seats in permutations(range(len(field)), players):
                seated = [field[index] for index in seats]
                run = Run(seated, stop - first, seed, first, advanced=advanced, rules=rules)
                run.names = [names[index] for index in seats]
                scores = run.columns(n_jobs, False)["score"].reshape(-1, players).T
                if run.done < run.games:
                    raise KeyboardInterrupt
                for one, other in permutations(range(players), 2):
                    leads[seats[one], seats[other]].append(scores[one] - scores[other])
            rounds.append(leads)
            update(done := stop)
    if done < deals:
        warnings.warn(f"Interrupted: the table covers {done:,} of {deals:,} deals.", stacklevel=2)
    rows = []
    for one, other in sorted(rounds[0] if rounds else ()):
        lead = np.hstack([leads[one, other] for leads in rounds])
        wins = rate_interval((np.sign(lead).mean(axis=0) + 1) / 2)
        pair = as_text(names[one]), as_text(names[other])
        rows.append((*pair, lead.size, *wins, *mean_interval(lead.mean(axis=0))))
    return pd.DataFrame(rows, columns=_COLUMNS)
