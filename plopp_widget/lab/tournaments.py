"""Bots against each other on the same deals, from every seat."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations, permutations
from typing import Any

import numpy as np
import pandas as pd

from ..bots.roster import Bot, get_bot
from ..engine.checks import integer, items
from ..engine.rules import MAX_PLAYERS, STANDARD, Rules
from .intervals import mean_interval, rate_interval
from .simulation import Run, distinct_names

_COLUMNS = (
    *("bot", "opponent", "games", "win_rate", "win_low", "win_high"),
    *("difference", "difference_low", "difference_high"),
)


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
    """Every group of `players` bots plays the same deals, once for each rotation of its seats.

    A row compares a bot with an opponent: how often it ends ahead (a tie is half a win) and by
    how many points, with 95 % intervals. A deal's games count as one sample, as they share its
    luck. An interrupt returns the groups that are finished. A dict gives the bots names.
    """
    players = integer("players", players, 2, MAX_PLAYERS)
    given = list(bots.values()) if isinstance(bots, Mapping) else bots
    field = [get_bot(bot) for bot in items("bots", given, players, 100)]
    names = list(map(str, bots)) if isinstance(bots, Mapping) else distinct_names(field)
    leads: dict[tuple[int, int], list[Any]] = defaultdict(list)
    for group in combinations(range(len(field)), players):
        scores = []
        for shift in range(players):
            seats = [field[index] for index in np.roll(group, shift)]
            run = Run(seats, integer("deals", deals, 1), seed, advanced=advanced, rules=rules)
            by_seat = run.results(n_jobs, progress)["score"].to_numpy().reshape(-1, players)
            if run.done < run.games:
                break
            scores.append(np.roll(by_seat, -shift, axis=1))
        if len(scores) < players:
            break
        for one, other in permutations(range(players), 2):
            leads[group[one], group[other]] += [each[:, one] - each[:, other] for each in scores]
    rows = []
    for (one, other), games in sorted(leads.items()):
        lead = np.array(games)
        wins = rate_interval((np.sign(lead).mean(axis=0) + 1) / 2)
        rows.append((names[one], names[other], lead.size, *wins, *mean_interval(lead.mean(axis=0))))
    return pd.DataFrame(rows, columns=_COLUMNS)
