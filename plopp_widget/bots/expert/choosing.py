"""The expert's move, in one game or in many at once."""

from collections.abc import Callable

import numpy as np

from ...engine.moves import Move
from ...fast.compiler import Numbers, compiled
from ...fast.games import BitSetup
from ...game import Game
from .compatibility import check_expert, has_weights_for
from .lookahead import Lookahead
from .rivalry import best_against_next
from .rule_of_thumb import RuleOfThumb
from .scenes import scene_of
from .sight import quick_moves
from .storage import shipped
from .weights import Knowledge


def chosen_move(game: Game, expert: object, effort: int) -> Move:
    thinker = thinker_for(game, expert, effort, use_numba=True)
    if isinstance(thinker, Lookahead):
        if not effort:
            return thinker.quick_move()
        if game.players > 1:
            return best_against_next(thinker)
    scores = thinker.expected_scores()
    return max(scores, key=scores.__getitem__)


def chooser(
    model: Game, setup: BitSetup, expert: object
) -> Callable[[Numbers, Numbers], Numbers] | None:
    """`chosen_move` at effort 0 for rows of games like `model`. None for the rule of thumb."""
    if not (knowledge := _knowledge_for(model, expert)):
        return None

    def choose(games: Numbers, rows: Numbers) -> Numbers:
        scene = scene_of(knowledge.weights, knowledge.rules, model.rules, setup)
        moves = np.zeros(len(rows), np.int64)
        compiled(quick_moves)(games, rows, setup, scene, moves)
        return moves

    return choose


def thinker_for(
    game: Game, expert: object, effort: int, use_numba: bool
) -> Lookahead | RuleOfThumb:
    knowledge = _knowledge_for(game, expert)
    return Lookahead(game, knowledge, effort, use_numba) if knowledge else RuleOfThumb(game)


def _knowledge_for(game: Game, expert: object) -> Knowledge | None:
    return check_expert(expert, game) or (shipped(game.advanced) if has_weights_for(game) else None)
