"""The intervals of `compare_rules` hold the true value as often as they promise."""

import numpy as np
import pandas as pd
import pytest

from plopp_widget.experiments.measures import COLUMNS, estimates, values_by_deal

DEALS = 400


def made_up(rng, shared, players, skill, first, chains):
    """Scores whose variance is 9 for the deal and 4 for the seat. Chains come in clusters."""
    scores = 60 + shared + rng.normal(0, 2, (DEALS, players)) + first * (np.arange(players) == 0)
    counts = np.repeat(rng.poisson(chains, (DEALS, 1)), players, axis=1)
    self_play = {"score": scores, "chains": counts, "tips": rng.poisson(0.002, (DEALS, players))}
    # Each game against greedy repeats the luck of its deal, so these games are not independent.
    leads = skill + rng.normal(0, 3, (DEALS, 1))
    against = [scores + leads * (np.arange(players) == seat) for seat in range(players)]
    return values_by_deal(self_play, against if players > 1 else [scores - leads])


@pytest.mark.parametrize(("players", "variance"), [(1, 26), (2, 8), (4, 8)])
def test_the_intervals_cover_the_truth_95_times_in_100(players, variance):
    rng, rows = np.random.default_rng(0), []
    for _ in range(400):
        shared = rng.normal(0, 3, (DEALS, 1))
        old, new = (made_up(rng, shared, players, *each) for each in [(4, 0, 1), (2, 1, 3)])
        rows.append(estimates(new, old, players))
    table, luck = pd.DataFrame(rows, columns=COLUMNS), variance / (variance + 2**2)
    truth = {
        "score": (60 + 1 / players, 1 / players),
        "skill_lead": (2, -2),
        "luck": (luck, luck - variance / (variance + 4**2)),
        "chains": (3, 2),
        "jams": (0.002, 0),
    } | ({"first_lead": (1, 1)} if players > 1 else {})
    for measure, values in truth.items():
        for name, value in zip((measure, f"{measure}_change"), values, strict=True):
            covered = (table[f"{name}_low"] <= value) & (value <= table[f"{name}_high"])
            assert 0.91 <= covered.mean() <= (1 if measure == "jams" else 0.98), name
