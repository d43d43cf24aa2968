"""95 % confidence intervals for a mean and for a rate."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.checks import shown

Z = 1.959963984540054  # 95 % of a normal distribution lies within this many standard deviations
_STUDENT = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622)


class Interval(NamedTuple):
    """An estimate, and the ends of its 95 % confidence interval."""

    mean: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        """`f"{interval:.1%}"` formats all three numbers alike."""
        mean, low, high = (format(number, spec or ".4g") for number in self)
        return f"{mean} ({low} to {high})"

    def __repr__(self) -> str:
        return f"Interval(mean={self.mean:.4g}, low={self.low:.4g}, high={self.high:.4g})"


def mean_interval(values: ArrayLike) -> Interval:
    """The mean of independent values, with Student's interval. One value gives no bounds."""
    sample = _sample(values)
    mean, size = float(sample.mean()), len(sample)
    if size == 1:
        return Interval(mean, -math.inf, math.inf)
    margin = _student(size - 1) * float(sample.std(ddof=1)) / math.sqrt(size)
    return Interval(mean, mean - margin, mean + margin)


def rate_interval(outcomes: ArrayLike) -> Interval:
    """The share of independent outcomes that are true, with Wilson's interval.

    An outcome may also be a fraction, such as 0.5 for a shared win. Fractions vary less than
    wins and losses with the same mean, so the interval is then on the wide side.
    """
    sample = _sample(outcomes)
    if sample.min() < 0 or sample.max() > 1:
        raise ValueError("outcomes must be from 0 to 1. For other numbers use mean_interval.")
    rate, size = float(sample.mean()), len(sample)
    centre = (rate * size + Z**2 / 2) / (size + Z**2)
    margin = Z * math.sqrt(size * rate * (1 - rate) + Z**2 / 4) / (size + Z**2)
    return Interval(rate, centre - margin if rate else 0.0, centre + margin if rate < 1 else 1.0)


def _sample(values: ArrayLike) -> NDArray[np.float64]:
    try:
        sample = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise TypeError(f"an interval needs a list of numbers, not {shown(values)}") from None
    if sample.ndim != 1 or not sample.size:
        raise ValueError(f"an interval needs one or more numbers in a row, not {shown(values)}")
    if not np.isfinite(sample).all():
        raise ValueError("an interval needs finite numbers, but a value is missing or infinite")
    return sample


def _student(freedom: int) -> float:
    """What stands for Z in Student's distribution: from a table, then by Fisher's expansion."""
    if freedom <= len(_STUDENT):
        return _STUDENT[freedom - 1]
    terms = (
        (Z**3 + Z) / 4,
        (5 * Z**5 + 16 * Z**3 + 3 * Z) / 96,
        (3 * Z**7 + 19 * Z**5 + 17 * Z**3 - 15 * Z) / 384,
    )
    return Z + sum(term / freedom**power for power, term in enumerate(terms, 1))
