"""Moves as numbers. Every move that a runway's size allows has one, whether it is legal or not."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from ..engine.cards import ROTATIONS
from ..engine.colors import COLORS
from ..engine.moves import Drop, Move, Pop, Redeem, Take, Tip
from ..engine.rules import FACE_UP, Rules
from ..game import Game

Mask = NDArray[np.int8]


def all_moves(rules: Rules) -> tuple[Move, ...]:
    """`all_moves(rules)[action]` is the move behind an action."""
    return _moves(rules.width, rules.height)


def action_of(move: Move, rules: Rules) -> int:
    return _actions(rules.width, rules.height)[move]


def action_mask(game: Game) -> Mask:
    """1 for each action that is legal now, and 0 for the others."""
    actions = _actions(game.rules.width, game.rules.height)
    mask = np.zeros(len(actions), np.int8)
    mask[[actions[move] for move in game.legal_moves()]] = 1
    return mask


@cache
def _moves(width: int, height: int) -> tuple[Move, ...]:
    rows, columns = range(height), range(width)
    return (
        *(Drop(slot, turn, c) for slot in range(FACE_UP) for turn in ROTATIONS for c in columns),
        *(Redeem(color, column) for color in COLORS for column in columns),
        *(Pop(color, (row, column)) for color in COLORS for row in rows for column in columns),
        *map(Take, COLORS),
        Tip(),
    )


@cache
def _actions(width: int, height: int) -> dict[Move, int]:
    return {move: action for action, move in enumerate(_moves(width, height))}
