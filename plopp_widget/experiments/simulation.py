"""Many games between bots, as pandas tables whose rows open as games again."""

import json
import warnings
from collections.abc import Generator, Mapping, Sequence
from contextlib import closing, suppress
from types import MethodType
from typing import Any

import numpy as np
import pandas as pd
from joblib import Parallel, delayed, effective_n_jobs
from numpy.typing import NDArray

from ..bots.asking import BotError
from ..bots.basic import greedy, random
from ..bots.roster import Bot, bot_name, get_bot
from ..engine.checks import integer, items
from ..engine.colors import COLORS
from ..engine.rules import MAX_PLAYERS, STANDARD, Rules, changes
from ..engine.splitmix import GAMMA, MASK, mix
from ..game import Game
from ..progress import progress_bar
from .batches import POP_COLUMNS, TALLIES, Batch, Player, by_engine, by_kernel

MAX_GAMES = 100_000_000
Bots = str | Bot | Sequence[str | Bot] | Mapping[str, str | Bot]


def simulate(
    bots: Bots,
    games: int = 1000,
    *,
    seed: int = 0,
    n_jobs: int | None = None,
    advanced: bool = False,
    solo: str | None = None,
    rules: Rules = STANDARD,
    progress: bool = True,
) -> pd.DataFrame:
    """Play `games` games with a bot in each seat, and return a row for each game and player.

    A bot is a built-in one's name or a function `(game, rng) -> move`, and a dict gives the bots
    names. `n_jobs` is joblib's: -1 uses every core. An interrupt returns the finished games.
    """
    run = Run(bots, games, seed, advanced=advanced, solo=solo, rules=rules)
    return run.results(n_jobs, progress)


def simulate_pops(
    bots: Bots,
    games: int = 1000,
    *,
    seed: int = 0,
    n_jobs: int | None = None,
    advanced: bool = False,
    solo: str | None = None,
    rules: Rules = STANDARD,
    progress: bool = True,
) -> pd.DataFrame:
    """The same games as `simulate` plays, with a row for each pop."""
    run = Run(bots, games, seed, advanced=advanced, solo=solo, rules=rules)
    return run.pops(n_jobs, progress)


def distinct_names(bots: Sequence[Bot]) -> list[str]:
    """Different bots with one name get numbers."""
    seen: dict[str, dict[object, int]] = {}
    names = []
    for bot in bots:
        namesakes = seen.setdefault(name := bot_name(bot), {})
        same = bot if isinstance(bot, MethodType) else id(bot)  # an object's == may do anything
        number = namesakes.setdefault(same, len(namesakes) + 1)
        names.append(f"{name} {number}" if number > 1 else name)
    return names


def named(bots: Bots, least: int, most: int) -> tuple[list[Bot], list[str]]:
    """The bots' functions, and what a table calls them."""
    given = [bots] if isinstance(bots, str) or callable(bots) else bots
    listed = list(given.values()) if isinstance(given, Mapping) else given
    found = [get_bot(bot) for bot in items("bots", listed, least, most)]
    return found, list(map(str, given)) if isinstance(given, Mapping) else distinct_names(found)


class Run:
    """A simulation from its game number `first` on. `done` counts its finished games."""

    def __init__(self, bots: Bots, games: int, seed: int, first: int = 0, **options: Any) -> None:
        self.bots, self.names = named(bots, 1, MAX_PLAYERS)
        self.first, self.games = first, integer("games", games, 1, MAX_GAMES)
        self.seed = integer("seed", seed, 0, MASK)
        model = Game(len(self.bots), seed=0, **options)
        self.options: dict[str, Any] = {
            "advanced": model.advanced,
            "solo": model.solo,
            "rules": model.rules,
        }
        self.done, self.choices = 0, list[str]()
        self.plain_bots = all(bot is random or bot is greedy for bot in self.bots)
        self.player = self._player()

    def columns(self, n_jobs: int | None, progress: bool) -> dict[str, Any]:
        """Each is filled while the workers go on, so that little is left for one core."""
        players, kinds = len(self.bots), dict.fromkeys(("game", "seed", "player", *TALLIES), "i4")
        kinds |= {"seed": "i8", "won": "bool"}
        columns = {name: np.empty(self.games * players, kind) for name, kind in kinds.items()}
        with (
            suppress(KeyboardInterrupt),
            closing(self._batches(n_jobs, progress, False)) as batches,
        ):
            for batch in batches:
                stop = self.done + batch.tallies.shape[1] // players
                game = np.arange(self.done, stop).repeat(players)
                seed = self._seeds(self.done, stop).repeat(players)
                parts = game, seed, np.tile(np.arange(players), stop - self.done), *batch.tallies
                for column, part in zip(columns.values(), parts, strict=True):
                    column[self.done * players : stop * players] = part
                self.done = stop
        return {name: column[: self.done * players] for name, column in columns.items()}

    def results(self, n_jobs: int | None, progress: bool) -> pd.DataFrame:
        columns = self.columns(n_jobs, progress)
        return self._frame(columns["game"], columns["seed"], columns["player"], columns)

    def pops(self, n_jobs: int | None, progress: bool) -> pd.DataFrame:
        parts = [np.empty((0, len(POP_COLUMNS)), np.int32)]
        with suppress(KeyboardInterrupt), closing(self._batches(n_jobs, progress, True)) as batches:
            for batch in batches:
                part = batch.pops.astype(np.int32)
                part[:, 0] += self.done
                self.done += batch.tallies.shape[1] // len(self.bots)
                parts.append(part)
        columns: dict[str, Any] = dict(zip(POP_COLUMNS, np.concatenate(parts).T, strict=True))
        columns["color"] = _labels(columns["color"], list(map(str, COLORS)))
        game, player = columns.pop("game"), columns.pop("player")
        return self._frame(game, self._seeds(0, self.done)[game], player, columns)

    def _seeds(self, start: int, stop: int) -> NDArray[np.int64]:
        """Each has 49 bits, so that it survives a float, and a spreadsheet's 15 digits."""
        steps = (self.first + np.arange(start + 1, stop + 1)).astype(np.uint64) * np.uint64(GAMMA)
        seeds: Any = mix(steps + np.uint64(mix(self.seed)))  # type: ignore[arg-type]
        return np.asarray(seeds >> np.uint64(15), np.int64)

    def _batches(
        self, n_jobs: int | None, progress: bool, with_pops: bool
    ) -> Generator[Batch, None, None]:
        if n_jobs is not None and not integer("n_jobs", n_jobs):
            raise ValueError("n_jobs must not be 0. Use 1 for one core and -1 for all.")
        compiled = self.player is by_kernel  # it lets go of the GIL, so threads will do
        largest = (5000 if greedy in self.bots else 25_000) if compiled else 10
        size = min(largest, -(-self.games // (4 * effective_n_jobs(n_jobs))))
        size = max(size, 1000) if compiled else size
        spans = [(start, min(start + size, self.games)) for start in range(0, self.games, size)]
        parallel = Parallel(n_jobs, return_as="generator", prefer="threads" if compiled else None)
        batches = parallel(
            delayed(self.player)(self._seeds(*span), self.bots, self.options, with_pops)
            for span in spans
        )
        try:
            with progress_bar(self.games, " games", progress) as update:
                for batch, (_, stop) in zip(batches, spans, strict=True):
                    self.choices += batch.choices
                    yield batch
                    if self.done < stop:
                        return  # the batch was interrupted
                    update(stop)
        except BotError as error:
            if (name := self.names[error.game.current]) != bot_name(self.bots[error.game.current]):
                error.add_note(f"In this run the bot is called {name!r}.")
            raise
        finally:
            with warnings.catch_warnings(action="ignore"):  # joblib's, about unused results
                batches.close()

    def _player(self) -> Player:
        if not self.plain_bots:
            return by_engine
        from ..fast import compiler, kernel

        if compiler.has_numba() and kernel.can_play(self.options["rules"]):
            return by_kernel
        if compiler.has_numba():
            why = "the fast kernel needs width × (height + 1) ≤ 62 and cards of at most 4×4"
            warnings.warn(f"Playing with the plain engine, because {why}.", stacklevel=4)
        elif self.games > 1000:
            advice = "Install the extra 'fast', which is Numba, for a far quicker one."
            warnings.warn(f"Playing with the plain engine. {advice}", stacklevel=4)
        return by_engine

    def _frame(self, game: Any, seed: Any, player: Any, columns: dict[str, Any]) -> pd.DataFrame:
        if self.done < self.games:
            finished = f"{self.done:,} of {self.games:,} games"
            warnings.warn(f"Interrupted: the table holds the first {finished}.", stacklevel=4)
        rules = changes(self.options["rules"])
        recipe = {"bots": distinct_names(self.bots), **self.options, "rules": rules}
        recipe = {key: value for key, value in recipe.items() if value}
        if self.plain_bots:  # the seed says it all
            recipes = _labels(np.zeros(len(game), np.int8), [json.dumps(recipe)])
        else:
            recipes = _labels(game, [json.dumps(recipe | {"moves": text}) for text in self.choices])
        first = {"game": game, "seed": seed, "player": player, "bot": _labels(player, self.names)}
        return pd.DataFrame(first | columns | {"recipe": recipes}, copy=False)


def _labels(indexes: Any, labels: list[str]) -> Any:
    kinds = {label: code for code, label in enumerate(dict.fromkeys(labels))}
    codes = np.array([kinds[label] for label in labels], np.int8 if len(kinds) < 100 else np.int32)
    return pd.Categorical.from_codes(codes[indexes], pd.Index(list(kinds)))
