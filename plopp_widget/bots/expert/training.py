"""`train_expert`: an expert for other rules, from games against itself.

It plays a round of games with the weights held still, on all cores, and then learns from them in
a fixed order. So the result depends on the seed, and not on the number of cores.
"""

import warnings
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from itertools import cycle, islice
from typing import Any, NamedTuple

import numpy as np

from ...engine.checks import flag, integer, job_count
from ...engine.rng import MASK, SplitMix64, mix
from ...engine.rules import STANDARD, Rules, deck
from ...fast.bitboard import fits_bitboards
from ...fast.compiler import has_numba
from ...fast.games import BitSetup
from ...fast.packing import new_games, numbers, setup_of
from ...fast.rng import to_int64
from ...game import Game
from ...interrupts import uninterrupted
from ...locales import say
from ...progress import progress_bar
from .evaluation import POINT
from .features import LAYOUT, MAX_TURNS, SIZE
from .player import Expert
from .scenes import scene_of, turns_to_learn
from .td_learning import ROW, TRAINING, learn, play_games
from .weights import knowledge_from

GAMES = 150_000  # by default, under the standard rules
MAX_GAMES = 100_000_000

# A round has a batch of games for each of these: the number of players, and the solo level.
_ROUND = (*[(1, None)] * 8, *[(1, "hard")] * 3, *[(2, None)] * 3, (3, None), (4, None))
_PLAIN_SECONDS = 0.2  # for a game, before it is compiled
_BATCH = 4  # games
_SLOWNESS = 256  # at first a weight moves by this part of the error; it doubles three times
_HOPE = 5.5  # points that it expects of a set at first


class _Batch(NamedTuple):
    setup: BitSetup
    seeds: list[int]


def train_expert(
    rules: Rules = STANDARD,
    *,
    advanced: bool = False,
    seed: int = 0,
    games: int | None = None,
    n_jobs: int | None = -1,
    progress: bool = True,
) -> Expert:
    """A bot that has learnt these rules from nothing, for any number of players and for solo.

    By default it plays as many `games` as take about three minutes on two cores. The same
    arguments give the same expert, whatever `n_jobs`. An interrupt returns what it has learnt.
    """
    advanced, seed = flag("advanced", advanced), integer("seed", seed, 0, MASK)
    if not fits_bitboards(Game(seed=0, rules=rules)):
        raise ValueError(say("expert.unlearnable"))
    games = _usual_games(rules) if games is None else integer("games", games, 1, MAX_GAMES)
    threads = _threads(n_jobs)
    weights, done = _first_weights(rules, advanced), 0
    with suppress(KeyboardInterrupt), progress_bar(games, " games", progress) as update:
        if games > 1000 and not has_numba():
            warnings.warn(say("expert.training.slow"), stacklevel=2)
        TRAINING.expect(games * _PLAIN_SECONDS)
        batches = _batches(rules, advanced, seed, games)
        with closing(
            _diaries(batches, weights, rules, threads if TRAINING.is_compiled else 1)
        ) as diaries:
            for (setup, seeds), diary in diaries:
                judge = scene_of(weights, rules, rules, setup).judge
                with uninterrupted():
                    learn(diary, setup.turns, judge, _SLOWNESS << 4 * done // games)
                    done += len(seeds)
                update(done)
    if done < games:
        counts = {"done": f"{done:,}", "games": f"{games:,}"}
        warnings.warn(say("expert.training.interrupted", None, **counts), stacklevel=2)
    return Expert(knowledge_from(weights, rules, advanced, done), effort=0)


def _usual_games(rules: Rules) -> int:
    """Fewer where games are longer, or where a turn has more moves and columns to judge."""
    turns = sum(players * turns_to_learn(rules, players) for players, _ in _ROUND)
    usual = sum(players * turns_to_learn(STANDARD, players) for players, _ in _ROUND)
    effort = max(turns / usual, 0.25) * max(rules.width / STANDARD.width, 1) ** 2
    return int(round(GAMES / effort, -3)) or 1000


def _threads(n_jobs: int | None) -> int:
    if job_count(n_jobs) in (None, 1):
        return 1
    from joblib import effective_n_jobs

    return min(int(effective_n_jobs(n_jobs)), len(_ROUND))


def _first_weights(rules: Rules, advanced: bool) -> Any:
    """Too hopeful, so that what has been tried looks worse than what has not."""
    marbles = np.mean([sum(map(len, card.columns)) for card in deck(rules)])
    pace = round(POINT * _HOPE * marbles / rules.min_size) * (2 if advanced else 1)
    weights, feature = np.zeros(SIZE, np.int32), LAYOUT["material"]
    _, turns, material, _ = np.indices(feature.shape)
    weights[feature.span] = (turns * pace + material * POINT).ravel()
    return weights


def _batches(rules: Rules, advanced: bool, seed: int, games: int) -> Iterator[_Batch]:
    """Their seeds have the top bit set, and those of `simulate` never do."""
    shortened = replace(rules, turns=[min(turns, MAX_TURNS) for turns in rules.turns])
    setups = cycle(
        setup_of(Game(players, seed=0, advanced=advanced, solo=solo, rules=shortened))
        for players, solo in _ROUND
        if turns_to_learn(rules, players)
    )
    rng = SplitMix64(mix(seed))
    for done in range(0, games, _BATCH):
        seeds = [to_int64(rng.next() | 1 << 63) for _ in range(min(_BATCH, games - done))]
        yield _Batch(next(setups), seeds)


def _diaries(
    batches: Iterator[_Batch], weights: Any, rules: Rules, threads: int
) -> Generator[tuple[_Batch, Any], None, None]:
    """No game is being played while the caller holds a diary, so it may change the weights."""

    def play(batch: _Batch) -> Any:
        setup, seeds = batch
        diary = np.zeros((len(seeds) * setup.turns * setup.players, ROW), np.int64)
        scene = scene_of(weights, rules, rules, setup)
        play_games(numbers(seeds), new_games(setup, 1)[0], setup, scene, diary)
        return diary

    with ThreadPoolExecutor(threads) as pool:
        while this_round := list(islice(batches, len(_ROUND))):
            diaries = list((pool.map if threads > 1 else map)(play, this_round))
            yield from zip(this_round, diaries, strict=True)
