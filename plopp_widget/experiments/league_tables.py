"""Build a league's three tables from the results of its games."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..engine.rules import changes
from ..formats.spreadsheet import as_text
from .ratings import DealResult, ratings
from .referee.protocol import Settings
from .referee.scheduler import Exclusion, GameResult
from .replays import recipe_with_moves

_GAME_COLUMNS = {
    "game": "int32",
    "seed": "int64",
    "player": "int32",
    "bot": str,
    "opponent": str,
    "score": "int32",
    "won": bool,
    "forfeit": bool,
    "recipe": str,
}
_FAULT_COLUMNS = {
    "bot": str,
    "kind": str,
    "error": str,
    "position": str,
    "game": "Int32",
    "seed": "Int64",
    "recipe": str,
}


def games_table(settings: Settings, names: list[str], results: list[GameResult]) -> pd.DataFrame:
    """A row for each player of each game, like the table of `simulate`."""
    labels, rows = list(map(as_text, names)), []
    starting_scores = settings.make_game(seed=0).scores  # for games that were forfeited unplayed
    for result in results:
        job, recipe = result.job, _recipe(settings, names, result)
        for seat, score in enumerate(result.report.scores or starting_scores):
            players = seat, labels[job.bots[seat]], labels[job.bots[1 - seat]]
            outcome = score, _win_share(result, seat) > 0, result.forfeits[seat]
            rows.append((job.game_number, job.seed, *players, *outcome, recipe))
    return _data_frame(rows, _GAME_COLUMNS)


def faults_table(
    settings: Settings, names: list[str], results: list[GameResult], excluded: dict[int, Exclusion]
) -> pd.DataFrame:
    """A row for each game in which a bot failed, and for each excluded bot. It is sorted by bot."""
    labels = list(map(as_text, names))
    rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in labels}
    for result in results:
        if fault := result.report.fault:
            job, name = result.job, labels[result.job.bots[fault.seat]]
            position = settings.make_game(job.seed, result.report.moves).share_code()
            game = position, job.game_number, job.seed, _recipe(settings, names, result)
            rows[name].append((name, fault.kind, as_text(fault.error), *game))
    for number, (kind, error) in excluded.items():
        rows[labels[number]].append((labels[number], kind, as_text(error), "", None, None, ""))
    return _data_frame((row for of_one_bot in rows.values() for row in of_one_bot), _FAULT_COLUMNS)


def standings_table(names: list[str], results: list[GameResult]) -> pd.DataFrame:
    """A row for each bot, the best first."""
    counts = np.zeros((len(names), 5), np.int64)  # games, won, drawn, lost, forfeits
    scores = [list[int]() for _ in names]  # in the games that were played to the end
    for result in results:
        for seat, number in enumerate(result.job.bots):
            share = _win_share(result, seat)
            counts[number] += 1, share == 1, share == 0.5, share == 0, result.forfeits[seat]
            if not any(result.forfeits):
                scores[number].append(result.report.scores[seat])
    # A bot that finished no game has an arbitrary rating. It is left out of the average, so that
    # it does not shift the ratings of the others.
    anchors = [number for number, own in enumerate(scores) if own] or list(range(len(names)))
    rated = ratings(len(names), _deal_results(results), anchors)
    table = pd.DataFrame({"bot": list(map(as_text, names))})
    table[["rating", "low", "high"]] = rated.round(1)
    table[["games", "won", "drawn", "lost", "forfeits"]] = counts
    table["score"] = [np.mean(own) if own else np.nan for own in scores]
    return table.sort_values(["rating", "score"], ascending=False, ignore_index=True)


def _win_share(result: GameResult, seat: int) -> float:
    """1 for a win, 0.5 for a draw, and 0 for a loss or a forfeit."""
    if any(result.forfeits):
        return float(not result.forfeits[seat])
    scores = result.report.scores
    return (1 + float(np.sign(scores[seat] - scores[1 - seat]))) / 2


def _deal_results(results: list[GameResult]) -> list[DealResult]:
    """Group the games by pair and deal. Games that both bots forfeited are left out."""
    shares = defaultdict[tuple[int, int, int | None], list[float]](list)
    for result in results:
        if not all(result.forfeits):
            job = result.job
            bot, opponent = sorted(job.bots)
            shares[bot, opponent, job.seed].append(_win_share(result, job.bots.index(bot)))
    return [
        DealResult(bot, opponent, len(won), sum(won)) for (bot, opponent, _), won in shares.items()
    ]


def _recipe(settings: Settings, names: list[str], result: GameResult) -> str:
    return recipe_with_moves(
        [settings.bots[number].name for number in result.job.bots],
        [names[number] for number in result.job.bots],
        result.job.seed,
        result.report.moves,
        advanced=settings.advanced,
        rules=changes(settings.rules),
        unfinished=any(result.forfeits),
    )


def _data_frame(rows: Iterable[tuple[Any, ...]], dtypes: dict[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=list(dtypes), dtype=object).astype(dtypes)
