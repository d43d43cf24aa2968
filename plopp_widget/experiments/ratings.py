"""Bradley–Terry ratings on the Elo scale, with 95 % intervals from the profile likelihood.

A bot of strength `a` beats one of strength `b` with probability `1 / (1 + exp(b - a))`. Each bot is
also credited with one drawn game, shared among its opponents, which keeps an unbeaten one finite.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .intervals import Z

AVERAGE = 1500
_ELO = 400 / math.log(10)  # 400 points are odds of ten to one

Floats = NDArray[np.float64]


class Meeting(NamedTuple):
    """The games of two bots on one deal. A draw is half a win."""

    one: int
    other: int
    games: int
    wins: float  # of `one`


def ratings(bots: int, meetings: list[Meeting], anchors: list[int]) -> Floats:
    """A row of rating, low and high for each bot. The ratings of `anchors` average 1500."""
    one, other, games, won = np.array(meetings, np.float64).reshape(-1, 4).T
    pairs = one.astype(np.intp), other.astype(np.intp)
    wins = (1 - np.eye(bots)) / (2 * (bots - 1))
    np.add.at(wins, pairs, won)
    np.add.at(wins.T, pairs, games - won)
    mean = np.zeros(bots)
    mean[anchors] = 1 / len(anchors)
    best, _ = _fitted(wins, np.zeros(bots), np.ones((1, bots)))
    best -= mean @ best
    drop = Z**2 / 2 * _dispersion(games, won, _chances(best)[pairs])
    ends = [
        [_bound(wins, best, own - mean, drop, side) for side in (-1, 1)] for own in np.eye(bots)
    ]
    return np.asarray(AVERAGE + _ELO * np.column_stack([best, ends]))


def _dispersion(games: Floats, won: Floats, chances: Floats) -> float:
    """Above 1 if a deal's games end alike more often than independent games would."""
    expected = float((games * chances * (1 - chances)).sum())
    observed = float(((won - games * chances) ** 2).sum())
    return min(max(observed / expected, 1), float(games.max())) if expected else 1


def _chances(strengths: Floats) -> Floats:
    return np.asarray((1 + np.tanh(np.subtract.outer(strengths, strengths) / 2)) / 2)


def _log_likelihood(wins: Floats, strengths: Floats) -> float:
    return -float((wins * np.logaddexp(0, -np.subtract.outer(strengths, strengths))).sum())


def _fitted(wins: Floats, start: Floats, held: Floats) -> tuple[Floats, float]:
    """The likeliest strengths for which `held @ strengths` stays as at `start`, by Newton's method.

    Also how quickly the log-likelihood would grow with the last of the held sums.
    """
    strengths, games, corner = start, wins + wins.T, np.zeros((len(held), len(held)))
    for _ in range(200):
        chances = _chances(strengths)
        slope, weights = (wins - games * chances).sum(axis=1), games * chances * chances.T
        curvature = np.diag(weights.sum(axis=1) + 1e-9) - weights
        system = np.block([[curvature, held.T], [held, corner]])
        solution = np.linalg.solve(system, np.concatenate([slope, corner[0]]))
        step = solution[: len(start)]
        size = np.abs(step).max()
        if size < 1e-6:
            break
        strengths = strengths + step / (1 + size)  # a full step far from the top could overshoot
    return strengths, float(solution[-1])


def _bound(wins: Floats, best: Floats, rating: Floats, drop: float, side: int) -> float:
    """The value of `rating @ strengths` at which the log-likelihood has fallen by `drop`."""
    if not rating.any():  # the only anchor is 1500 by definition
        return 0.0
    held, floor = np.array([np.ones(len(best)), rating]), _log_likelihood(wins, best) - drop
    strengths, shift = best, side * 0.5
    for _ in range(200):
        strengths, slope = _fitted(wins, strengths + shift * rating / (rating @ rating), held)
        shift = min(max((floor - _log_likelihood(wins, strengths)) / slope, -2), 2)
        if abs(shift) < 1e-4:
            break
    return float(rating @ strengths)
