import math

import numpy as np
import pytest

from plopp_widget import mean_interval, rate_interval


@pytest.mark.parametrize(
    ("size", "t"), [(2, 12.706), (5, 2.776), (10, 2.262), (11, 2.228), (31, 2.042), (1001, 1.962)]
)
def test_a_mean_has_students_interval(size, t):
    values = np.arange(size)
    mean, low, high = mean_interval(values)
    assert mean == values.mean()
    assert mean - low == pytest.approx(high - mean)
    assert (high - mean) / (values.std(ddof=1) / math.sqrt(size)) == pytest.approx(t, abs=1e-3)


def test_a_single_value_gives_infinite_bounds():
    assert mean_interval([3]) == (3, -math.inf, math.inf)


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"),
    [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (20, 20, 0.8389, 1), (1, 29, 0.0061, 0.1718)],
)
def test_a_rate_has_wilsons_interval(wins, games, low, high):
    found = rate_interval([True] * wins + [False] * (games - wins))
    assert found == pytest.approx((wins / games, low, high), abs=1e-4)


def test_intervals_contain_the_true_value_19_times_in_20():
    rng = np.random.default_rng(0)
    means = [mean_interval(rng.normal(5, 2, 8)) for _ in range(2000)]
    rates = [rate_interval(rng.random(100) < 0.3) for _ in range(2000)]
    assert np.mean([low <= 5 <= high for _, low, high in means]) == pytest.approx(0.95, abs=0.02)
    assert np.mean([low <= 0.3 <= high for _, low, high in rates]) == pytest.approx(0.95, abs=0.02)


def test_an_interval_formats_like_a_number():
    assert f"{rate_interval([1] * 81 + [0] * 182):.1%}" == "30.8% (25.5% to 36.6%)"


@pytest.mark.parametrize(
    ("values", "error", "cause"),
    [
        ([], ValueError, "one or more"),
        ([[1, 0]], ValueError, "in a row"),
        ([1, math.nan], ValueError, "missing"),
        (["won"], TypeError, "numbers"),
        ([2], ValueError, "from 0 to 1"),
    ],
)
def test_bad_samples_are_refused(values, error, cause):
    with pytest.raises(error, match=cause):
        rate_interval(values)
