"""The expert's move, in one game or in many at once."""

import numpy as np

from ...engine.moves import Move
from ...fast.compiler import Matrix, Numbers
from ...fast.games import BitSetup
from ...game import Game
from .compatibility import weights_for
from .lookahead import Lookahead
from .rivalry import best_against_next
from .rule_of_thumb import RuleOfThumb
from .scenes import scene_of
from .sight import quick_moves


def chosen_move(game: Game, expert: object, effort: int) -> Move:
    thinker = thinker_for(game, expert, effort)
    if isinstance(thinker, Lookahead):
        if not effort:
            return thinker.quick_move()
        if game.players > 1:
            return best_against_next(thinker)
    scores = thinker.expected_scores()
    return max(scores, key=scores.__getitem__)


def quick_moves_in(
    games: Matrix, rows: Numbers, setup: BitSetup, model: Game, expert: object
) -> Numbers:
    """`chosen_move` at effort 0, as a packed move for each of `games[rows]`."""
    knowledge = weights_for(model, expert)
    assert knowledge is not None
    moves = np.zeros(len(rows), np.int64)
    scene = scene_of(knowledge.weights, knowledge.rules, model.rules, setup)
    quick_moves(games, rows, setup, scene, moves)
    return moves


def thinker_for(game: Game, expert: object, effort: int) -> Lookahead | RuleOfThumb:
    knowledge = weights_for(game, expert)
    return Lookahead(game, knowledge, effort) if knowledge else RuleOfThumb(game)
