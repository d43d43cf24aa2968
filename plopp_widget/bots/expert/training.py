"""`train_expert`, which learns the weights for any rules by self-play.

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

from ...engine.checks import flag, integer, job_count
from ...engine.rng import MASK, SplitMix64, mix
from ...engine.rules import STANDARD, Rules, deck
from ...fast.bitboard import fits_bitboards
from ...fast.compiler import Matrix, has_numba
from ...fast.games import BitSetup
from ...fast.packing import new_games, numbers, setup_of
from ...fast.rng import to_int64
from ...game import Game
from ...interrupts import uninterrupted
from ...locales import grouped, say
from ...progress import progress_bar
from .evaluation import POINT, DenseWeights, evaluator_for, training_turns
from .features import LAYOUT, MAX_TURNS, WEIGHT_COUNT
from .player import Expert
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


def train_expert(
    rules: Rules = STANDARD,
    *,
    advanced: bool = False,
    seed: int = 0,
    games: int | None = None,
    n_jobs: int | None = -1,
    progress: bool = True,
) -> Expert:
    """Train an expert for these rules from nothing, by letting it play against itself.

    It learns for one to four players and for solo at once. The same arguments give the same expert,
    whatever ``n_jobs`` and whatever the machine. An interrupt stops the training with a warning,
    and returns the expert as far as it has come.

    The expert also plays with other ``cards``, ``stacks``, ``tokens``, ``turns`` and
    ``solo_targets``, and in the basic game with other ``star_points``. It refuses a game that
    differs in anything else, or in ``advanced``.

    Args:
        rules: The rules to learn.
        advanced: Whether to learn the advanced game instead of the basic one.
        seed: Decides the deals and all other random numbers of the training.
        games: How many games to play. The default is 150,000, and fewer for a wider runway or for
            more turns. That takes about three minutes on two cores, and hours without Numba.
        n_jobs: How many threads play the games. -1 means one for each core.
        progress: Whether to show a progress bar.

    Returns:
        A bot at effort 0, so that studies with it are quick. ``get_bot(expert, effort=80_000)``
        lets it look ahead. For hints and reviews, pass it as ``expert`` to ``rank_moves``,
        ``review``, ``explain`` or ``PloppWidget``.

    Raises:
        ValueError: If width × (height + 1) is more than 62, or a card is larger than 4×4.

    Example:
        Leave out ``games`` to train an expert at full strength.

        >>> rules = Rules(height=5)
        >>> expert = train_expert(rules, games=2, progress=False)
        >>> expert
        <trained expert for Rules(height=5), from 2 games>
        >>> game = Game(seed=7, rules=rules)
        >>> expert(game) in game.legal_moves()
        True
    """
    advanced, seed = flag("advanced", advanced), integer("seed", seed, 0, MASK)
    if not fits_bitboards(Game(seed=0, rules=rules)):
        raise ValueError(say("expert.unlearnable"))
    games = _default_games(rules) if games is None else integer("games", games, 1, MAX_GAMES)
    threads = _thread_count(n_jobs)
    weights, done = _initial_weights(rules, advanced), 0
    with suppress(KeyboardInterrupt), progress_bar(games, " games", progress) as update:
        if games > 1000 and not has_numba():
            warnings.warn(say("expert.training.slow"), stacklevel=2)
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
    if done < games:
        counts = {"done": grouped(done), "games": grouped(games)}
        warnings.warn(say("expert.training.interrupted", None, **counts), stacklevel=2)
    return Expert(Weights.from_dense(weights, rules, advanced, done), effort=0)


def _default_games(rules: Rules) -> int:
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
