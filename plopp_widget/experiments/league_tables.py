"""A league's results as its three tables."""

import json
from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ..engine.rules import changes
from ..formats.spreadsheet import as_text
from .ratings import Meeting, ratings
from .referee.processes import played
from .referee.protocol import Brief
from .referee.schedule import Absence, Result

_GAMES = {
    **{"game": "int32", "seed": "int64", "player": "int32", "bot": str, "opponent": str},
    **{"score": "int32", "won": bool, "forfeit": bool, "recipe": str},
}
_FAULTS = {
    **{"bot": str, "kind": str, "error": str, "position": str},
    **{"game": "Int32", "seed": "Int64", "recipe": str},
}


def games_table(brief: Brief, results: list[Result]) -> pd.DataFrame:
    """A row for each game and player, as from `simulate`."""
    names, rows = _names(brief), []
    opening = played(brief, results[0].job, []).scores if results else ()
    for result in results:
        job, recipe = result.job, _recipe(brief, result)
        for seat, score in enumerate(result.report.scores or opening):
            who = seat, names[job.seats[seat]], names[job.seats[1 - seat]]
            outcome = score, _share(result, seat) > 0, result.forfeits[seat]
            rows.append((job.number, job.seed, *who, *outcome, recipe))
    return _table(rows, _GAMES)


def faults_table(brief: Brief, results: list[Result], absent: dict[int, Absence]) -> pd.DataFrame:
    """A row for each game in which a bot failed, and for each bot that was out altogether."""
    rows = defaultdict[int, list[tuple[Any, ...]]](list)
    for result in results:
        job, (choices, _, fault) = result.job, result.report
        if fault:
            where = played(brief, job, choices).share_code(), job.number, job.seed
            rows[job.seats[fault.seat]].append(
                (fault.kind, fault.error, *where, _recipe(brief, result))
            )
    for number, absence in absent.items():
        rows[number].append((*absence, "", None, None, ""))
    named = enumerate(_names(brief))
    return _table(
        (
            (name, kind, as_text(error), *where)
            for number, name in named
            for kind, error, *where in rows[number]
        ),
        _FAULTS,
    )


def standings_table(brief: Brief, results: list[Result]) -> pd.DataFrame:
    """A row for each bot, the best first."""
    names = _names(brief)
    counts = np.zeros((len(names), 5), np.int64)  # games, won, drawn, lost, forfeits
    scores = [list[int]() for _ in names]
    for result in results:
        for seat, number in enumerate(result.job.seats):
            share = _share(result, seat)
            counts[number] += 1, share == 1, share == 0.5, share == 0, result.forfeits[seat]
            if not any(result.forfeits):
                scores[number].append(result.report.scores[seat])
    # How weak a bot is that never finishes a game is unknown, so it must not shift the others.
    anchors = [number for number, own in enumerate(scores) if own] or list(range(len(names)))
    rated = ratings(len(names), _meetings(results), anchors)
    table = pd.DataFrame({"bot": names})
    table[["rating", "low", "high"]] = rated.round(1)
    table[["games", "won", "drawn", "lost", "forfeits"]] = counts
    table["score"] = [np.mean(own) if own else np.nan for own in scores]
    return table.sort_values(["rating", "score"], ascending=False, ignore_index=True)


def _share(result: Result, seat: int) -> float:
    """1 for a win, a half for a draw, and 0 for a loss."""
    if any(result.forfeits):
        return float(not result.forfeits[seat])
    scores = result.report.scores
    return (1 + float(np.sign(scores[seat] - scores[1 - seat]))) / 2


def _meetings(results: list[Result]) -> list[Meeting]:
    """A game that both forfeit says nothing about which is stronger."""
    shares = defaultdict[tuple[int, int, int | None], list[float]](list)
    for result in results:
        if not all(result.forfeits):
            one, other = sorted(result.job.seats)
            shares[one, other, result.job.seed].append(_share(result, result.job.seats.index(one)))
    return [Meeting(one, other, len(won), sum(won)) for (one, other, _), won in shares.items()]


def _recipe(brief: Brief, result: Result) -> str:
    """What `replay` needs, also if a spreadsheet has rounded the column of seeds."""
    names = [brief.entrants[number].name for number in result.job.seats]
    optional = {
        "advanced": brief.options["advanced"],
        "rules": changes(brief.options["rules"]),
        "unfinished": any(result.forfeits),
    }
    given = {key: value for key, value in optional.items() if value}
    moves = " ".join(map(str, result.report.choices))
    return json.dumps(
        {"bots": names, "names": names, "seed": result.job.seed, **given, "moves": moves}
    )


def _names(brief: Brief) -> list[str]:
    return [as_text(entrant.name) for entrant in brief.entrants]


def _table(rows: Iterable[tuple[Any, ...]], kinds: dict[str, Any]) -> pd.DataFrame:
    return pd.DataFrame(list(rows), columns=list(kinds), dtype=object).astype(kinds)
