"""The expert's advice for a table, which never waits for Numba's compiler.

Until the expert's search is compiled, it runs as plain Python with less effort. A result of such a
shortened search is marked, so that it can be replaced later. This module needs NumPy.
"""

from typing import NamedTuple

from ..bots.expert.advice import QUICK_EFFORT, Advice, advise, has_numba
from ..bots.expert.compatibility import check_expert, has_weights_for
from ..bots.expert.player import EFFORT
from ..bots.expert.search import SEARCH
from ..coach.differences import MIN_NOTABLE_LOSS
from ..coach.reasons import Explanation, explain_with_advice
from ..coach.reviews import ReviewedMove, best_move, review_move
from ..engine.moves import Move
from ..game import Game
from .notices import weak_coach_notices
from .table import Table

# In plain Python the full effort would keep a player waiting for seconds on each move.
PLAIN_HINT_EFFORT = 20_000
PLAIN_REVIEW_EFFORT = 5_000


class MoveAnalysis(NamedTuple):
    """The expert's analysis of a move that was played. A line is the moves to the end of a turn."""

    review: ReviewedMove
    played_line: tuple[Move, ...]  # the best line that starts with the move played
    best_line: tuple[Move, ...]
    shortened: bool  # whether it comes from a shortened search


def start_compiling(table: Table) -> None:
    """Start to compile the search in the background, if this table's advice would gain by it."""
    if _search_is_shortened(table):
        SEARCH.compile_in_background()


def is_compiling(table: Table) -> bool:
    return _search_is_shortened(table) and has_numba()


def first_hint(table: Table, game: Game) -> tuple[Explanation, bool]:
    """The best hint that can be given at once, and whether `better_hint` may improve on it."""
    shortened = _search_is_shortened(table)
    advice = _advise(table, game, QUICK_EFFORT)
    return explain_with_advice(game, best_move(advice), advice, table.language), shortened


def better_hint(table: Table, game: Game, hinted: Move) -> Explanation | None:
    """Search further, and return a new hint if its move is clearly better than `hinted`."""
    advice = _advise(table, game, PLAIN_HINT_EFFORT, also=hinted)
    best = best_move(advice)
    if advice.scores[best] - advice.scores[hinted] < MIN_NOTABLE_LOSS:
        return None
    return explain_with_advice(game, best, advice, table.language)


def analyse_position(table: Table, game: Game) -> tuple[Advice, bool]:
    """Rate every move in the game's position, and say whether the search was shortened."""
    shortened = _search_is_shortened(table)
    return _advise(table, game, PLAIN_REVIEW_EFFORT), shortened


def analyse_move(table: Table, game: Game, number: int, *, refresh: bool = False) -> MoveAnalysis:
    """Analyse a move of the table's game, or return its cached analysis.

    With `refresh`, a shortened analysis is made again if the compiled search is ready by now.
    """
    cache: dict[int, MoveAnalysis] = table.seated.analyses
    if number in cache and not (refresh and cache[number].shortened and SEARCH.is_compiled):
        return cache[number]
    move, shortened = game.steps[number].move, _search_is_shortened(table)
    advice = _advise(table, game.at(number), PLAIN_REVIEW_EFFORT, also=move)
    lines = advice.line(move), advice.line(best_move(advice))
    cache[number] = MoveAnalysis(review_move(game, number, advice), *lines, shortened)
    return cache[number]


def _advise(table: Table, game: Game, plain_effort: int, also: Move | None = None) -> Advice:
    """Search with the full effort if the search is compiled, and else with `plain_effort`."""
    expert = table.registry.expert_for(game)
    table.notify_once(*weak_coach_notices(game, expert))
    effort = EFFORT if SEARCH.is_compiled else plain_effort
    return advise(game, effort, expert=expert, also=also, wait=False)


def _search_is_shortened(table: Table) -> bool:
    return not (SEARCH.is_compiled or _uses_rule_of_thumb(table))


def _uses_rule_of_thumb(table: Table) -> bool:
    """Whether no weights fit the game. The rule of thumb then advises, and it is never compiled."""
    expert = table.registry.expert_for(table.game)
    return not (check_expert(expert, table.game) or has_weights_for(table.game))
