"""The requests of the coach: hints, reviews and second tries.

Each answer comes soon: long work is done in portions, for which the page asks again.
`advice` needs NumPy, so it is imported only when the expert is wanted.
"""

import time
from collections.abc import Sequence
from itertools import takewhile
from typing import TYPE_CHECKING, TypedDict, cast

from ..coach.differences import NOTABLE, main_differences
from ..coach.outcomes import Outcome
from ..coach.sentences import Speaker
from ..engine.checks import integer
from ..engine.moves import Drop, Move, Redeem
from ..engine.record import Step
from ..formats.notation import move_from_dict, move_to_dict
from ..game import Game
from ..locales import say
from ..puzzles.hints import giveaway, nudge
from ..puzzles.puzzle import Puzzle
from .protocol import MoveData
from .requests import request
from .slides import Slide, slides_of
from .table import Table

if TYPE_CHECKING:
    from ..coach.reasons import Explanation

PORTION = 0.25  # seconds of review between two reports of progress


class Hint(TypedDict):
    text: str
    # The move to mark on the runway.
    move: MoveData | None
    # A card or token to take up, from a puzzle's first hint, which does not say where it goes.
    hold: MoveData | None
    slides: Sequence[Slide]
    # It is a quick one, so that `improve` is worth asking.
    mayImprove: bool


class Improvement(TypedDict):
    # The expert is still being compiled. Ask again.
    waiting: bool
    # None unless it is clearly better.
    hint: Hint | None


class Judged(TypedDict):
    """A row of `review`."""

    number: int
    turn: int
    expected: float
    loss: float
    luck: float
    costly: bool


class Review(TypedDict):
    # The share of the moves that is judged.
    done: float
    # None until all are judged. Ask again.
    moves: Sequence[Judged] | None
    # The expert looked less far ahead, because its search is not compiled, or not yet.
    hasty: bool


class Side(TypedDict):
    text: str
    slides: Sequence[Slide]


class Comparison(TypedDict):
    """The rest of a turn as it was played, and as the expert would have played it."""

    played: Side
    better: Side


# Hints


@request(in_position=True, needs="hints")
def hint(table: Table, stage: int = 0) -> Hint:
    """A puzzle has the stages 0 and 1."""
    game, stage = _position_of_a_person(table), integer("stage", stage, 0, 1)
    if table.sitting.puzzle:
        return _puzzle_hint(table.sitting.puzzle, game, stage, table.language)
    from . import advice

    explanation, may_improve = advice.first_hint(table, game)
    return _explained_hint(game, explanation, table.language, may_improve)


@request(in_position=True, needs="hints")
def improve(table: Table, move: MoveData) -> Improvement:
    """Look more closely at a position whose quick hint was `move`."""
    from . import advice

    game = _position_of_a_person(table)
    hinted = game.after(move_from_dict(move)).moves[-1]
    advice.prepare(table)
    if advice.is_compiling(table):
        return {"waiting": True, "hint": None}
    better = advice.better_hint(table, game, hinted)
    improved = _explained_hint(game, better, table.language) if better else None
    return {"waiting": False, "hint": improved}


def _position_of_a_person(table: Table) -> Game:
    game = table.game.copy()
    if game.over or game.current in table.sitting.bots:
        raise ValueError(say("advice.nobodyToMove"))
    return game


def _explained_hint(
    game: Game, explanation: "Explanation", language: str, may_improve: bool = False
) -> Hint:
    return {
        "text": explanation.text,
        "move": _data(explanation.line[0]),
        "hold": None,
        "slides": slides_of(Outcome(game, explanation.line), language),
        "mayImprove": may_improve,
    }


def _puzzle_hint(puzzle: Puzzle, game: Game, stage: int, language: str) -> Hint:
    answer: Hint = {"text": "", "move": None, "hold": None, "slides": [], "mayImprove": False}
    match puzzle.way_on(game):
        case []:
            answer["text"] = say("puzzle.astray", language)
        case [Drop(card, _, _), *_] as way if stage == 0:
            answer |= {"text": nudge(game, way, language), "hold": {"move": "drop", "card": card}}
        case [Redeem(color, _), *_] as way if stage == 0:
            answer["text"] = nudge(game, way, language)
            answer["hold"] = {"move": "redeem", "color": color}
        case [move, *_]:
            answer |= {"text": giveaway(game, move, language), "move": _data(move)}
    return answer


def _data(move: Move) -> MoveData:
    return cast(MoveData, move_to_dict(move))


# The review


@request(needs="review")
def review(table: Table, player: int) -> Review:
    from ..coach.reviews import with_luck
    from . import advice

    game, began = table.game.copy(), time.monotonic()
    player = integer("player", player, 0, game.players - 1)
    numbers = [number for number, step in enumerate(game.steps) if step.player == player]
    advice.prepare(table)
    judgements: list[advice.Judgement] = []
    for number in numbers:
        if judgements and time.monotonic() - began > PORTION:
            return {"done": len(judgements) / len(numbers), "moves": None, "hasty": False}
        judgements.append(advice.judged(table, game, number, thorough=True))
    moves = [
        Judged(
            number=each.number,
            turn=each.turn,
            expected=each.expected,
            loss=each.loss,
            luck=each.luck,
            costly=each.loss >= NOTABLE,
        )
        for each in with_luck(game, [each.verdict for each in judgements])
    ]
    return {"done": 1, "moves": moves, "hasty": any(each.is_hasty for each in judgements)}


@request(in_position=True, needs="review")
def compare(table: Table, number: int) -> Comparison:
    """Why the move with this number was costly."""
    game, speaker = table.game.copy(), Speaker(table.language)
    played, better, loss = _rest_of_turn(
        table, game, integer("number", number, 0, len(game.steps) - 1)
    )
    differences = main_differences(better, played, loss)
    blame, praise = speaker.blame(better, played, differences), speaker.praise(better, differences)
    return {
        "played": {"text": blame, "slides": slides_of(played, table.language)},
        "better": {"text": praise, "slides": slides_of(better, table.language)},
    }


def _rest_of_turn(table: Table, game: Game, number: int) -> tuple[Outcome, Outcome, float]:
    """From a move on: as played, as the expert would play, and what the moves played have lost.

    A turn that is not over yet is finished as well as it can be.
    """
    from . import advice

    steps = _same_turn(game.steps[number:])
    judgements = [advice.judged(table, game, number + later) for later in range(len(steps))]
    played = [*(step.move for step in steps[:-1]), *judgements[-1].own_line]
    before, loss = game.at(number), sum(each.verdict.loss for each in judgements)
    return Outcome(before, played), Outcome(before, judgements[0].best_line), loss


def _same_turn(steps: Sequence[Step]) -> list[Step]:
    return list(takewhile(lambda step: step.before.played == steps[0].before.played, steps))


# Second tries


@request(in_position=True, needs="review")
def retry(table: Table, number: int) -> None:
    table.seat_retry(number)


@request(in_position=True, needs="review")
def second_try(table: Table) -> str | None:
    """The coach's word on the turn that is tried again. It does not give the better move away."""
    from . import advice

    game, first, language = table.game.copy(), table.sitting.retry, table.language
    steps = [] if first is None else _same_turn(game.steps[first:])
    decided = table.sitting.last_decision()
    if first is None or decided is None or decided >= first + len(steps):
        return None  # nothing has been tried yet, or the game has gone on
    for number in range(first, first + len(steps)):
        if advice.judged(table, game, number).verdict.loss >= NOTABLE:
            played, better, loss = _rest_of_turn(table, game, number)
            flaws = Speaker(language).flaws(better, played, main_differences(better, played, loss))
            return say("advice.stillCosts", language, n=max(round(loss), 1), flaws=flaws)
    is_over = steps[-1].after.played > steps[0].before.played
    return say("advice.wellDone" if is_over else "advice.goodSoFar", language)
