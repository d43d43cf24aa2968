"""Many games between bots, as pandas tables whose rows open as games again."""

from __future__ import annotations

from collections.abc import Iterable

import pandas as pd

from ..bots.registry import Bots
from ..engine.position import Position
from ..engine.rules import STANDARD, Rules
from .runs import GAMES, SEED, simulation_table


def simulate(
    bots: Bots,
    games: int = GAMES,
    *,
    seed: int = SEED,
    seeds: Iterable[int] | None = None,
    n_jobs: int | None = None,
    advanced: bool = False,
    solo: str | None = None,
    rules: Rules = STANDARD,
    start: Position | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Play many games between bots, and return a table with a row for each game and player.

    One seed gives one table, for any ``n_jobs`` and with or without Numba, as long as your own bots
    keep no state and take their random numbers from ``rng``. Game ``n`` has the same seed whatever
    the bots and the rules. An interrupt returns the games that are finished, with a warning.

    Args:
        bots: One bot, a list in the order of the seats, or a dict that also gives them names. A
            bot is ``"random"``, ``"novice"``, ``"greedy"``, ``"skilled"``, ``"expert"``, or a
            function ``(game, rng) -> move``.
        games: How many games, up to 100 million.
        seed: The seed of the whole run, from which each game gets its own.
        seeds: In place of ``games`` and ``seed``, a seed for each game, as a list, range, array or
            column of up to a million. ``[7, 8]`` plays the deals of ``Game(seed=7)`` and
            ``Game(seed=8)``, in that order.
        n_jobs: How many cores to use, as in joblib. -1 uses all.
        advanced: Whether to play the advanced variant.
        solo: The level of a solo game: ``"easy"``, ``"medium"`` or ``"hard"``.
        rules: The rules to play by.
        start: A `Position` at which every game begins, each with its own order of the piles.
        progress: Whether to show a progress bar if the run takes more than a moment.

    Returns:
        A table with these columns.

        - ``game``, ``seed``: the game's number, and the seed of its deal in ``Game(seed=seed)``
        - ``player``, ``bot``: the seat, counted from 0, and the name of the bot in it. An expert
          that has not learnt these rules has ``(stand-in)`` after its name.
        - ``score``, ``won``: the final score, and whether it wins or shares the win
        - ``pops``, ``chains``, ``longest_chain``: the sets popped, the drops that popped two or
          more, and the most sets in one drop
        - ``tokens_won``, ``tips``, ``moves``: this player's totals since the start
        - ``stars``, ``solo_done``: the stars held and the solo cards done at the end
        - ``recipe``: what `replay` needs, beside the seed, to open the game again

    Raises:
        BotError: If a bot raises an error or moves illegally.
        ValueError: If an argument is out of range, or names no built-in bot.
        TypeError: If ``seeds`` is given together with ``games`` or ``seed``.

    Example:
        >>> games = simulate(["greedy", "random"], 3)
        >>> games[["game", "bot", "score", "won"]].head(2)
           game     bot  score    won
        0     0  greedy     54   True
        1     0  random     38  False
    """
    options = {"advanced": advanced, "solo": solo, "rules": rules, "start": start}
    return simulation_table("games", bots, games, seed, seeds, n_jobs, progress, **options)


def simulate_pops(
    bots: Bots,
    games: int = GAMES,
    *,
    seed: int = SEED,
    seeds: Iterable[int] | None = None,
    n_jobs: int | None = None,
    advanced: bool = False,
    solo: str | None = None,
    rules: Rules = STANDARD,
    start: Position | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Play the same games as `simulate`, and return a table with a row for each pop.

    Args:
        bots: One bot, a list in the order of the seats, or a dict that also gives them names.
        games: How many games, up to 100 million.
        seed: The seed of the whole run.
        seeds: In place of ``games`` and ``seed``, a seed for each game.
        n_jobs: How many cores to use, as in joblib. -1 uses all.
        advanced: Whether to play the advanced variant.
        solo: The level of a solo game.
        rules: The rules to play by.
        start: A `Position` at which every game begins.
        progress: Whether to show a progress bar if the run takes more than a moment.

    Returns:
        A table with ``game``, ``seed``, ``player``, ``bot`` and ``recipe`` as in `simulate`, and
        these columns.

        - ``turn``: the player's turn, counted from 1
        - ``color``, ``size``, ``points``: the set, and the point card that it won
        - ``link``: the set's place in its chain, counted from 1

    Raises:
        BotError: If a bot raises an error or moves illegally.
        ValueError: If an argument is out of range, or names no built-in bot.
        TypeError: If ``seeds`` is given together with ``games`` or ``seed``.

    Example:
        >>> pops = simulate_pops("greedy", 3)
        >>> int(pops["size"].min())
        3
    """
    options = {"advanced": advanced, "solo": solo, "rules": rules, "start": start}
    return simulation_table("pops", bots, games, seed, seeds, n_jobs, progress, **options)


def simulate_moves(
    bots: Bots,
    games: int = GAMES,
    *,
    seed: int = SEED,
    seeds: Iterable[int] | None = None,
    n_jobs: int | None = None,
    advanced: bool = False,
    solo: str | None = None,
    rules: Rules = STANDARD,
    start: Position | None = None,
    progress: bool = True,
) -> pd.DataFrame:
    """Play the same games as `simulate`, and return a table with a row for each move.

    Args:
        bots: One bot, a list in the order of the seats, or a dict that also gives them names.
        games: How many games, up to 100 million.
        seed: The seed of the whole run.
        seeds: In place of ``games`` and ``seed``, a seed for each game.
        n_jobs: How many cores to use, as in joblib. -1 uses all.
        advanced: Whether to play the advanced variant.
        solo: The level of a solo game.
        rules: The rules to play by.
        start: A `Position` at which every game begins.
        progress: Whether to show a progress bar if the run takes more than a moment.

    Returns:
        A table with ``game``, ``seed``, ``player``, ``bot`` and ``recipe`` as in `simulate`, and
        these columns.

        - ``turn``: the player's turn, counted from 1
        - ``number``: how many moves came before it in this game
        - ``move``: the move as text, which `parse_move` reads
        - ``options``: how many legal moves there were
        - ``pops``, ``gain``, ``score``: the sets that it popped, the change in the mover's score,
          and that score afterwards
        - ``card``: the pattern of the card that it dropped, as in ``Rules.cards`` and so not
          turned. It is missing for all other moves.
        - ``offered``: the patterns of the cards that lay face up before it, separated by spaces

    Raises:
        BotError: If a bot raises an error or moves illegally.
        ValueError: If an argument is out of range, or names no built-in bot.
        TypeError: If ``seeds`` is given together with ``games`` or ``seed``.

    Example:
        >>> moves = simulate_moves("greedy", 3)
        >>> best = moves.loc[moves.gain.idxmax()]
        >>> before = replay(best).at(best.number)
        >>> bool(before.after(parse_move(best.move)).scores[0] == best.score)
        True
    """
    options = {"advanced": advanced, "solo": solo, "rules": rules, "start": start}
    return simulation_table("moves", bots, games, seed, seeds, n_jobs, progress, **options)
