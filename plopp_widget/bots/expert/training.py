"""Learns the weights for any rules by self-play, for `train_expert`.

Training goes in rounds. A round plays several batches of games with fixed weights, on all cores,
and then learns from them in a fixed order. So the result does not depend on the number of cores.
"""

import warnings
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import replace
from itertools import cycle, islice
from typing import NamedTuple

import numpy as np

from ...engine.checks import job_count
from ...engine.rng import SplitMix64, mix
from ...engine.rules import STANDARD, Rules, deck
from ...fast.compiler import Matrix, has_numba
from ...fast.games import BitSetup
from ...fast.packing import new_games, numbers, setup_of
from ...fast.rng import to_int64
from ...game import Game
from ...interrupts import uninterrupted
from ...locales import say
from ...progress import Update
from .compatibility import check_learnable
from .evaluation import POINT, DenseWeights, evaluator_for, training_turns
from .features import LAYOUT, MAX_TURNS, WEIGHT_COUNT
from .search import new_context
from .td_learning import ROW_LENGTH, TRAINING, learn, self_play
from .weights import Weights

GAMES = 150_000  # the default under the standard rules
MAX_GAMES = 100_000_000

# The number of players and the solo level, for each batch of a round.
_ROUND = (*[(1, None)] * 8, *[(1, "hard")] * 3, *[(2, None)] * 3, (3, None), (4, None))
_BATCH_SIZE = 4  # games
_PLAIN_SECONDS = 0.1  # about how long a game takes in plain Python
_INVERSE_RATE = 256  # the learning rate starts at 1/256, and halves after each quarter of the games
_OPTIMISTIC_SET_POINTS = 5.5  # what the initial weights expect for each set of the smallest size


class _Batch(NamedTuple):
    setup: BitSetup
    seeds: list[int]


def train_weights(
    model: Game, seed: int, games: int, n_jobs: int | None, update: Update
) -> Weights:
    """Learn the model's rules and variant. After an interrupt, the weights have fewer `games`."""
    check_learnable(model)
    rules, advanced = model.rules, model.advanced
    threads = _thread_count(n_jobs)
    weights, done = _initial_weights(rules, advanced), 0
    with suppress(KeyboardInterrupt):
        if games > 1000 and not has_numba():
            warnings.warn(say("expert.training.slow"), stacklevel=3)
        TRAINING.expect(games * _PLAIN_SECONDS)
        if not TRAINING.is_compiled:
            threads = 1  # plain Python holds the GIL
        batches = _batches(rules, advanced, seed, games)
        with closing(_play_in_rounds(batches, weights, rules, threads)) as played:
            for (setup, seeds), trajectories in played:
                evaluator = evaluator_for(weights, rules, rules, setup)
                halvings = 4 * done // games
                with uninterrupted():
                    learn(trajectories, setup.turns, evaluator, _INVERSE_RATE << halvings)
                    done += len(seeds)
                update(done)
    return Weights.from_dense(weights, rules, advanced, done)


def default_games(rules: Rules) -> int:
    """About as many games as take the time of `GAMES` standard ones.

    A wider runway has more moves, and more columns to evaluate for each, so width counts twice.
    """
    turns = sum(players * training_turns(rules, players) for players, _ in _ROUND)
    standard_turns = sum(players * training_turns(STANDARD, players) for players, _ in _ROUND)
    cost = max(turns / standard_turns, 0.25) * max(rules.width / STANDARD.width, 1) ** 2
    return int(round(GAMES / cost, -3)) or 1000


def _thread_count(n_jobs: int | None) -> int:
    if job_count(n_jobs) in (None, 1):
        return 1
    from joblib import effective_n_jobs

    return min(int(effective_n_jobs(n_jobs)), len(_ROUND))


def _initial_weights(rules: Rules, advanced: bool) -> DenseWeights:
    """Optimistic initialisation: untried positions look best, so self-play tries them."""
    card_marbles = np.mean([sum(map(len, card.columns)) for card in deck(rules)])
    turn_value = round(POINT * _OPTIMISTIC_SET_POINTS * card_marbles / rules.min_size)
    if advanced:
        turn_value *= 2
    weights, feature = np.zeros(WEIGHT_COUNT, np.int32), LAYOUT["material"]
    _, turns, material, _ = np.indices(feature.shape)
    weights[feature.span] = (turns * turn_value + material * POINT).ravel()
    return weights


def _batches(rules: Rules, advanced: bool, seed: int, games: int) -> Iterator[_Batch]:
    """The games to play. Their seeds have the top bit set, so `simulate` never deals these."""
    shortened = replace(rules, turns=[min(turns, MAX_TURNS) for turns in rules.turns])
    setups = cycle(
        setup_of(Game(players, seed=0, advanced=advanced, solo=solo, rules=shortened))
        for players, solo in _ROUND
        if training_turns(rules, players)
    )
    rng = SplitMix64(mix(seed))
    for done in range(0, games, _BATCH_SIZE):
        seeds = [to_int64(rng.next() | 1 << 63) for _ in range(min(_BATCH_SIZE, games - done))]
        yield _Batch(next(setups), seeds)


def _play_in_rounds(
    batches: Iterator[_Batch], weights: DenseWeights, rules: Rules, threads: int
) -> Generator[tuple[_Batch, Matrix], None, None]:
    """Yield each batch with its trajectories.

    A round is played to its end before any of it is yielded, so the caller may change `weights`.
    """

    def play(batch: _Batch) -> Matrix:
        setup, seeds = batch
        trajectories = np.zeros((len(seeds) * setup.turns * setup.players, ROW_LENGTH), np.int64)
        context = new_context(evaluator_for(weights, rules, rules, setup), setup)
        self_play(numbers(seeds), new_games(setup, 1)[0], setup, context, trajectories)
        return trajectories

    with ThreadPoolExecutor(threads) as pool:
        while this_round := list(islice(batches, len(_ROUND))):
            results = list((pool.map if threads > 1 else map)(play, this_round))
            yield from zip(this_round, results, strict=True)
