"""The measures of `compare_rules`, as docs/studies.md defines them.

A measure has one value for each deal, and its estimate is their mean. Chance enters twice: deals
differ, and so do trainings. Each gives an interval, and the result spans both.
"""

import math
from collections.abc import Mapping
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .intervals import Z_95, Interval, mean_interval

Values = NDArray[np.float64]
Sample = dict[str, Values]  # from one trained player: each measure's value in each of its deals

MEASURES = "score", "first_lead", "skill_lead", "luck", "chains", "jams"
COLUMNS = tuple(
    f"{measure}{change}{end}"
    for change in ("", "_change")
    for measure in MEASURES
    for end in ("", "_low", "_high")
)
TRAINED, FAILED = "trained expert", "trained expert (training failed)"  # in the column `bot`
_LIMITS = {"luck": (0, 1), "chains": (0, math.inf), "jams": (0, math.inf)}
_UNDEFINED = Interval(math.nan, math.nan, math.nan)


def sample_of(self_play: Mapping[str, NDArray[Any]], against_greedy: list[NDArray[Any]]) -> Sample:
    """Each measure's value in each deal, or NaN where the measure is not defined.

    All arrays have a row for each deal and a column for each seat. `self_play` has the totals of
    the games in which the trained player has every seat. `against_greedy[seat]` has the scores of
    those in which it has this seat alone. With one player, it has the greedy bot's own scores.
    """
    scores = self_play["score"]
    deals, players = scores.shape
    if players == 1:
        first_lead = np.full(deals, math.nan)
        skill_lead = (scores - against_greedy[0])[:, 0].astype(float)
    else:
        first_lead = _lead(scores, 0) / (players - 1)
        leads = [_lead(each, seat) for seat, each in enumerate(against_greedy)]
        skill_lead = np.mean(leads, axis=0) / (players - 1)
    return {
        "score": scores.mean(axis=1),
        "first_lead": first_lead,
        "skill_lead": skill_lead,
        "luck": _luck(scores, skill_lead),
        "chains": self_play["chains"].mean(axis=1),
        "jams": self_play["tips"].mean(axis=1),
    }


def estimates(samples: list[Sample], baseline: list[Sample], players: int) -> dict[str, float]:
    """The number in each of `COLUMNS`. A change is taken from the baseline, deal by deal."""
    own, changes = [], []
    for name in MEASURES:
        new, old = ([sample[name] for sample in each] for each in (samples, baseline))
        value, change = _over_deals(name, np.hstack(new), np.hstack(old), players)
        limits = _LIMITS.get(name, (-math.inf, math.inf))
        own.append(Interval(*np.clip(_widened(value, new), *limits)))
        change = _widened(change, list(map(np.subtract, new, old)))
        if samples is baseline:  # the change is exactly 0, or NaN if the measure is not defined
            change = Interval(change.mean, change.mean, change.mean)
        changes.append(change)
    return dict(zip(COLUMNS, chain(*own, *changes), strict=True))


def _over_deals(name: str, new: Values, old: Values, players: int) -> tuple[Interval, Interval]:
    """The intervals of a measure and of its change, if only the deals differed by chance."""
    if name not in ("chains", "jams"):
        return _interval(new), _interval(new - old)
    return _count_interval(new, players), _count_change(new, old, players)


def _widened(interval: Interval, by_training: list[Values]) -> Interval:
    """Widen an interval to Student's interval for the trainings' means, if that is wider."""
    means = _interval(np.array([values.mean() for values in by_training]))
    (mean, low, high), margin = interval, means.high - means.mean
    return Interval(mean, min(low, mean - margin), max(high, mean + margin))


def _lead(scores: NDArray[Any], seat: int) -> NDArray[Any]:
    """The sum of the seat's leads over all other seats. Whole numbers keep a tie at exactly 0."""
    return np.asarray((scores[:, [seat]] - scores).sum(axis=1))


def _luck(scores: NDArray[Any], skill_lead: Values) -> Values:
    """Luck is V / (V + S²), where V is the variance of the gap between two equal players' scores.

    That is no mean over deals. So each deal gets the estimate plus its own influence on it, which
    is the delta method: these values have the estimate as their mean, and its standard error.
    """
    deals, players = scores.shape
    centred = scores - scores.mean(axis=0)
    # The mean squared gap between two of some numbers is twice their variance. Two players who are
    # alone have a deal each, and the variance of their gap is twice that of one score.
    squared_gaps = 2 * (centred.var(axis=1, ddof=1) if players > 1 else centred[:, 0] ** 2)
    squared_gaps *= deals / (deals - 1)
    variance, skill = squared_gaps.mean(), skill_lead.mean()
    if not variance:  # there is no luck, even if there is no skill either
        return np.zeros(deals)
    total = variance + skill**2
    influence = skill**2 * (squared_gaps - variance) - 2 * skill * variance * (skill_lead - skill)
    return np.asarray(variance / total + influence / total**2)


def _interval(values: Values) -> Interval:
    return _UNDEFINED if np.isnan(values).any() else mean_interval(values)


def _count_interval(counts: Values, players: int) -> Interval:
    """The score interval for counts whose variance is proportional to their mean (quasi-Poisson).

    For frequent events it is close to the usual interval. For rare ones it is never negative, and
    it keeps a width if none was seen: then the events are taken to come one at a time.
    """
    mean = float(counts.mean())
    dispersion = float(counts.var(ddof=1)) / mean if mean else 1 / players
    shift = Z_95**2 * dispersion / (2 * len(counts))
    margin = math.sqrt(shift * (2 * mean + shift))
    return Interval(mean, max(mean + shift - margin, 0), mean + shift + margin)


def _count_change(counts: Values, baseline: Values, players: int) -> Interval:
    """The interval of a paired difference, combined from those of the two counts (MOVER)."""
    new, old = _count_interval(counts, players), _count_interval(baseline, players)
    correlation = np.corrcoef(counts, baseline)[0, 1] if np.ptp(counts) and np.ptp(baseline) else 0

    def margin(one: float, other: float) -> float:
        return math.sqrt(max(one**2 + other**2 - 2 * correlation * one * other, 0))

    change = new.mean - old.mean
    below = margin(new.mean - new.low, old.high - old.mean)
    above = margin(new.high - new.mean, old.mean - old.low)
    return Interval(change, change - below, change + above)
