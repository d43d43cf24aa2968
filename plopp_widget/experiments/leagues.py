"""Every bot against every other, in processes of their own, with ratings."""

import secrets
import sys
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import combinations, product
from numbers import Real
from os import PathLike
from pathlib import Path

import pandas as pd
from joblib import cpu_count

from ..bots.registry import Bot
from ..engine.checks import integer, shown
from ..engine.rng import MASK, SplitMix64, mix
from ..engine.rules import STANDARD, Rules
from ..game import Game
from ..interrupts import uninterrupted
from ..locales import default_language, say
from ..progress import progress_bar
from .league_tables import faults_table, games_table, standings_table
from .referee.entrants import MAX_BOTS, Entrant, distinct, entrant, files_in
from .referee.protocol import Brief, Job
from .referee.schedule import Schedule
from .seating import named

MAX_GAMES = 1_000_000
MAX_SECONDS = 3600

Bots = str | PathLike[str] | Mapping[str, str | Bot] | Sequence[str | Bot]


@dataclass(frozen=True, eq=False, repr=False)
class League:
    """What `league` found. docs/leagues.md lists the columns of its three tables."""

    standings: pd.DataFrame
    games: pd.DataFrame
    faults: pd.DataFrame
    seed: int
    finished: bool  # False after an interrupt

    def save(self, folder: str | PathLike[str]) -> None:
        """Write standings.csv, games.csv and faults.csv, in a form that a spreadsheet opens."""
        Path(folder).mkdir(parents=True, exist_ok=True)
        for name in "standings", "games", "faults":
            getattr(self, name).to_csv(
                Path(folder, f"{name}.csv"), index=False, encoding="utf-8-sig"
            )

    def __repr__(self) -> str:
        standings = self.standings.round({"rating": 0, "low": 0, "high": 0, "score": 1})
        lines = [standings.to_string(index=False, na_rep="-", float_format="{:g}".format), ""]
        bots, games = len(self.standings), len(self.games) // 2
        lines.append(say("league.summary", bots=bots, games=games, seed=self.seed))
        if len(self.faults):
            lines += ["", say("league.faults")]
        for (bot, _), faults in self.faults.groupby(["bot", "kind"], sort=False):
            first = faults.iloc[0]
            times = [say("league.times", n=len(faults))] * (len(faults) > 1)
            lines.append(" ".join([f"  {bot}:", *times, first.error]))
            if first.position:
                lines.append(f"    Game({first.position!r})")
        return "\n".join([*lines, "", say("league.no_sandbox")])


def league(
    bots_or_folder: Bots,
    deals: int = 10,
    seconds_per_move: float = 1,
    *,
    seed: int | None = None,
    n_jobs: int | None = -1,
    advanced: bool = False,
    rules: Rules = STANDARD,
    progress: bool = True,
) -> League:
    """Every two bots play `deals` deals, each once from either seat, and all get a rating.

    The bots are a dict by name, or a folder whose .py files each define `bot(game, rng)`. One that
    fails forfeits and is named in `.faults`, and the others play on. An interrupt returns the
    finished games. With no `seed`, one is drawn and kept.

    This is no sandbox. A bot can read and change your files, so run only bots that you trust.
    """
    if sys.platform == "emscripten":
        raise OSError(say("league.no_processes"))
    deals = integer("deals", deals, 1, MAX_GAMES // 2)
    seed = secrets.randbits(32) if seed is None else integer("seed", seed, 0, MASK)
    seconds, workers = _seconds(seconds_per_move), _workers(n_jobs)
    model = Game(2, seed=0, advanced=advanced, rules=rules)
    entrants, folder = _entrants(bots_or_folder)
    games = len(entrants) * (len(entrants) - 1) * deals
    if games > MAX_GAMES:
        raise ValueError(f"a league has at most {MAX_GAMES:,} games, not {games:,}. Lower deals.")
    options = {"advanced": model.advanced, "rules": model.rules}
    brief = Brief(entrants, options, seconds, default_language(), folder)
    schedule = Schedule(brief, workers)
    with suppress(KeyboardInterrupt), progress_bar(games, " games", progress) as update:
        schedule.run(_fixtures(len(entrants), deals, seed), update)
    results = sorted(schedule.results, key=lambda result: result.job.number)
    if len(results) < games:
        warnings.warn(say("league.interrupted", done=len(results), games=games), stacklevel=2)
    # A second interrupt, from a user who is still waiting, must not cost the finished games.
    with suppress(KeyboardInterrupt), uninterrupted():
        found = League(
            standings_table(brief, results),
            games_table(brief, results),
            faults_table(brief, results, schedule.absent),
            seed,
            finished=len(results) == games,
        )
    return found


def _seconds(seconds: float) -> float:
    if isinstance(seconds, bool) or not isinstance(seconds, Real):
        raise TypeError(f"seconds_per_move must be a number, not {shown(seconds)}")
    if not 0 < seconds <= MAX_SECONDS:
        raise ValueError(
            f"seconds_per_move must be above 0 and at most {MAX_SECONDS}, not {seconds}"
        )
    return float(seconds)


def _workers(n_jobs: int | None) -> int:
    """Never more than there are cores: bots that wait for one would run out of time."""
    if n_jobs is not None and not integer("n_jobs", n_jobs):
        raise ValueError("n_jobs must not be 0. Use 1 for one core and -1 for all.")
    cores = int(cpu_count())
    wanted = 1 if n_jobs is None else int(n_jobs)
    return min(wanted, cores) if wanted > 0 else max(cores + 1 + wanted, 1)


def _entrants(given: Bots) -> tuple[list[Entrant], str | None]:
    if isinstance(given, str | PathLike):
        folder = Path(given).expanduser()
        files = files_in(folder)
        return [entrant(name, path) for name, path in files.items()], str(folder.resolve())
    bots, names = named(given, 2, MAX_BOTS)
    return list(map(entrant, distinct(names), bots)), None


def _fixtures(bots: int, deals: int, seed: int) -> Iterator[Job]:
    """Round by round, so that an interrupt leaves all pairs about level.

    Each pair has deals of its own: shared ones would tie all of a bot's results to the luck of a
    few deals. A seed has 49 bits, so that it survives a spreadsheet's 15 digits.
    """
    seeds = SplitMix64(mix(seed))
    for meeting, (_, pair) in enumerate(product(range(deals), combinations(range(bots), 2))):
        deal = seeds.next() >> 15
        yield Job(pair, deal, 2 * meeting)
        yield Job(pair[::-1], deal, 2 * meeting + 1)
