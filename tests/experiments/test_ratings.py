import math
from itertools import combinations

import numpy as np
import pytest

from plopp_widget.experiments.ratings import DealResult, ratings


def test_two_bots_differ_by_the_elo_of_their_odds_with_one_draw_added():
    (strong, *_), (weak, *_) = ratings(
        2, [DealResult(0, 1, 1, won) for won in [1] * 7 + [0] * 3], [0, 1]
    )
    assert strong - weak == pytest.approx(400 * math.log10(7.5 / 3.5))
    assert strong + weak == pytest.approx(3000)


def test_an_end_of_an_interval_is_where_the_likelihood_has_fallen_by_half_of_chi_squared():
    rating, *ends = ratings(2, [DealResult(0, 1, 2, won) for won in [2] * 5 + [1] * 5], [0, 1])[0]

    def log_likelihood(rating):
        chance = 1 / (1 + 10 ** (-2 * (rating - 1500) / 400))
        return 15.5 * math.log(chance) + 5.5 * math.log(1 - chance)

    losses = [log_likelihood(rating) - log_likelihood(end) for end in ends]
    assert losses == pytest.approx([1.92] * 2, 0.01)


def test_an_unbeaten_bot_is_finite_and_clearly_ahead_but_two_wins_prove_nothing():
    unbeaten, beaten = ratings(2, [DealResult(0, 1, 2, 2)] * 10, [0, 1])
    assert 1500 < unbeaten[1] < unbeaten[0] < unbeaten[2] < 2500
    assert beaten[2] < 1500
    assert ratings(2, [DealResult(0, 1, 2, 2)], [0, 1])[0, 1] < 1500


def test_no_games_give_equal_ratings_and_very_wide_intervals():
    table = ratings(3, [], [0, 1, 2])
    assert table[:, 0] == pytest.approx(1500)
    assert (table[:, 2] - table[:, 1] > 700).all()


def test_a_bot_that_is_left_out_of_the_average_does_not_shift_the_others():
    close = [DealResult(0, 1, 2, won) for won in (2, 1, 1, 0, 1, 2) * 5]
    forfeits = [DealResult(one, 2, 2, 2) for one in (0, 1)] * 30
    assert ratings(3, close + forfeits, [0, 1])[:2] == pytest.approx(
        ratings(2, close, [0, 1]), abs=3
    )


@pytest.mark.parametrize(
    "correlated", [False, True], ids=["independent", "one bot wins both games of a deal"]
)
def test_the_intervals_contain_the_true_rating_about_95_times_in_100(correlated):
    rng, covered = np.random.default_rng(0), []
    for _ in range(80):
        true = rng.normal(0, 200, 5)
        true += 1500 - true.mean()
        deals = []
        for one, other in list(combinations(range(5), 2)) * 10:
            chance = 1 / (1 + 10 ** ((true[other] - true[one]) / 400))
            won = 2 * rng.binomial(1, chance) if correlated else rng.binomial(2, chance)
            deals.append(DealResult(one, other, 2, won))
        _, low, high = ratings(5, deals, range(5)).T
        covered += list((low < true) & (true < high))
    assert 0.92 < np.mean(covered) < 0.98
