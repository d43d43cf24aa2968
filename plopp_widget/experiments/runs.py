"""One simulation: its games are cut into tasks for the workers, and their results are joined."""

import json
import warnings
from collections.abc import Callable, Generator, Sequence
from contextlib import closing, suppress
from functools import partial
from typing import Any, Literal, NamedTuple

import numpy as np
import pandas as pd
from joblib import effective_n_jobs
from numpy.typing import NDArray

from ..batch.backends import new_batch, prepare, warn_if_slow
from ..batch.encoding import all_moves
from ..batch.game_batch import GameBatch, Seeds
from ..batch.results import MOVE_COLUMNS, POP_COLUMNS, SLOT_COLUMNS, TOTALS, cards_of
from ..batch.seeds import game_seeds
from ..bots import basic
from ..bots.registry import Bots, bots_and_names, distinct_names
from ..engine.checks import integer, items, job_count
from ..engine.colors import COLORS
from ..engine.moves import Drop
from ..engine.position import arguments_of
from ..engine.rng import MASK
from ..engine.rules import MAX_PLAYERS, changes
from ..formats.spreadsheet import as_text
from ..game import Game
from ..locales import grouped, say
from ..progress import Update, progress_bar
from .parallel import map_in_order
from .replays import SAFE_DIGITS
from .stand_ins import table_names

MAX_GAMES = 100_000_000
MAX_SEEDS = 1_000_000


class Default(int):
    """An argument's default, which can be told from the same number given by the caller."""


GAMES, SEED = Default(1000), Default(0)

Kind = Literal["games", "pops", "moves"]  # what a table has a row for
Columns = dict[str, NDArray[Any]]
SeedsOf = Callable[[NDArray[Any]], Seeds]  # gives the seeds of the games with these numbers

_COLUMNS = {
    "games": ("game", "player", *TOTALS),
    "pops": POP_COLUMNS,
    "moves": tuple(name for name in MOVE_COLUMNS if name != "choice"),
}


class Part(NamedTuple):
    """The results of games that were played as one batch."""

    games: int
    columns: Columns
    choices: list[str]  # for each game's recipe: the index in `legal_moves()` of each of its moves


class Simulation(NamedTuple):
    """All that a worker needs in order to play some of the games."""

    model: Game
    bots: Sequence[Any]
    names: Sequence[str]
    numbers: range  # of all its games
    kind: Kind
    with_choices: bool
    stopped: list[bool]  # an item here tells threads to give up, since no interrupt reaches them

    @property
    def with_tables(self) -> bool:
        return self.with_choices or self.kind != "games"

    def play(self, task: tuple[range, Seeds]) -> list[Part]:
        """Play the games with these numbers and seeds. An interrupt keeps the finished batches."""
        (numbers, seeds), model, bots, parts = task, self.model, self.bots, []
        with suppress(KeyboardInterrupt):
            games_left = self.numbers.stop - numbers.start
            size = prepare(model, bots, games_left, with_tables=self.with_tables).batch_size
            batch = new_batch(model, bots, self.names, record=self.with_tables)
            batch.stopped = self.stopped
            for start in range(0, len(numbers), size):
                batch.reset(np.array(seeds[start : start + size]))  # joblib's may be read-only
                parts.append(self._part(batch, numbers[start]))
        return parts

    def _part(self, batch: GameBatch, first: int) -> Part:
        choices, moves = [], {}
        if self.with_choices or self.kind == "moves":
            moves = dict(zip(MOVE_COLUMNS, batch.move_table().T, strict=True))
        if self.with_choices:
            ends = np.searchsorted(moves["game"], np.arange(1, len(batch)))
            choices = [
                " ".join(map(str, each.tolist())) for each in np.split(moves["choice"], ends)
            ]
        if self.kind == "games":
            game, player = np.indices(batch.scores.shape)
            found: dict[str, Any] = {"game": game, "player": player, **batch.totals()}
        elif self.kind == "pops":
            found = dict(zip(POP_COLUMNS, batch.pop_table().T, strict=True))
        else:
            found = moves
        columns = {name: found[name].astype(np.int32).ravel() for name in _COLUMNS[self.kind]}
        columns["game"] += first
        return Part(len(batch), columns, choices)


def simulation_table(
    kind: Kind,
    bots: Bots,
    games: int,
    seed: int,
    seeds: Any,
    n_jobs: int | None,
    progress: bool,
    **options: Any,
) -> pd.DataFrame:
    """The table of `simulate`, `simulate_pops` or `simulate_moves`. `options` go to `Game`."""
    players, names = bots_and_names(bots, 1, MAX_PLAYERS)
    seeds_of: SeedsOf
    if seeds is None:
        games, seed = integer("games", games, 1, MAX_GAMES), integer("seed", seed, 0, MASK)
        seeds_of, seed_type = partial(game_seeds, seed), "int64"
    elif isinstance(games, Default) and isinstance(seed, Default):
        seeds = _checked_seeds(seeds)
        games, seeds_of = len(seeds), seeds.take
        seed_type = "int64" if int(seeds.max()) < 2**63 else "uint64"
    else:
        raise TypeError(say("experiments.seeds_alone"))
    model, n_jobs = Game(len(players), seed=0, **options), job_count(n_jobs)
    warn_if_slow(model, players, games, stacklevel=3)
    names = table_names(players, names, model)
    # The seed alone decides a game between these two bots, so its recipe needs no moves.
    with_choices = not all(bot is basic.random or bot is basic.greedy for bot in players)
    simulation = Simulation(model, players, names, range(games), kind, with_choices, [])
    with progress_bar(games, " games", progress) as update:
        done, columns, choices = run(simulation, seeds_of, n_jobs, update)
    if done < games:
        counts = {"done": grouped(done), "games": grouped(games)}
        warnings.warn(say("experiments.interrupted_games", None, **counts), stacklevel=3)

    game, player = columns.pop("game"), columns.pop("player")
    slots = [columns.pop(name) for name in SLOT_COLUMNS if name in columns]
    table: dict[str, Any] = {
        "game": game,
        "seed": _seed_column(seeds_of, game, seed_type),
        "player": player,
        "bot": _categorical(player, list(map(as_text, names))),
        **columns,
    }
    if kind == "pops":
        table["color"] = _categorical(columns["color"], list(map(str, COLORS)))
    elif kind == "moves":
        actions, indexes = np.unique(columns["move"], return_inverse=True)
        moves = [all_moves(model.rules)[action] for action in actions]
        texts = list(map(str, moves))
        table["move"] = _categorical(indexes, texts, order=sorted(texts))
        played = np.array([move.card if isinstance(move, Drop) else -1 for move in moves], np.int8)
        table |= _card_columns(model, np.stack(slots, axis=1), played[indexes])
    table["recipe"] = _recipes(simulation, game, choices, seed if seeds is None else seeds[:done])
    return pd.DataFrame(table, copy=False)


def _checked_seeds(seeds: Any) -> Seeds:
    given = enumerate(items("seeds", seeds, 1, MAX_SEEDS))
    return np.array([integer(f"seeds[{n}]", seed, 0, MASK) for n, seed in given], np.uint64)


def run(
    simulation: Simulation,
    seeds_of: SeedsOf,
    n_jobs: int | None,
    update: Update = lambda done: None,
    threads: bool = False,
) -> Part:
    """The results of all games, or after an interrupt those of the first ones.

    `threads` prefers threads to processes, whichever bots play.
    """
    kind, games = simulation.kind, len(simulation.numbers)
    # The length of a table of games is known, so it is filled in place and needs no second copy.
    length = games * simulation.model.players if kind == "games" else 0
    columns = {name: np.empty(length, "bool" if name == "won" else "i4") for name in _COLUMNS[kind]}
    done, filled, pieces, choices = 0, 0, [columns], list[str]()
    parts = _parts(simulation, seeds_of, n_jobs, threads)
    with suppress(KeyboardInterrupt), closing(parts):
        for part in parts:
            rows = len(part.columns["game"])
            if kind == "games":
                for name, column in columns.items():
                    column[filled : filled + rows] = part.columns[name]
            else:
                pieces.append(part.columns)
            choices += part.choices
            done, filled = done + part.games, filled + rows
            update(done)
    if kind != "games":
        columns = {name: np.concatenate([piece[name] for piece in pieces]) for name in columns}
    return Part(done, {name: column[:filled] for name, column in columns.items()}, choices[:done])


def _parts(
    simulation: Simulation, seeds_of: SeedsOf, n_jobs: int | None, threads: bool
) -> Generator[Part, None, None]:
    model, numbers = simulation.model, simulation.numbers
    pace = prepare(model, simulation.bots, len(numbers), with_tables=simulation.with_tables)
    fair_share = -(-len(numbers) // (4 * effective_n_jobs(n_jobs)))
    size = max(pace.batch_size, min(pace.task_size, fair_share))
    starts = range(0, len(numbers), size)
    ranges = (numbers[start : start + size] for start in starts)
    tasks = ((each, seeds_of(np.arange(each.start, each.stop))) for each in ranges)
    threads = threads or pace.in_threads
    with closing(map_in_order(simulation.play, tasks, n_jobs, threads)) as results:
        try:
            for start, parts in zip(starts, results, strict=True):
                yield from parts
                if sum(part.games for part in parts) < len(numbers[start : start + size]):
                    return  # the task was interrupted
        finally:
            simulation.stopped.append(True)


def _seed_column(seeds_of: SeedsOf, games: NDArray[np.int32], dtype: str) -> NDArray[Any]:
    """It is computed in slices, whose temporary arrays stay small."""
    seeds, step = np.empty(len(games), dtype), 2**14
    for start in range(0, len(games), step):
        seeds[start : start + step] = seeds_of(games[start : start + step])
    return seeds


def _card_columns(model: Game, slots: NDArray[np.int32], played: NDArray[np.int8]) -> Columns:
    """`card` and `offered`, from each move's `SLOT_COLUMNS` and the slot that it plays, or -1."""
    patterns = list(map(str, cards_of(model)))
    card = np.where(played < 0, -1, slots[np.arange(len(slots)), played])
    shape = (len(patterns) + 1,) * len(SLOT_COLUMNS)
    offer, distinct = pd.factorize(np.ravel_multi_index(tuple(slots.T + 1), shape))
    offers = (np.transpose(np.unravel_index(distinct, shape)) - 1).tolist()
    texts = [" ".join([patterns[number] for number in each if number >= 0]) for each in offers]
    cards: Any = pd.Categorical.from_codes(card, pd.Index(patterns))
    return {"card": cards, "offered": _categorical(offer, texts)}


def _recipes(
    simulation: Simulation, games: NDArray[np.int32], choices: list[str], seeds: int | Seeds
) -> Any:
    """All that `replay` needs beside the seed, and what it needs to restore a rounded seed.

    `seeds` is the seed of the run, or else the chosen seed of each game.
    """
    model, names, bots = simulation.model, simulation.names, distinct_names(simulation.bots)
    recipe: dict[str, Any] = {
        "bots": bots,
        "names": names != bots and names,
        "advanced": model.advanced,
        "solo": model.solo,
        "rules": changes(model.rules),
        "start": arguments_of(model.start),
    }
    given = {key: value for key, value in recipe.items() if value}
    entries = []  # for each key that differs from game to game, its JSON in each game
    if isinstance(seeds, int):
        given["run"] = seeds
    elif (seeds >= 10**SAFE_DIGITS).any():
        entries.append([f'"seed": {seed}' for seed in seeds.tolist()])
    if simulation.with_choices:
        entries.append([f'"moves": "{moves}"' for moves in choices])
    text = json.dumps(given)
    if not entries:
        return _categorical(np.zeros(len(games), np.int8), [text])
    own = map(", ".join, zip(*entries, strict=True))
    return _categorical(games, [f"{text[:-1]}, {each}}}" for each in own])


def _categorical(indexes: Any, labels: Sequence[str], order: Sequence[str] | None = None) -> Any:
    """A column with `labels[index]` for each index. Several labels may be equal."""
    categories = {label: code for code, label in enumerate(dict.fromkeys(order or labels))}
    dtype = np.int8 if len(categories) < 100 else np.int32
    codes = np.array([categories[label] for label in labels], dtype)
    return pd.Categorical.from_codes(codes[indexes], pd.Index(list(categories)))
