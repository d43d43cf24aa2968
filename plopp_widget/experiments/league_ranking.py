"""The ranking that is printed and projected: who is in it, and which leads may be luck."""

import math

import numpy as np
import pandas as pd

from .intervals import Z_95
from .ratings import ELO_PER_STRENGTH, dispersion, win_probabilities


def ranking(standings: pd.DataFrame, games: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The two tables for the ranked bots alone. The counts are of their games with each other.

    A bot that failed before the end of every game is not ranked: its rating says nothing about its
    play, and neither does a win against it.
    """
    ranked = standings[standings.score.notna() | (standings.forfeits.eq(0) & standings.games.gt(0))]
    games = games[games.bot.isin(ranked.bot) & games.opponent.isin(ranked.bot)]
    share = _win_shares(games)
    outcomes = {"won": share == 1, "drawn": share == 0.5, "lost": share == 0}
    counts = pd.DataFrame({"games": 1, **outcomes, "forfeits": games.forfeit}).groupby(games.bot)
    totals = counts.sum().reindex(ranked.bot, fill_value=0)
    return ranked.assign(**{name: totals[name].to_numpy() for name in totals.columns}), games


def within_luck(standings: pd.DataFrame, games: pd.DataFrame) -> pd.DataFrame:
    """For each two bots, by name, whether the difference of their ratings may be luck.

    This is a Wald test at the 5 % level, in the model of `ratings`. Two bots can differ although
    their intervals overlap, since a difference is known better than the two intervals suggest.
    """
    count, names = len(standings), pd.Index(standings.bot)
    strengths = standings.rating.to_numpy() / ELO_PER_STRENGTH
    chances = win_probabilities(strengths)
    rows = games.assign(
        bot=names.get_indexer(games.bot),
        opponent=names.get_indexer(games.opponent),
        share=_win_shares(games),
    )
    rows = rows[(rows.bot < rows.opponent) & rows.groupby("game").won.transform("any")]
    deals = rows.groupby(["bot", "opponent", "seed"]).share.agg(["size", "sum"]).reset_index()
    pairs = deals.bot.to_numpy(), deals.opponent.to_numpy()
    played, won = deals["size"].to_numpy(float), deals["sum"].to_numpy(float)
    meetings = (1 - np.eye(count)) / (count - 1)  # the extra drawn game
    np.add.at(meetings, pairs, played)
    np.add.at(meetings.T, pairs, played)
    weights = meetings * chances * chances.T
    covariance = np.linalg.pinv(np.diag(weights.sum(axis=1)) - weights, 1e-12, hermitian=True)
    variances = np.add.outer(covariance.diagonal(), covariance.diagonal()) - 2 * covariance
    critical = Z_95 * math.sqrt(dispersion(played, won, chances[pairs]))
    is_near = np.subtract.outer(strengths, strengths) ** 2 <= critical**2 * variances
    return pd.DataFrame(is_near, names, names)


def _win_shares(games: pd.DataFrame) -> "pd.Series[float]":
    """1 for a win, 0.5 for a draw, and 0 for a loss or a forfeit."""
    return games.won / games.groupby("game").won.transform("sum").clip(lower=1)
