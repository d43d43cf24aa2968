"""The intervals of `compare_rules` hold the true value as often as they promise."""

import numpy as np
import pandas as pd
import pytest

from plopp_widget.experiments.measures import estimates, sample_of

TRAININGS, DEALS = 4, 100  # the deals of one training


def made_up(rng, shared, players, noise, skill, first, chains):
    """Scores whose variance is 9 for the deal and 4 for the seat. Chains come in clusters.

    `noise` is how far one training differs from another.
    """
    scores = 60 + shared + rng.normal(0, 2, (DEALS, players)) + first * (np.arange(players) == 0)
    scores += rng.normal(0, noise)
    chains *= rng.normal(1, noise / 4)
    counts = np.repeat(rng.poisson(chains, (DEALS, 1)), players, axis=1)
    self_play = {"score": scores, "chains": counts, "tips": rng.poisson(0.002, (DEALS, players))}
    # Each game against greedy repeats the luck of its deal, so these games are not independent.
    leads = skill + rng.normal(0, noise) + rng.normal(0, 3, (DEALS, 1))
    against = [scores + leads * (np.arange(players) == seat) for seat in range(players)]
    return sample_of(self_play, against if players > 1 else [scores - leads])


@pytest.mark.parametrize(("players", "variance", "noise"), [(1, 26, 0), (2, 8, 0.6), (4, 8, 0)])
def test_the_intervals_cover_the_truth_about_95_times_in_100(players, variance, noise):
    rng, rows = np.random.default_rng(0), []
    for _ in range(300):
        shared = rng.normal(0, 3, (TRAININGS, DEALS, 1))
        old, new = (
            [made_up(rng, deals, players, noise, *truth) for deals in shared]
            for truth in [(4, 0, 1), (2, 1, 3)]
        )
        rows.append(estimates(new, old, players))
    table, luck = pd.DataFrame(rows), variance / (variance + 2**2)
    truth = {
        "score": (60 + 1 / players, 1 / players),
        "skill_lead": (2, -2),
        "luck": (luck, luck - variance / (variance + 4**2)),
        "chains": (3, 2),
        "jams": (0.002, 0),
    } | ({"first_lead": (1, 1)} if players > 1 else {})
    for measure, values in truth.items():
        for name, value in zip((measure, f"{measure}_change"), values, strict=True):
            low, high = table[f"{name}_low"], table[f"{name}_high"]
            assert ((low <= value) & (value <= high)).mean() >= 0.92, name
            assert (high - low).mean() < 8 * table[name].std(), name  # and are not much too wide
