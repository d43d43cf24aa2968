"""One simulation: its games cut into batches, and the batches joined into a table."""

import json
import warnings
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from numpy.typing import NDArray

from ..bots.basic import greedy
from ..engine.checks import integer, job_count
from ..engine.colors import COLORS
from ..engine.position import arguments_of
from ..engine.rng import MASK
from ..engine.rules import MAX_PLAYERS, changes
from ..fast.compiler import has_numba
from ..fast.packing import LIMITS, can_pack
from ..formats.spreadsheet import as_text
from ..game import Game
from ..progress import progress_bar
from .batches import LISTED, MOVE, TALLIES, Batch, Listing, Plan, by_engine, in_step
from .in_step import InStep, offers_steps
from .parallel import spread
from .seating import Bots, distinct_names, named
from .seeds import game_seeds

MAX_GAMES = 100_000_000
_CALLER = 4  # the `stacklevel` of the user's call


class Run:
    """A simulation from its game number `first` on. `done` counts its finished games."""

    def __init__(self, bots: Bots, games: int, seed: int, first: int = 0, **options: Any) -> None:
        self.bots, self.names = named(bots, 1, MAX_PLAYERS)
        self.first, self.games = first, integer("games", games, 1, MAX_GAMES)
        self.seed = integer("seed", seed, 0, MASK)
        self.model = model = Game(len(self.bots), seed=0, **options)
        self.options: dict[str, Any] = {
            "advanced": model.advanced,
            "solo": model.solo,
            "rules": model.rules,
            "start": model.start,
        }
        self.done, self.choices = 0, list[str]()
        self.in_step = self._can_go_in_step()

    def columns(
        self, n_jobs: int | None, progress: bool, with_choices: bool = False
    ) -> dict[str, Any]:
        """Each is filled while the workers go on, so that little is left for one core."""
        players, kinds = len(self.bots), dict.fromkeys(("game", "seed", "player", *TALLIES), "i4")
        kinds |= {"seed": "i8", "won": "bool"}
        columns = {name: np.empty(self.games * players, kind) for name, kind in kinds.items()}
        batches = self._batches(n_jobs, progress, None, with_choices)
        with suppress(KeyboardInterrupt), closing(batches):
            for batch in batches:
                stop = self.done + batch.games
                game = np.arange(self.done, stop).repeat(players)
                seed = self._seeds(self.done, stop).repeat(players)
                parts = game, seed, np.tile(np.arange(players), batch.games), *batch.tallies
                for column, part in zip(columns.values(), parts, strict=True):
                    column[self.done * players : stop * players] = part
                self.done = stop
        return {name: column[: self.done * players] for name, column in columns.items()}

    def results(self, n_jobs: int | None, progress: bool) -> pd.DataFrame:
        """A row for each game and player."""
        return self._frame(self.columns(n_jobs, progress, with_choices=True))

    def listed(self, listing: Listing, n_jobs: int | None, progress: bool) -> pd.DataFrame:
        """A row for each pop, or for each move."""
        parts, moves = [np.empty((0, len(LISTED[listing])), np.int32)], dict[str, int]()
        batches = self._batches(n_jobs, progress, listing, with_choices=True)
        with suppress(KeyboardInterrupt), closing(batches):
            for batch in batches:
                part = np.array(batch.listed)
                part[:, 0] += self.done
                if listing == "moves":
                    codes = [moves.setdefault(move, len(moves)) for move in batch.moves]
                    part[:, MOVE] = np.array(codes, np.int32)[part[:, MOVE]]
                parts, self.done = [*parts, part], self.done + batch.games
        columns: dict[str, Any] = {
            name: np.concatenate([part[:, index] for part in parts])
            for index, name in enumerate(LISTED[listing])
            if name != "place"
        }
        columns["seed"] = self._seeds(0, self.done)[columns["game"]]
        if listing == "pops":
            columns["color"] = _labels(columns["color"], list(map(str, COLORS)))
        else:
            columns["move"] = _labels(columns["move"], list(moves), order=sorted(moves))
        return self._frame(columns)

    def _seeds(self, start: int, stop: int) -> NDArray[np.int64]:
        return game_seeds(self.seed, np.arange(self.first + start, self.first + stop))

    def _batches(
        self, n_jobs: int | None, progress: bool, listing: Listing, with_choices: bool
    ) -> Generator[Batch, None, None]:
        """Whoever takes a batch adds its games to `done`."""
        n_jobs = job_count(n_jobs)
        plan = Plan(self.bots, self.names, self.options, listing)
        plan.with_choices = with_choices and not plan.has_plain_bots  # else the seed says it all
        compiled = self.in_step and has_numba()
        least, most = self._batch_sizes(plan) if compiled else (1, 16 if self.in_step else 10)
        size = max(least, min(most, -(-self.games // (4 * effective_n_jobs(n_jobs)))))
        starts = range(0, self.games, size)
        seeds = (self._seeds(start, min(start + size, self.games)) for start in starts)
        work = partial(in_step if self.in_step else by_engine, plan=plan)
        batches = spread(work, seeds, n_jobs, threads=compiled and plan.has_plain_bots)
        with closing(batches), progress_bar(self.games, " games", progress) as update:
            try:
                for batch, start in zip(batches, starts, strict=True):
                    self.choices += batch.choices
                    yield batch
                    if self.done < min(start + size, self.games):
                        return  # the batch was interrupted
                    update(self.done)
            finally:
                plan.stopped = True

    def _batch_sizes(self, plan: Plan) -> tuple[int, int]:
        """The fewest and the most games for a worker in compiled code."""
        if not plan.has_plain_bots:
            return 256, 1024
        return 1000, 5000 if any(bot is greedy for bot in self.bots) else 25_000

    def _can_go_in_step(self) -> bool:
        if not all(map(offers_steps, self.bots)):
            return False
        if not can_pack(self.model):
            why = f"Playing with the plain engine, because compiled play needs {LIMITS}."
            warnings.warn(why, stacklevel=_CALLER)
            return False
        if self.games > 1000 and not has_numba():
            advice = "Install the extra 'fast', which is Numba, for far quicker games."
            warnings.warn(f"Playing in plain Python. {advice}", stacklevel=_CALLER)
        return InStep.seat(self.model, self.bots, self.names) is not None

    def _frame(self, columns: dict[str, Any]) -> pd.DataFrame:
        if self.done < self.games:
            finished = f"{self.done:,} of {self.games:,} games"
            warnings.warn(f"Interrupted: the table holds the first {finished}.", stacklevel=_CALLER)
        first = {name: columns[name] for name in ("game", "seed", "player")}
        first["bot"] = _labels(columns["player"], list(map(as_text, self.names)))
        return pd.DataFrame(first | columns | {"recipe": self._recipes(first["game"])}, copy=False)

    def _recipes(self, games: NDArray[np.int32]) -> Any:
        """All that `replay` needs beside the seed. With `run` it can mend a rounded seed."""
        bots = distinct_names(self.bots)
        recipe = {"bots": bots, "names": self.names != bots and self.names, **self.options}
        recipe |= {"rules": changes(self.model.rules), "start": arguments_of(self.model.start)}
        text = json.dumps(
            {key: value for key, value in recipe.items() if value} | {"run": self.seed}
        )
        if Plan(self.bots, self.names, self.options).has_plain_bots:
            return _labels(np.zeros(len(games), np.int8), [text])
        choices = self.choices[: self.done]
        return _labels(games, [f'{text[:-1]}, "moves": "{moves}"}}' for moves in choices])


def _labels(indexes: Any, labels: Sequence[str], order: Sequence[str] | None = None) -> Any:
    kinds = {label: code for code, label in enumerate(dict.fromkeys(order or labels))}
    codes = np.array([kinds[label] for label in labels], np.int8 if len(kinds) < 100 else np.int32)
    return pd.Categorical.from_codes(codes[indexes], pd.Index(list(kinds)))
