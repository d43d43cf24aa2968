"""The two halves of training: playing games, and learning from their diaries by TD(λ).

A diary has a row of numbers for each turn of each game: the position that the turn led to, and
what the best plan was worth if the turn was played carelessly.
"""

import numpy as np

from ...fast.compiler import CompileUnit, Matrix, Numbers, jit, jit_inline
from ...fast.dealing import deal
from ...fast.games import MOVES, SEED, TURNS_PLAYED, BitSetup, step, write_legal_moves
from ...fast.mover import Mover, is_unsettled
from ...fast.moves import MAX_MOVES, REDEEM, kind_of
from ...fast.rng import nth_random, random_index
from .evaluation import (
    USUAL_PRICE,
    Judge,
    Outlook,
    solo_risk,
    starts_of,
    value_of,
    weigh_amounts,
    weigh_shapes,
)
from .search import Scene, Turn, after, any_plan, best_rest, outlook_of
from .sight import guess_stacks, turn_of

TRAINING = CompileUnit("training", seconds=15)

_LAPSED, _BEST_VALUE, _BEST_RISK = range(14, 17)  # in a diary's row, after the position
ROW = 17

_WIDTH = 2  # of the beam
_NO_LAPSE, _GREEDY, _RANDOM = range(3)
_OWN_DRAWS = 1 << 32  # keeps the random numbers of lapses apart from those of the deal


@TRAINING.entry
@jit
def play_games(seeds: Numbers, game: Numbers, setup: BitSetup, scene: Scene, diary: Matrix) -> None:
    """`game` is a row to play on."""
    turns, options = setup.turns * setup.players, np.zeros(MAX_MOVES, np.int64)
    for number in range(len(seeds)):
        deal(game, setup, seeds[number])
        for played in range(turns):
            _play_turn(game, setup, scene, diary[number * turns + played], options)


@jit
def _play_turn(
    game: Numbers, setup: BitSetup, scene: Scene, row: Numbers, options: Numbers
) -> None:
    played, began, lapse = game[TURNS_PLAYED], game[MOVES], _lapse(game, setup)
    while game[TURNS_PLAYED] == played:
        guess_stacks(game, setup, scene.stacks)
        turn = turn_of(game, setup, scene.judge)
        plan = any_plan(turn, _WIDTH, scene)
        move = plan.first
        if game[MOVES] == began:
            outlook = outlook_of(Turn(plan.end, plan.hand, True, turn.later), scene)
            row[_LAPSED], row[_BEST_VALUE] = lapse, plan.value
            row[_BEST_RISK] = solo_risk(plan.end, outlook, scene.judge, 0)
        if lapse == _GREEDY and not is_unsettled(turn.mover, setup.rules):
            move = any_plan(Turn(turn.mover, turn.hand, False, 0), 1, scene).first
        elif lapse == _RANDOM and not turn.dropped:
            chance = nth_random(game[SEED], 2 * _OWN_DRAWS + game[MOVES])
            move = int(options[random_index(chance, write_legal_moves(game, setup, options))])
        if kind_of(move) < REDEEM:
            turn = after(turn, move, scene)
            outlook = outlook_of(turn, scene)
            _write(row, best_rest(turn.mover, outlook, scene)[1], outlook)
        step(game, setup, move)


@jit_inline
def _lapse(game: Numbers, setup: BitSetup) -> int:
    """Two games in five begin with careless turns: a coach must know what comes of those too."""
    seed, played = game[SEED], game[TURNS_PLAYED]
    has_lapses = random_index(nth_random(seed, _OWN_DRAWS), 5) < 2
    until = random_index(nth_random(seed, _OWN_DRAWS + 1), setup.turns * setup.players + 6)
    if (
        not has_lapses
        or played >= until
        or random_index(nth_random(seed, _OWN_DRAWS + 3 + played), 8) < 3
    ):
        return _NO_LAPSE
    return _GREEDY if random_index(nth_random(seed, _OWN_DRAWS + 2), 2) else _RANDOM


@TRAINING.entry
@jit
def learn(diary: Matrix, turns: int, judge: Judge, slowness: int) -> None:
    """From each player's last turn back, with λ = 1/2. `turns` are those of one player."""
    for start in range(0, len(diary), turns * judge.players):
        for player in range(judge.players):
            value = risk = 0  # as the later turns showed them
            for turn in range(turns - 1, -1, -1):
                row = diary[start + turn * judge.players + player]
                mover, outlook = _read(row)
                if outlook.turns:
                    _correct(mover, outlook, judge, value + risk, risk, slowness)
                own_value = value_of(mover, outlook, judge)
                own_risk = solo_risk(mover, outlook, judge, 0)
                if row[_LAPSED]:  # what followed a lapse says nothing about the turn before it
                    value, risk = row[_BEST_VALUE], row[_BEST_RISK]
                elif outlook.turns:
                    value, risk = (value + own_value) // 2, (risk + own_risk) // 2
                else:
                    value, risk = own_value, own_risk


@jit
def _correct(
    mover: Mover, outlook: Outlook, judge: Judge, score: int, risk: int, slowness: int
) -> None:
    """Move each weight that had a say by a small part of the error."""
    guessed_risk = solo_risk(mover, outlook, judge, 0)
    error = (score - value_of(mover, outlook, judge) - guessed_risk) * USUAL_PRICE // judge.price
    nudge = (error + slowness // 2) // slowness
    weigh_amounts(mover, outlook, judge, nudge)
    weigh_shapes(mover.marbles, starts_of(mover, outlook, judge), judge, nudge)
    solo_risk(mover, outlook, judge, (4 * (risk - guessed_risk) + slowness // 2) // slowness)


@jit_inline
def _write(row: Numbers, mover: Mover, outlook: Outlook) -> None:
    row[0], row[1], row[2], row[3] = mover.marbles
    row[4], row[5], row[6], row[7] = mover.points, mover.tokens, mover.new_tokens, mover.tokens_left
    row[8], row[9], row[10] = mover.board
    row[11], row[12], row[13] = mover.solo_left, outlook.turns, outlook.cards


@jit_inline
def _read(row: Numbers) -> tuple[Mover, Outlook]:
    marbles, board = (row[0], row[1], row[2], row[3]), (row[8], row[9], row[10])
    mover = Mover(marbles, row[4], row[5], row[6], row[7], board, row[11], 0, -1)
    return mover, Outlook(row[12], row[13])
