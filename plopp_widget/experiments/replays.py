"""Turn a row of a simulation's, a league's or a room's table back into a game.

The row needs the columns `seed` and `recipe`. The recipe is a JSON object with these keys:

    bots         the name of the bot in each seat. Without `moves`, these bots play the game again.
                 In a room's table, it is null for a person.
    names        the names that the user gave the bots. In a room's table: each person's name, and
                 null for a bot.
    moves        the index of each move in `legal_moves()`, separated by spaces
    unfinished   true if the game stops after `moves`, as a forfeited game does
    run          the seed of the simulation. With the column `game` it gives the game's seed.
    seed         the game's seed, in place of `run` in a league, a room, and for long chosen seeds
    advanced, solo, rules, start      the arguments of `Game`
"""

import json
import re
import warnings
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from decimal import Decimal
from typing import Any

import numpy as np
import pandas as pd

from ..batch.results import MOVE_COLUMNS, POP_COLUMNS, move_rows, pop_rows
from ..batch.seeds import game_seeds
from ..bots.asking import move_by
from ..bots.registry import get_bot
from ..engine.checks import shown
from ..engine.colors import COLORS
from ..engine.position import Position
from ..engine.record import MAX_NAME
from ..engine.rules import Rules
from ..formats.spreadsheet import check_separator
from ..game import Game, change
from ..locales import say
from .stand_ins import shortened

SAFE_DIGITS = 10  # a spreadsheet may round a number that has more digits
_MAX_SUSPECT_ZEROS = 4  # a seed that ends in more zeros is taken to be rounded


def replay(row: Any) -> Game:
    """Return the game that a row of a simulation, a league or a room describes.

    Your own bots are not needed, because the row's ``recipe`` holds their moves. Only games among
    ``"random"`` and ``"greedy"`` leave the moves out, since the seed determines them.

    The table may have been saved as CSV or Parquet and read back. If a spreadsheet has rounded the
    seed to a form such as ``4.97260E+14``, the true seed is worked out from the recipe and the
    column ``game``.

    Args:
        row: A row from ``simulate``, ``simulate_pops`` or ``simulate_moves``, from a league's
            ``games`` or ``faults``, or from a room's ``games``. It may be ``frame.iloc[0]``, an
            item of ``frame.itertuples()``, a dict, or a table that holds the rows of one game.

    Returns:
        The finished game, with the names that you gave the bots. A game that was forfeited in a
        league ends where the bot failed.

    Raises:
        TypeError: If ``row`` is not a row with the columns ``seed`` and ``recipe``.
        ValueError: If a table does not hold exactly one game, the row was read from a CSV file
            with the wrong separator, or its seed or recipe is empty or damaged. A rounded seed
            counts as damaged in a table of version 0.1, whose recipes cannot restore it.

    Warns:
        UserWarning: If the game does not have the score, pop or move that the row states.

    Example:
        >>> import pandas as pd
        >>> simulate(["greedy", "random"], 2, seed=5, progress=False).to_csv("games.csv")
        >>> row = pd.read_csv("games.csv").iloc[0]
        >>> game = replay(row)
        >>> game.names
        ('Greedy bot', 'Random bot')
        >>> print(game.over, game.scores[row.player] == row.score)
        True True
    """
    row = _as_dict(row)
    if pd.isna(row["seed"]) or pd.isna(row["recipe"]) or row["recipe"] == "":
        raise ValueError(say("replay.empty"))
    cause = say("replay.likely_cause")
    damaged = say("replay.damaged", seed=row["seed"], cause=cause)
    try:
        recipe, stored_seed = json.loads(row["recipe"]), _parse_int(row["seed"])
        seed, suspect_zeros = _restore_seed(stored_seed, recipe, _parse_int(row.get("game")))
    except (AttributeError, TypeError, ValueError, OverflowError) as error:
        raise ValueError(damaged) from error
    if suspect_zeros > _MAX_SUSPECT_ZEROS:
        raise ValueError(say("replay.rounded", seed=row["seed"]))
    try:
        game = _play_recipe(seed, recipe)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        raise ValueError(damaged) from error
    if mismatch := _mismatch(row, game):
        if suspect_zeros:
            raise ValueError(say("replay.rounded", seed=row["seed"]))
        warnings.warn(say(mismatch, cause=cause), stacklevel=2)
    return game


def recipe_with_moves(
    bots: Sequence[str | None],
    names: Sequence[str | None],
    seed: int | None,
    choices: Iterable[int],
    **optional: object,
) -> str:
    """The recipe of one game. It repeats the seed, which a spreadsheet may round.

    `choices` are the moves' indexes in `legal_moves()`. Empty `optional` values are left out.
    """
    given = {key: value for key, value in optional.items() if value}
    moves = " ".join(map(str, choices))
    return json.dumps({"bots": bots, "names": names, "seed": seed, **given, "moves": moves})


def _as_dict(row: Any) -> dict[str, Any]:
    """Return the values of a row by column name, and check that seed and recipe are among them."""
    if isinstance(row, pd.DataFrame):
        if "seed" not in row:
            check_separator([*row.columns, *row.index.names], "seed")
            raise ValueError(say("replay.no_seed", columns=shown(list(row.columns))))
        if row["seed"].nunique() != 1:
            raise ValueError(say("replay.not_one_game"))
        row = row.iloc[0]
    try:
        values = dict(row._asdict() if isinstance(row, tuple) else row)  # type: ignore[attr-defined]
    except (AttributeError, TypeError, ValueError):
        raise TypeError(say("replay.not_a_row", value=shown(row))) from None
    if {"seed", "recipe"} <= values.keys():
        return values
    check_separator(values, "seed")
    # `itertuples` renames a column such as "game;seed" to "_0" or "_1", which hides the separator.
    if values.keys() - {"Index"} in ({"_0"}, {"_1"}):
        raise ValueError(say("replay.one_column"))
    raise TypeError(say("replay.other_columns", columns=shown(list(values))))


def _parse_int(value: Any) -> Any:
    """Return `value` as an int if it stands for a whole number, and otherwise unchanged.

    A file may give a whole number back as a float, or as text with any country's thousands
    separators and decimal mark.
    """
    if isinstance(value, int | np.integer):
        return int(value)
    if isinstance(value, str) and re.fullmatch(r"\d+|\d{1,3}([,.'\s]\d{3}){2,}", value.strip()):
        return int(re.sub(r"\D", "", value))
    with suppress(TypeError, ValueError):
        number = float(value.replace(",", ".") if isinstance(value, str) else value)
        if number.is_integer():
            return int(Decimal(repr(number)))  # 1e23 is 10**23, and not its nearest float
    return value


def _restore_seed(stored: int, recipe: dict[str, Any], game_number: Any) -> tuple[int, int]:
    """Undo a spreadsheet's rounding of a seed, if the recipe tells the true one.

    Return the seed, and how many zeros at its end may still come from rounding.
    """
    digits = str(stored)
    zeros = len(digits) - len(digits.rstrip("0")) if len(digits) > SAFE_DIGITS else 0
    has_number = isinstance(game_number, int) and game_number >= 0
    true_seed = recipe.get("seed")
    if true_seed is None and has_number and "run" in recipe:
        true_seed = int(game_seeds(recipe["run"], [game_number])[0])
    # A float keeps 53 bits of a long seed, and reading it from a file may cost the last few.
    if true_seed is not None and abs(true_seed - stored) < 10**zeros + (true_seed >> 50):
        return true_seed, 0
    # Recipes of version 0.1 have no `run`, and a true seed may end in zeros by chance. Accept the
    # seed if a simulation with any small seed gives it to the game with this number.
    small_seeds = np.arange(2**16, dtype=np.uint64)
    if zeros and has_number and stored in game_seeds(small_seeds, [game_number]):
        return stored, 0
    return stored, zeros


def _play_recipe(seed: int, recipe: dict[str, Any]) -> Game:
    bots, names = recipe["bots"], recipe.get("names")
    game = Game(
        len(bots),
        seed=seed,
        advanced=recipe.get("advanced", False),
        solo=recipe.get("solo"),
        rules=Rules(**recipe.get("rules", {})),
        start=Position(**recipe.get("start", {})),
        names=names and [name and _player_name(name) for name in names],
    )
    labels = tuple(bot and re.sub(r"[^\w -]", "_", bot) for bot in bots)  # as saved games need
    change(game, lambda record: replace(record, bots=labels))
    for index in recipe.get("moves", "").split():
        game.play(game.legal_moves()[int(index)])
    while not game.over and not recipe.get("unfinished"):
        if "moves" in recipe:
            raise ValueError(say("replay.too_few_moves"))
        move_by(get_bot(bots[game.current]), game)
    return game


def _player_name(given: str) -> str:
    """Shorten a name and blank its unprintable characters, so that `Game` accepts it."""
    name = shortened(given, MAX_NAME)
    # Emoji and some scripts need the two joiners, and an emoji may be newer than this Python.
    return "".join(
        each if each.isprintable() or each in "\u200c\u200d" or each > "\uffff" else " "
        for each in name
    )


def _mismatch(row: Mapping[str, Any], game: Game) -> str | None:
    """If the row disagrees with the game, return the key of the text that says how."""
    stated = {name: _parse_int(value) for name, value in row.items() if name != "recipe"}

    def is_among(true_rows: list[tuple[Any, ...]], columns: tuple[str, ...]) -> bool:
        values = {index: stated[name] for index, name in enumerate(columns) if name in stated}
        return any(all(each[i] == value for i, value in values.items()) for each in true_rows)

    if stated.keys() & {"link", "size", "color"}:
        pops = [(*pop[:2], COLORS[pop[2]], *pop[3:]) for pop in pop_rows(game)]
        return None if is_among(pops, POP_COLUMNS[1:]) else "replay.other_pop"
    if stated.keys() & {"move", "number"}:
        moves = [(*move[:3], str(move[3]), *move[4:]) for move in move_rows(game)]
        return None if is_among(moves, MOVE_COLUMNS[1:]) else "replay.other_move"
    scores = list[tuple[Any, ...]](enumerate(game.scores))
    return None if is_among(scores, ("player", "score")) else "replay.other_score"
