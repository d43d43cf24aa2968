"""A step of the environments in compiled code. The rules are those of `fast.games.step`."""

from typing import Any, NamedTuple

from ..fast import dealing
from ..fast.bots import WEIGHED, advance, random_move
from ..fast.compiler import Numbers, jit, jit_inline
from ..fast.games import PLAYER, BitSetup, has_won, is_over, score_of, step
from ..fast.rng import below, draw
from .bit_observations import Codes, is_legal, observe
from .task import ANY_SEAT, Outcome

# An order is an action for the player to move, or one of these.
SKIP, LOOK, DEAL = range(-3, 0)  # leave the game alone; only observe it; begin a new one

# Beside each game lies a row about its episode.
SEED, DEALS, SEAT, SCORE = range(4)  # DEALS since the seed was given. SCORE before this step.
EPISODE_SIZE = 4

GAVE_UP = -1
_ORDERS_A_CALL = 1_000_000


class BitTask(NamedTuple):
    seat: int
    pays_wins: bool
    illegal_penalty: float
    seatings: Numbers  # for each seat of the agent: who sits in each seat


@jit
def step_episodes(arguments: tuple[Any, ...]) -> int:
    """The door to `_step_episodes`, in whose loop Numba need not count references to arrays."""
    return _step_episodes(*arguments)


@jit_inline
def _step_episodes(
    games: Numbers,
    episodes: Numbers,
    orders: Numbers,
    task: BitTask,
    setup: BitSetup,
    codes: Codes,
    work: Numbers,
    outcome: Outcome,
    first: int,
) -> int:
    """From row `first` on: carry out each order, and let the compiled opponents play.

    A game that comes to its agent or to its end gets its row of `outcome`. This returns the row to
    go on from, early if greedy has thought for long, or else `GAVE_UP` for `TooManyOrders`.
    """
    work[WEIGHED] = 0
    for row in range(first, len(games)):
        game, episode, order = games[row], episodes[row], orders[row]
        if order == SKIP:
            continue
        if order == DEAL or (order >= 0 and is_over(game, setup)):
            _deal(game, episode, task, setup)
        elif order >= 0:
            move = codes.moves[order]
            if game[PLAYER] == episode[SEAT] and not is_legal(game, move, setup, work):
                move, outcome.illegal[row] = random_move(game, setup, work), True
            step(game, setup, move)
        if not advance(game, setup, task.seatings[episode[SEAT]], work):
            return GAVE_UP
        outcome.over[row] = is_over(game, setup)
        if outcome.over[row] or game[PLAYER] == episode[SEAT]:
            reward = _reward(game, episode, task, setup)
            outcome.rewards[row] = reward - outcome.illegal[row] * task.illegal_penalty
            seen, mask = outcome.observations[row], outcome.masks[row]
            observe(game, episode[SEAT], setup, codes, work, seen, mask)
        if work[WEIGHED] > _ORDERS_A_CALL:
            return row + 1
    return len(games)


@jit_inline
def _deal(game: Numbers, episode: Numbers, task: BitTask, setup: BitSetup) -> None:
    seed = draw(~episode[SEED], episode[DEALS]) if episode[DEALS] else episode[SEED]
    dealing.deal(game, setup, seed)
    drawn = below(draw(draw(seed, 1), 1), setup.players)
    episode[SEAT] = drawn if task.seat == ANY_SEAT else task.seat
    episode[SCORE] = score_of(game, setup, episode[SEAT])
    episode[DEALS] += 1


@jit_inline
def _reward(game: Numbers, episode: Numbers, task: BitTask, setup: BitSetup) -> int:
    before, episode[SCORE] = episode[SCORE], score_of(game, setup, episode[SEAT])
    if not task.pays_wins:
        gain: int = episode[SCORE] - before
        return gain
    if not is_over(game, setup):
        return 0
    return 1 if has_won(game, setup, episode[SEAT]) else -1


@jit
def step_match(
    game: Numbers, action: int, setup: BitSetup, codes: Codes, work: Numbers, standing: Numbers
) -> bool:
    """Play the action, unless it is `LOOK`. False if it is illegal.

    `standing` gets the player to move, whether the game is over, the scores, and who has won.
    """
    if action != LOOK:
        if is_over(game, setup) or not is_legal(game, codes.moves[action], setup, work):
            return False
        step(game, setup, codes.moves[action])
    standing[0], standing[1] = game[PLAYER], is_over(game, setup)
    for player in range(setup.players):
        standing[2 + player] = score_of(game, setup, player)
        standing[2 + setup.players + player] = is_over(game, setup) & has_won(game, setup, player)
    return True
