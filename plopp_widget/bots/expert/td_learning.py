"""The two halves of training: self-play, and learning from its games by TD(λ).

Self-play records *trajectories*, in a matrix with a row for each turn of each game. A row holds the
afterstate, which is the position at the end of the turn. It also says whether the player explored
in that turn instead of following the best plan, and what the best plan was worth.
"""

import numpy as np

from ...fast.compiler import CompileUnit, Matrix, Numbers, jit, jit_inline
from ...fast.dealing import deal
from ...fast.games import MOVES, SEED, TURNS_PLAYED, BitSetup, step, write_legal_moves
from ...fast.mover import Mover, is_unsettled
from ...fast.moves import MAX_MOVES, REDEEM, kind_of
from ...fast.rng import nth_random, random_index
from .evaluation import (
    STANDARD_SCALE,
    Evaluator,
    Upcoming,
    evaluate,
    pattern_offsets,
    solo_risk,
    sum_count_weights,
    sum_pattern_weights,
)
from .search import (
    SearchContext,
    TurnState,
    apply_move,
    best_completion,
    best_plan,
    current_turn,
    estimate_stacks,
    upcoming_of,
)

TRAINING = CompileUnit("training", seconds=20)

# Indexes into a row of a trajectory. The afterstate comes before these.
_EXPLORATION, _BEST_VALUE, _BEST_RISK = range(14, 17)
ROW_LENGTH = 17

# How a turn explores: not at all, by playing for the highest score at once, or by random moves.
_NO_EXPLORATION, _GREEDY, _RANDOM = range(3)

# Exploration takes its random numbers from far along the game's sequence, beyond those of the deal.
_EXPLORATION_DRAWS, _RANDOM_MOVE_DRAWS = 1 << 32, 2 << 32

_BEAM_WIDTH = 2


@TRAINING.entry
@jit
def self_play(
    seeds: Numbers, game: Numbers, setup: BitSetup, context: SearchContext, trajectories: Matrix
) -> None:
    """Play a game for each seed, and fill `trajectories`. `game` is the row to play on."""
    turns, options = setup.turns * setup.players, np.zeros(MAX_MOVES, np.int64)
    for number in range(len(seeds)):
        deal(game, setup, seeds[number])
        for turn in range(turns):
            _play_turn(game, setup, context, trajectories[number * turns + turn], options)


@jit
def _play_turn(
    game: Numbers, setup: BitSetup, context: SearchContext, row: Numbers, options: Numbers
) -> None:
    """Play one turn, and record it in `row`. `options` is space for a list of moves."""
    turns_before, moves_before = game[TURNS_PLAYED], game[MOVES]
    exploration = _exploration(game, setup)
    while game[TURNS_PLAYED] == turns_before:
        estimate_stacks(game, setup, context.stacks)
        turn = current_turn(game, setup, context.evaluator)
        plan = best_plan(turn, _BEAM_WIDTH, context)
        move = plan.first_move
        if game[MOVES] == moves_before:
            upcoming = upcoming_of(TurnState(plan.end, plan.hand, True, turn.later_turns), context)
            row[_EXPLORATION], row[_BEST_VALUE] = exploration, plan.value
            row[_BEST_RISK] = solo_risk(plan.end, upcoming, context.evaluator, 0)
        if exploration == _GREEDY and not is_unsettled(turn.mover, setup.rules):
            as_last_turn = TurnState(turn.mover, turn.hand, False, 0)
            move = best_plan(as_last_turn, 1, context).first_move
        elif exploration == _RANDOM and not turn.dropped:
            draw = nth_random(game[SEED], _RANDOM_MOVE_DRAWS + game[MOVES])
            move = int(options[random_index(draw, write_legal_moves(game, setup, options))])
        if kind_of(move) < REDEEM:  # a card, whose drop ends the turn
            turn = apply_move(turn, move, context)
            upcoming = upcoming_of(turn, context)
            _write_afterstate(row, best_completion(turn.mover, upcoming, context)[1], upcoming)
        step(game, setup, move)


@jit_inline
def _exploration(game: Numbers, setup: BitSetup) -> int:
    """How the current turn explores. A coach must also know the positions that beginners reach.

    Two games in five explore, either greedily or at random. They do so in five turns out of eight,
    from the start until a random turn.
    """
    seed, turn = game[SEED], game[TURNS_PLAYED]
    game_explores = _draw(seed, 0, 5) < 2
    until = _draw(seed, 1, setup.turns * setup.players + 6)
    if not game_explores or turn >= until or _draw(seed, 3 + turn, 8) < 3:
        return _NO_EXPLORATION
    return _GREEDY if _draw(seed, 2, 2) else _RANDOM


@jit_inline
def _draw(seed: int, nth: int, stop: int) -> int:
    """The game's nth random number for exploration, from 0 to `stop - 1`."""
    return random_index(nth_random(seed, _EXPLORATION_DRAWS + nth), stop)


@TRAINING.entry
@jit
def learn(trajectories: Matrix, turns: int, evaluator: Evaluator, inverse_rate: int) -> None:
    """Move the value of each afterstate towards its λ-return, with λ = 1/2.

    Each player has `turns` turns, which are visited from the last to the first. The learning rate
    is `1 / inverse_rate`. The solo risk is learnt in the same way, from a return of its own.
    """
    for start in range(0, len(trajectories), turns * evaluator.players):
        for player in range(evaluator.players):
            target = risk_target = 0
            for turn in range(turns - 1, -1, -1):
                row = trajectories[start + turn * evaluator.players + player]
                mover, upcoming = _read_afterstate(row)
                if upcoming.turns:
                    _update_weights(mover, upcoming, evaluator, target, risk_target, inverse_rate)
                value = evaluate(mover, upcoming, evaluator)
                risk = solo_risk(mover, upcoming, evaluator, 0)
                if row[_EXPLORATION]:
                    # The turn before must learn from good play, so the return is cut off here.
                    target, risk_target = row[_BEST_VALUE], row[_BEST_RISK]
                elif upcoming.turns:
                    target, risk_target = (target + value) // 2, (risk_target + risk) // 2
                else:
                    target, risk_target = value, risk


@jit
def _update_weights(
    mover: Mover,
    upcoming: Upcoming,
    evaluator: Evaluator,
    target: int,
    risk_target: int,
    inverse_rate: int,
) -> None:
    """Update the weights of the active features. The solo risk has four times the rate."""
    risk_error = risk_target - solo_risk(mover, upcoming, evaluator, 0)
    # A value is a score less a risk, so adding the risk's error leaves the error of the score.
    score_error = target - evaluate(mover, upcoming, evaluator) + risk_error
    delta = (score_error * STANDARD_SCALE // evaluator.scale + inverse_rate // 2) // inverse_rate
    sum_count_weights(mover, upcoming, evaluator, delta)
    offsets, width = pattern_offsets(mover, upcoming, evaluator), evaluator.rules.grid.width
    sum_pattern_weights(mover.marbles, offsets, evaluator, _pattern_delta(delta, width))
    solo_risk(mover, upcoming, evaluator, (4 * risk_error + inverse_rate // 2) // inverse_rate)


@jit_inline
def _pattern_delta(delta: int, width: int) -> int:
    """The update for the pattern weights, which is smaller on a runway wider than the standard.

    A weight that is active n times gets n updates and counts n times, so it moves the value n²
    times as far. The inner columns share their weights, so at the full rate learning would diverge.
    """
    damping = (max(width - 3, 1) ** 2 + 3) // 4  # 1 up to width 5, 3 at 6, and 13 at 10
    return (delta + damping // 2) // damping


@jit_inline
def _write_afterstate(row: Numbers, mover: Mover, upcoming: Upcoming) -> None:
    row[0], row[1], row[2], row[3] = mover.marbles
    row[4], row[5], row[6], row[7] = mover.points, mover.tokens, mover.new_tokens, mover.tokens_left
    row[8], row[9], row[10] = mover.board
    row[11], row[12], row[13] = mover.solo_left, upcoming.turns, upcoming.card_counts


@jit_inline
def _read_afterstate(row: Numbers) -> tuple[Mover, Upcoming]:
    marbles, board = (row[0], row[1], row[2], row[3]), (row[8], row[9], row[10])
    mover = Mover(marbles, row[4], row[5], row[6], row[7], board, row[11], 0, -1)
    return mover, Upcoming(row[12], row[13])
