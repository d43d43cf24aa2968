"""Chooses the back end for a batch, and compiles what a large job will need before it begins."""

import warnings
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ..bots import basic
from ..bots.expert.compatibility import warn_of_stand_in, weights_for
from ..bots.expert.player import Expert
from ..bots.expert.search import QUICK_SEARCH, SEARCH, plain_seconds_for
from ..bots.expert.td_learning import TRAINING
from ..bots.registry import Bot, skilled
from ..fast.afterstates import AFTERSTATES
from ..fast.bitboard import fits_bitboards
from ..fast.compiler import CompileUnit, has_numba
from ..fast.compiler import limit_plain_time as limit_plain_time  # for a league's workers
from ..fast.history import HISTORY
from ..fast.observations import OBSERVATIONS
from ..fast.play import PLAY
from ..game import Game
from ..locales import say
from .bitboard_batch import BitboardBatch, plays_on_bitboards
from .engine_batch import EngineBatch
from .game_batch import BatchBot, GameBatch

Players = Sequence[Bot | None]  # None for a seat that the caller plays

# Rough seconds for one turn in plain Python. They only decide when to compile, and how to cut a job
# into batches.
_MOVE_SECONDS, _GREEDY_SECONDS, _OBSERVATION_SECONDS = 7e-5, 5e-4, 1e-4
_SPEED_UP = 150  # by compiling
_BATCH_SECONDS = 0.25  # an interrupt loses at most one batch
_SLOW_SECONDS = 10  # a job that takes longer without Numba gets a warning


class Pace(NamedTuple):
    """How best to cut a job into parts."""

    batch_size: int  # games to play side by side
    task_size: int  # the most games to hand to a worker at once
    in_threads: bool  # whether the games run in compiled code alone, which releases the GIL


def new_batch(
    model: Game,
    bots: Players | None = None,
    names: Sequence[str] = (),
    *,
    imagined: bool = False,
    record: bool = False,
) -> GameBatch:
    """A batch on bitboards if the rules and all bots allow it, and else in the plain engine.

    Both give the same results. Without `bots`, the caller plays every seat. Pass `record` in order
    to use the batch's `game`, `move_table` or `pop_table`.
    """
    bots = [None] * model.players if bots is None else bots
    if _uses_bitboards(model, bots):
        return BitboardBatch(model, bots, names, imagined, record)
    return EngineBatch(model, bots, names, imagined)


def prepare(model: Game, bots: Players, games: int, *, with_tables: bool = False) -> Pace:
    """Get ready for this many games: compile what it pays to compile, or load it from the cache.

    `with_tables` says that the tables of moves or pops will be wanted.
    """
    compiled_bots_only = all(bot is basic.random or bot is basic.greedy for bot in bots)
    if games == 1 and compiled_bots_only:  # too short to plan for, and a search asks very often
        return Pace(1, 1, in_threads=False)
    on_bitboards = _uses_bitboards(model, bots)
    costs = _plain_seconds(model, bots, on_bitboards, with_tables)
    for unit, seconds in costs.items():
        unit.expect(seconds * games)
    if not on_bitboards:
        return Pace(1, 10, in_threads=False)
    seconds = sum(cost / (_SPEED_UP if unit.is_compiled else 1) for unit, cost in costs.items())
    task_size = max(int(_BATCH_SECONDS / seconds), 1)
    # With more games than this, their arrays would no longer fit the processor's cache.
    batch_size = min(task_size, 1024 if compiled_bots_only else 256)
    return Pace(batch_size, task_size, compiled_bots_only and PLAY.is_compiled)


def warn_if_slow(model: Game, bots: Players, games: int, stacklevel: int) -> None:
    """Say so if the games will be much slower than usual, or if the expert will be weaker."""
    for bot in bots:
        if type(bot) is Expert:
            warn_of_stand_in(model, bot)
    if not fits_bitboards(model):
        if all(type(bot) is Expert or plays_on_bitboards(bot, model) for bot in bots):
            warnings.warn(say("compiler.too_large"), stacklevel=stacklevel + 1)
    elif not has_numba():
        costs = _plain_seconds(model, bots, _uses_bitboards(model, bots), with_tables=False)
        if games * sum(costs.values()) > _SLOW_SECONDS:
            warnings.warn(say("compiler.missing"), stacklevel=stacklevel + 1)


def all_units() -> tuple[CompileUnit, ...]:
    """All the code that Plopp can compile."""
    return PLAY, HISTORY, AFTERSTATES, OBSERVATIONS, SEARCH, QUICK_SEARCH, TRAINING


def _uses_bitboards(model: Game, bots: Players) -> bool:
    return fits_bitboards(model) and all(plays_on_bitboards(bot, model) for bot in bots)


def _plain_seconds(
    model: Game, bots: Players, on_bitboards: bool, with_tables: bool
) -> dict[CompileUnit, float]:
    """For each unit that one game will use: about how long it takes in plain Python."""
    costs: dict[CompileUnit, float] = defaultdict(float)
    for bot in bots:
        if on_bitboards:
            costs[PLAY] += _GREEDY_SECONDS if bot is basic.greedy else _MOVE_SECONDS
            if with_tables:
                costs[HISTORY] += _MOVE_SECONDS
            if bot is None:
                costs[OBSERVATIONS] += _OBSERVATION_SECONDS
            if isinstance(bot, BatchBot):
                costs[bot.unit] += bot.plain_seconds
        expert = Expert(effort=0) if bot is skilled else bot
        if type(expert) is Expert and weights_for(model, expert):
            costs[QUICK_SEARCH if on_bitboards else SEARCH] += plain_seconds_for(expert.effort)
    turns = model.turns - model.turn + 1
    return {unit: seconds * turns for unit, seconds in costs.items()}
