"""Fitting what an expert knows to the game at hand."""

from typing import Any

import numpy as np

from ...engine.rules import FACE_UP, STANDARD, Rules
from ...fast.games import STACKS, BitSetup
from .evaluation import USUAL_PRICE, Judge
from .features import MAX_TURNS
from .search import Scene


def scene_of(weights: Any, learnt: Rules, rules: Rules, setup: BitSetup) -> Scene:
    """For weights from games under `learnt`. `sight.guess_stacks` has yet to fill its stacks."""
    players = setup.players
    turns, pile = turns_to_learn(learnt, players), sum(learnt.tokens)
    scarce = sum(rules.tokens) * turns < pile * min(setup.turns, MAX_TURNS)
    horizon, usual_pile = max(turns - 1, 1), pile if scarce else 0
    judge = Judge(weights, price_of(rules), horizon, usual_pile, players, setup.rules)
    return Scene(judge, setup.pieces, np.zeros(setup.cards_at - STACKS, np.int64))


def turns_to_learn(rules: Rules, players: int) -> int:
    """Those of each player in a game of training. 0 if the deck is too short for so many."""
    return min(rules.turns[players - 1], (len(rules.cards) - FACE_UP + 1) // players, MAX_TURNS)


def price_of(rules: Rules) -> int:
    """It is never near 0, since marbles and tokens score even if point cards do not."""
    price = round(USUAL_PRICE * _average_card(rules) / _average_card(STANDARD))
    return max(price, USUAL_PRICE // 8)


def _average_card(rules: Rules) -> float:
    values = [value for stack in rules.stacks for tier in stack for value in tier]
    return sum(values) / len(values)
