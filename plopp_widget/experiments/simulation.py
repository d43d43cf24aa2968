"""Many games between bots, as pandas tables whose rows open as games again."""

import pandas as pd

from ..engine.position import Position
from ..engine.rules import STANDARD, Rules
from .runs import Run
from .seating import Bots


def simulate(
    bots: Bots,
    games: int = 1000,
    *,
    seed: int = 0,
    n_jobs: int | None = None,
    advanced: bool = False,
    solo: str | None = None,
    rules: Rules = STANDARD,
    start: Position | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Play `games` games with a bot in each seat, and return a row for each game and player.

    A bot is a built-in one's name or a function `(game, rng) -> move`, and a dict gives the bots
    names. With a `start`, every game begins there, each with its own order of the unseen piles.
    `n_jobs` is joblib's: -1 uses every core. An interrupt returns the finished games.
    """
    run = Run(bots, games, seed, advanced=advanced, solo=solo, rules=rules, start=start)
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
    start: Position | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """The same games as `simulate` plays, with a row for each pop."""
    run = Run(bots, games, seed, advanced=advanced, solo=solo, rules=rules, start=start)
    return run.listed("pops", n_jobs, progress)


def simulate_moves(
    bots: Bots,
    games: int = 1000,
    *,
    seed: int = 0,
    n_jobs: int | None = None,
    advanced: bool = False,
    solo: str | None = None,
    rules: Rules = STANDARD,
    start: Position | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """The same games as `simulate` plays, with a row for each move.

    `parse_move(row.move)` is the move, and `replay(row).at(row.number)` the game before it.
    """
    run = Run(bots, games, seed, advanced=advanced, solo=solo, rules=rules, start=start)
    return run.listed("moves", n_jobs, progress)
