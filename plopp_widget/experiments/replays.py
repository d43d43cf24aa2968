"""A row of a simulation's table, opened as a game again."""

import json
import warnings
from contextlib import suppress
from dataclasses import replace
from typing import Any

import pandas as pd

from ..bots.asking import move_by
from ..bots.roster import get_bot
from ..engine.checks import shown
from ..engine.rules import Rules
from ..game import Game, change

_ADVICE = "Has a spreadsheet rounded the seed, or cut the recipe short?"


def replay(row: Any) -> Game:
    """The finished game behind a row from `simulate` or `simulate_pops`: `frame.iloc[0]`."""
    if isinstance(row, pd.DataFrame):
        if "seed" not in row or row["seed"].nunique() != 1:
            raise ValueError("replay takes one row, such as frame.iloc[0], or the rows of one game")
        row = row.iloc[0]
    try:
        row = row._asdict() if isinstance(row, tuple) else row  # type: ignore[attr-defined]
        seed, recipe = row["seed"], row["recipe"]
    except (AttributeError, IndexError, KeyError, TypeError):
        raise TypeError(f"replay needs a row with seed and recipe, not {shown(row)}") from None
    try:
        game = _played(_number(seed), json.loads(recipe))
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(f"the row with seed {seed} does not give a game. {_ADVICE}") from error
    said = _number(row.get("player")), _number(row.get("score"))
    if None not in said and said not in enumerate(game.scores):
        warnings.warn(f"This game does not end on the row's score. {_ADVICE}", stacklevel=2)
    return game


def _number(value: Any) -> Any:
    """A file may bring a whole number back as text or as a float."""
    with suppress(TypeError, ValueError):
        if float(value).is_integer():
            return int(float(value))
    return value


def _played(seed: int, recipe: dict[str, Any]) -> Game:
    names, choices = recipe.pop("bots"), recipe.pop("moves", None)
    game = Game(len(names), seed=seed, rules=Rules(**recipe.pop("rules", {})), **recipe)
    change(game, lambda record: replace(record, bots=tuple(names)))
    for choice in (choices or "").split():
        game.play(game.legal_moves()[int(choice)])
    while not game.over:
        move_by(get_bot(names[game.current]), game)
    return game
