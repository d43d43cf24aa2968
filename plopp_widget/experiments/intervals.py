"""95 % confidence intervals for a mean and for a rate."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.checks import shown
from ..locales import say

# 95 % of a normal distribution lies within this many standard deviations.
Z_95 = 1.959963984540054
# The same for Student's t distribution, with 1 to 9 degrees of freedom.
_T_TABLE = (12.7062, 4.3027, 3.1824, 2.7764, 2.5706, 2.4469, 2.3646, 2.3060, 2.2622)


class Interval(NamedTuple):
    """An estimate with its 95 % confidence interval, from ``mean_interval`` or ``rate_interval``.

    A format such as ``f"{interval:.1f}"`` applies to all three numbers.

    Attributes:
        mean: The estimate: the mean or the rate of the sample.
        low: The lower end of the interval.
        high: The upper end of the interval.

    Example:
        >>> f"{Interval(0.5, 0.42, 0.58):.0%}"
        '50% (42% to 58%)'
    """

    mean: float
    low: float
    high: float

    def __format__(self, spec: str) -> str:
        mean, low, high = (format(number, spec or ".4g") for number in self)
        return f"{mean} ({low} to {high})"

    def __repr__(self) -> str:
        return f"Interval(mean={self.mean:.4g}, low={self.low:.4g}, high={self.high:.4g})"


def mean_interval(values: ArrayLike) -> Interval:
    """Return the mean of independent values, with Student's 95 % confidence interval.

    Args:
        values: One or more numbers, such as a list or a column of a table.

    Returns:
        An ``Interval``, which unpacks as ``(mean, low, high)``. For a single value, ``low`` and
        ``high`` are infinite.

    Raises:
        TypeError: If the values are not numbers.
        ValueError: If there are none, they are nested, or one is missing or infinite.

    Example:
        >>> mean_interval([70, 74, 78, 82])
        Interval(mean=76, low=67.78, high=84.22)
    """
    sample = _as_sample(values)
    mean, size = float(sample.mean()), len(sample)
    if size == 1:
        return Interval(mean, -math.inf, math.inf)
    margin = _t_quantile(size - 1) * float(sample.std(ddof=1)) / math.sqrt(size)
    return Interval(mean, mean - margin, mean + margin)


def rate_interval(outcomes: ArrayLike) -> Interval:
    """Return the share of independent outcomes that are true, with Wilson's 95 % interval.

    Args:
        outcomes: One or more truth values, such as the column ``won`` of one player. An outcome may
            also be a fraction, such as 0.5 for a shared win. The interval is then somewhat too
            wide, because fractions vary less than wins and losses with the same mean.

    Returns:
        An ``Interval``, which unpacks as ``(mean, low, high)``. All three lie between 0 and 1.

    Raises:
        TypeError: If the outcomes are not truth values or numbers.
        ValueError: If there are none, they are nested, or one is missing or outside 0 to 1.

    Example:
        >>> print(f"{rate_interval([True] * 60 + [False] * 40):.0%}")
        60% (50% to 69%)
    """
    sample = _as_sample(outcomes)
    if sample.min() < 0 or sample.max() > 1:
        raise ValueError(say("experiments.not_outcomes"))
    rate, size = float(sample.mean()), len(sample)
    centre = (rate * size + Z_95**2 / 2) / (size + Z_95**2)
    margin = Z_95 * math.sqrt(size * rate * (1 - rate) + Z_95**2 / 4) / (size + Z_95**2)
    return Interval(rate, centre - margin if rate else 0.0, centre + margin if rate < 1 else 1.0)


def _as_sample(values: ArrayLike) -> NDArray[np.float64]:
    try:
        sample = np.asarray(values, dtype=np.float64)
    except (TypeError, ValueError):
        raise TypeError(say("experiments.not_numbers", value=shown(values))) from None
    if sample.ndim != 1 or not sample.size:
        raise ValueError(say("experiments.not_a_sample", value=shown(values)))
    if not np.isfinite(sample).all():
        raise ValueError(say("experiments.not_finite"))
    return sample


def _t_quantile(degrees: int) -> float:
    """Return the 97.5 % quantile of Student's t. Beyond the table, use Fisher's expansion."""
    if degrees <= len(_T_TABLE):
        return _T_TABLE[degrees - 1]
    terms = (
        (Z_95**3 + Z_95) / 4,
        (5 * Z_95**5 + 16 * Z_95**3 + 3 * Z_95) / 96,
        (3 * Z_95**7 + 19 * Z_95**5 + 17 * Z_95**3 - 15 * Z_95) / 384,
    )
    return Z_95 + sum(term / degrees**power for power, term in enumerate(terms, 1))
