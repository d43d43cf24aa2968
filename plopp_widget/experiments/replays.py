"""A row of an experiment's table, opened as a game again.

The row needs its `seed` and its `recipe`, which is a JSON object:

    bots         the bots' own names. If there are no `moves`, these bots play the game again.
    names        the names that they were given
    moves        each move's place in `legal_moves()`, with spaces between
    unfinished   true if the game stops after `moves`
    run          the seed of the simulation, which with the row's `game` gives its seed
    seed         or the game's seed itself
    advanced, solo, rules, start      as for `Game`
"""

import json
import re
import warnings
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from ..bots.asking import move_by
from ..bots.registry import get_bot
from ..engine.checks import shown
from ..engine.colors import COLORS
from ..engine.position import Position
from ..engine.record import MAX_NAME
from ..engine.rules import Rules
from ..game import Game, change
from .batches import LISTED, move_rows, pop_rows
from .seeds import game_seeds

_ADVICE = "Has a spreadsheet rounded the seed, or cut the recipe short?"
_ROUNDED = (
    "the seed {} has lost its last digits, as it does when a spreadsheet saves it in a form such "
    "as 4.97E+14. Read the file as pandas wrote it, or run the simulation again."
)


def replay(row: Any) -> Game:
    """The game behind a row from `simulate`, its siblings or a league, such as `frame.iloc[0]`."""
    row = _one_row(row)
    if pd.isna(row["seed"]) or pd.isna(row["recipe"]) or row["recipe"] == "":
        raise ValueError("this row has no game: its seed or its recipe is empty")
    try:
        recipe, given = json.loads(row["recipe"]), _number(row["seed"])
        seed, doubt = _seed(given, recipe, _number(row.get("game")))
    except (AttributeError, TypeError, ValueError, OverflowError) as error:
        raise ValueError(f"the row with seed {row['seed']} gives no game. {_ADVICE}") from error
    if doubt >= 5:
        raise ValueError(_ROUNDED.format(row["seed"]))
    try:
        game = _played(seed, recipe)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"the row with seed {row['seed']} gives no game. {_ADVICE}") from error
    if mismatch := _mismatch(row, game):
        if doubt:
            raise ValueError(_ROUNDED.format(row["seed"]))
        warnings.warn(f"This game does not {mismatch}. {_ADVICE}", stacklevel=2)
    return game


def _one_row(row: Any) -> Mapping[str, Any]:
    if isinstance(row, pd.DataFrame):
        if "seed" not in row or row["seed"].nunique() != 1:
            raise ValueError("replay takes one row, such as frame.iloc[0], or the rows of one game")
        row = row.iloc[0]
    try:
        cells = dict(row._asdict() if isinstance(row, tuple) else row)  # type: ignore[attr-defined]
    except (AttributeError, TypeError, ValueError):
        cells = {}
    if not {"seed", "recipe"} <= cells.keys():
        raise TypeError(f"replay needs a row with seed and recipe, not {shown(row)}")
    return cells


def _number(value: Any) -> Any:
    """A file may bring a whole number back as a float, or as text in any country's style."""
    if isinstance(value, str):
        text = value.strip()
        if re.fullmatch(r"\d+|\d{1,3}([,.'\s]\d{3}){2,}", text):
            return int(re.sub(r"\D", "", text))
        value = text.replace(",", ".")
    with suppress(TypeError, ValueError):
        if not isinstance(value, int | np.integer) and float(value).is_integer():
            return int(float(value))
    return int(value) if isinstance(value, np.integer) else value


def _seed(given: int, recipe: dict[str, Any], number: Any) -> tuple[int, int]:
    """The game's seed, mended if it can be, and the zeros at its end that nothing vouches for."""
    digits = str(given)
    zeros = len(digits) - len(digits.rstrip("0")) if len(digits) > 10 else 0
    numbered = isinstance(number, int) and number >= 0
    known = recipe.get("seed")
    if known is None and numbered and "run" in recipe:
        known = int(game_seeds(recipe["run"], [number])[0])
    if known is not None and abs(known - given) < 10**zeros:
        return known, 0
    # Older recipes do not name their run. A true seed may end in zeros, so try the likely runs.
    if zeros and numbered and given in game_seeds(np.arange(2**16, dtype=np.uint64), [number]):
        return given, 0
    return given, zeros


def _played(seed: int, recipe: dict[str, Any]) -> Game:
    bots, names = recipe["bots"], recipe.get("names")
    game = Game(
        len(bots),
        seed=seed,
        advanced=recipe.get("advanced", False),
        solo=recipe.get("solo"),
        rules=Rules(**recipe.get("rules", {})),
        start=Position(**recipe.get("start", {})),
        names=names and list(map(_printable, names)),
    )
    change(game, lambda record: replace(record, bots=tuple(bots)))
    for choice in recipe.get("moves", "").split():
        game.play(game.legal_moves()[int(choice)])
    while not game.over and not recipe.get("unfinished"):
        if "moves" in recipe:
            raise ValueError("the moves end before the game does")
        move_by(get_bot(bots[game.current]), game)
    return game


def _printable(name: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in name[:MAX_NAME])


def _mismatch(row: Mapping[str, Any], game: Game) -> str | None:
    """What the row says that is not true of the game."""
    said = {name: _number(value) for name, value in row.items() if name != "recipe"}

    def holds(columns: tuple[str, ...], rows: list[tuple[Any, ...]]) -> bool:
        known = [(index, said[name]) for index, name in enumerate(columns) if name in said]
        return any(all(each[index] == value for index, value in known) for each in rows)

    if said.keys() & {"link", "size", "color"}:
        pops = [(*pop[:2], COLORS[pop[2]], *pop[3:]) for pop in pop_rows(game)]
        return None if holds(LISTED["pops"][1:], pops) else "hold the row's pop"
    if said.keys() & {"move", "number"}:
        said |= {"move": row["move"]} if "move" in row else {}
        return None if holds(LISTED["moves"][1:], move_rows(game)) else "hold the row's move"
    scores = list[tuple[Any, ...]](enumerate(game.scores))
    return None if holds(("player", "score"), scores) else "end on the row's score"
