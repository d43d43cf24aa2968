"""Bradley–Terry ratings on the Elo scale, with 95 % intervals from the profile likelihood.

A bot of strength `a` beats one of strength `b` with probability `1 / (1 + exp(b - a))`. Each bot is
also credited with one drawn game, shared among its opponents. Without that game, the rating of an
unbeaten bot would be infinite.

In this module, `wins[i, j]` is how often bot `i` beat bot `j`, and a draw is half a win for each.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .intervals import Z_95

AVERAGE_RATING = 1500
ELO_PER_STRENGTH = 400 / math.log(10)  # a lead of 400 Elo points means odds of ten to one
_MAX_NEWTON_STEPS = 200

Floats = NDArray[np.float64]


class DealResult(NamedTuple):
    """The games that two bots played on one deal."""

    bot: int
    opponent: int
    games: int
    wins: float  # of `bot`


def ratings(bot_count: int, deals: list[DealResult], anchors: list[int]) -> Floats:
    """A row of rating, low and high for each bot. The bots listed in `anchors` average 1500."""
    bot, opponent, games, won = np.array(deals, np.float64).reshape(-1, 4).T
    pairs = bot.astype(np.intp), opponent.astype(np.intp)
    wins = (1 - np.eye(bot_count)) / (2 * (bot_count - 1))  # the extra drawn game
    np.add.at(wins, pairs, won)
    np.add.at(wins.T, pairs, games - won)
    anchor_weights = np.zeros(bot_count)
    anchor_weights[anchors] = 1 / len(anchors)
    best, _ = _fit(wins, np.zeros(bot_count), constraints=np.ones((1, bot_count)))
    best -= anchor_weights @ best
    max_loss = Z_95**2 / 2 * dispersion(games, won, win_probabilities(best)[pairs])
    intervals = [
        [_interval_end(wins, best, contrast, max_loss, side) for side in (-1, 1)]
        for contrast in np.eye(bot_count) - anchor_weights
    ]
    return np.asarray(AVERAGE_RATING + ELO_PER_STRENGTH * np.column_stack([best, intervals]))


def dispersion(games: Floats, won: Floats, probabilities: Floats) -> float:
    """The observed variance of the wins on a deal, divided by that of independent games.

    It is above 1 if the games of a deal tend to have the same winner, which widens the intervals.
    """
    expected = float((games * probabilities * (1 - probabilities)).sum())
    observed = float(((won - games * probabilities) ** 2).sum())
    return min(max(observed / expected, 1), float(games.max())) if expected else 1


def win_probabilities(strengths: Floats) -> Floats:
    """The probability that bot `i` beats bot `j`, at `[i, j]`. Unlike exp, tanh cannot overflow."""
    return np.asarray((1 + np.tanh(np.subtract.outer(strengths, strengths) / 2)) / 2)


def _log_likelihood(wins: Floats, strengths: Floats) -> float:
    return -float((wins * np.logaddexp(0, -np.subtract.outer(strengths, strengths))).sum())


def _fit(wins: Floats, start: Floats, constraints: Floats) -> tuple[Floats, float]:
    """Maximise the likelihood by Newton's method, keeping `constraints @ strengths` as at `start`.

    Return the strengths, and the Lagrange multiplier of the last constraint. That is the derivative
    of the maximal log-likelihood with respect to the value at which the constraint is kept.
    """
    strengths, games = start, wins + wins.T
    zeros = np.zeros((len(constraints), len(constraints)))
    for _ in range(_MAX_NEWTON_STEPS):
        probabilities = win_probabilities(strengths)
        gradient = (wins - games * probabilities).sum(axis=1)
        variances = games * probabilities * probabilities.T
        negative_hessian = np.diag(variances.sum(axis=1) + 1e-9) - variances
        system = np.block([[negative_hessian, constraints.T], [constraints, zeros]])
        solution = np.linalg.solve(system, np.concatenate([gradient, zeros[0]]))
        step = solution[: len(start)]
        size = np.abs(step).max()
        if size < 1e-6:
            break
        strengths = strengths + step / (1 + size)  # far from the maximum, a full step overshoots
    return strengths, float(solution[-1])


def _interval_end(
    wins: Floats, best: Floats, contrast: Floats, max_loss: float, side: int
) -> float:
    """The value of `contrast @ strengths` at which the log-likelihood has fallen by `max_loss`.

    `contrast @ strengths` is one bot's lead over the average of the anchors. `side` is -1 for the
    low end of its interval, and 1 for the high end.
    """
    if not contrast.any():  # the bot is the only anchor, so its rating is 1500 by definition
        return 0.0
    constraints = np.array([np.ones(len(best)), contrast])
    target = _log_likelihood(wins, best) - max_loss
    strengths, shift = best, side * 0.5
    for _ in range(_MAX_NEWTON_STEPS):
        shifted = strengths + shift * contrast / (contrast @ contrast)
        strengths, slope = _fit(wins, shifted, constraints)
        shift = min(max((target - _log_likelihood(wins, strengths)) / slope, -2), 2)
        if abs(shift) < 1e-4:
            break
    return float(contrast @ strengths)
