"""How a table asks the expert, so that nobody waits for the compiler. It needs NumPy."""

from typing import NamedTuple

from ..bots.expert.advice import EFFORT, QUICK_EFFORT, Advice, advise
from ..bots.expert.compatibility import check_expert, has_weights_for, stand_in_notice
from ..bots.expert.warmup import is_ready, warm_up, will_be_ready
from ..coach.differences import NOTABLE
from ..coach.reasons import Explanation, explained
from ..coach.reviews import ReviewedMove, best_move, verdict
from ..engine.moves import Move
from ..game import Game
from .table import Table

# In plain Python the full effort would keep a player waiting for seconds on each move.
PLAIN_HINT_EFFORT = 20_000
PLAIN_REVIEW_EFFORT = 5_000


class Judgement(NamedTuple):
    verdict: ReviewedMove
    own_line: tuple[Move, ...]  # the move played, and the best way on from there
    best_line: tuple[Move, ...]
    is_hasty: bool


def prepare(table: Table) -> None:
    """Set the compiler going in the background, if that will help."""
    if _is_hasty(table):
        warm_up()


def is_compiling(table: Table) -> bool:
    return _is_hasty(table) and will_be_ready()


def first_hint(table: Table, game: Game) -> tuple[Explanation, bool]:
    """The best that can be had at once, and whether a closer look may improve on it."""
    is_quick = _is_hasty(table)
    advice = _advice(table, game, QUICK_EFFORT)
    return explained(game, best_move(advice), advice, table.language), is_quick


def better_hint(table: Table, game: Game, hinted: Move) -> Explanation | None:
    advice = _advice(table, game, PLAIN_HINT_EFFORT, also=hinted)
    best = best_move(advice)
    if advice.scores[best] - advice.scores[hinted] < NOTABLE:
        return None
    return explained(game, best, advice, table.language)


def judged(table: Table, game: Game, number: int, *, thorough: bool = False) -> Judgement:
    """A move of the table's game, as it was judged before.

    With `thorough`, a hasty judgement is made anew if the compiled search is ready by now.
    """
    known: dict[int, Judgement] = table.sitting.notes.setdefault("judgements", {})
    if number not in known or (thorough and known[number].is_hasty and is_ready()):
        move, hasty = game.steps[number].move, _is_hasty(table)
        advice = _advice(table, game.at(number), PLAIN_REVIEW_EFFORT, also=move)
        lines = advice.line(move), advice.line(best_move(advice))
        known[number] = Judgement(verdict(game, number, advice), *lines, hasty)
    return known[number]


def _advice(table: Table, game: Game, plain_effort: int, also: Move | None = None) -> Advice:
    if notice := stand_in_notice(game, table.expert):
        table.notify(notice)
    effort = EFFORT if is_ready() else plain_effort
    return advise(game, effort, expert=table.expert, also=also, wait=False)


def _is_hasty(table: Table) -> bool:
    return not (is_ready() or _stands_in(table))


def _stands_in(table: Table) -> bool:
    """Whether the rule of thumb judges, which is never compiled."""
    return not (check_expert(table.expert, table.game) or has_weights_for(table.game))
