"""The handlers of the coach's requests: hints, reviews and comments on a retry.

No handler keeps the page waiting for long: slow work is done in parts, and the page asks again for
each. `advice` needs NumPy, so a handler imports it only when it needs the expert.
"""

import time
from collections.abc import Iterator
from itertools import takewhile
from typing import TYPE_CHECKING

from ..coach.differences import MIN_NOTABLE_LOSS, main_differences
from ..coach.sentences import ReasonWriter, as_sentence, move_name, pops_name
from ..coach.turn_results import TurnResult
from ..engine.checks import integer
from ..engine.events import Dropped, Popped
from ..engine.moves import Drop, Pop, Redeem
from ..engine.record import Step
from ..engine.runway import Runway, painted, remove
from ..formats.notation import move_from_dict
from ..game import Game
from ..locales import say
from ..puzzles.puzzle import Puzzle, first_hint_text, second_hint_text
from .protocol import Comparison, Hint, Improvement, MoveData, Option, Review, ReviewRow, Slide
from .table import Table
from .view import move_data

if TYPE_CHECKING:
    from ..coach.reasons import Explanation

REVIEW_SECONDS_PER_REQUEST = 0.25


# Hints


def hint(table: Table, stage: int = 0) -> Hint:
    """Get a hint. In a puzzle, stage 0 gives a clue and stage 1 gives the whole next move."""
    game, stage = _game_to_advise_on(table), integer("stage", stage, 0, 1)
    if table.seated.puzzle:
        return _puzzle_hint(table.seated.puzzle, game, stage, table.language)
    from . import advice

    explanation, may_improve = advice.first_hint(table, game)
    return _expert_hint(game, explanation, table.language, may_improve)


def improve_hint(table: Table, move: MoveData) -> Improvement:
    """Search further for a better move than `move`, which a hint with `mayImprove` has named."""
    from . import advice

    game = _game_to_advise_on(table)
    hinted = game.after(move_from_dict(move)).moves[-1]  # checked, and as `legal_moves` lists it
    advice.start_compiling(table)
    if advice.is_compiling(table):
        return {"waiting": True, "hint": None}
    better = advice.better_hint(table, game, hinted)
    improved = _expert_hint(game, better, table.language) if better else None
    return {"waiting": False, "hint": improved}


def _game_to_advise_on(table: Table) -> Game:
    """A copy of the table's game. Raises ValueError unless it is a person's turn."""
    game = table.game.copy()
    if game.over or game.current in table.seated.bots:
        raise ValueError(say("advice.nobodyToMove"))
    return game


def _expert_hint(
    game: Game, explanation: "Explanation", language: str, may_improve: bool = False
) -> Hint:
    return {
        "text": explanation.text,
        "move": move_data(explanation.line[0]),
        "hold": None,
        "slides": _slides(TurnResult(game, explanation.line), language),
        "mayImprove": may_improve,
    }


def _puzzle_hint(puzzle: Puzzle, game: Game, stage: int, language: str) -> Hint:
    answer: Hint = {"text": "", "move": None, "hold": None, "slides": [], "mayImprove": False}
    match puzzle.remaining_moves(game):
        case []:
            answer["text"] = say("puzzle.astray", language)
        case [Drop(card, _, _), *_] as solution if stage == 0:
            answer["text"] = first_hint_text(game, solution, language)
            answer["hold"] = {"move": "drop", "card": card}
        case [Redeem(color, _), *_] as solution if stage == 0:
            answer["text"] = first_hint_text(game, solution, language)
            answer["hold"] = {"move": "redeem", "color": color}
        case [move, *_]:
            answer["text"] = second_hint_text(game, move, language)
            answer["move"] = move_data(move)
    return answer


# Reviews and retries


def review(table: Table, player: int) -> Review:
    """Analyse the next few of a player's moves. Ask again until the answer has `moves`."""
    from ..coach.reviews import with_luck
    from . import advice

    game, deadline = table.game.copy(), time.monotonic() + REVIEW_SECONDS_PER_REQUEST
    player = integer("player", player, 0, game.players - 1)
    numbers = [number for number, step in enumerate(game.steps) if step.player == player]
    advice.start_compiling(table)
    analyses: list[advice.MoveAnalysis] = []
    for number in numbers:  # those that earlier requests have analysed come from the cache
        if analyses and time.monotonic() > deadline:
            return {"done": len(analyses) / len(numbers), "moves": None, "shortened": False}
        analyses.append(advice.analyse_move(table, game, number, refresh=True))
    moves = [
        ReviewRow(
            number=each.number,
            turn=each.turn,
            expected=each.expected,
            loss=each.loss,
            luck=each.luck,
            costly=each.loss >= MIN_NOTABLE_LOSS,
        )
        for each in with_luck(game, [each.review for each in analyses])
    ]
    return {"done": 1, "moves": moves, "shortened": any(each.shortened for each in analyses)}


def compare(table: Table, number: int) -> Comparison:
    """Explain why the move with this number was costly, by comparing it with the expert's."""
    game, writer = table.game.copy(), ReasonWriter(table.language)
    number = integer("number", number, 0, len(game.steps) - 1)
    played, better, loss = _rest_of_turn(table, game, number)
    differences = main_differences(better, played, loss)
    blame, praise = writer.blame(better, played, differences), writer.praise(better, differences)
    return {
        "played": {"text": blame, "slides": _slides(played, table.language)},
        "better": {"text": praise, "slides": _slides(better, table.language)},
    }


def comment_on_retry(table: Table) -> str | None:
    """Get the coach's comment on the turn that is being retried. It does not name a better move.

    There is none before the person has moved, or after they have moved in a later turn.
    """
    from . import advice

    game, language = table.game.copy(), table.language
    first, latest = table.seated.retried_move, table.seated.last_decision()
    if first is None or latest is None:
        return None
    steps = _steps_to_end_of_turn(game, first)
    if latest >= first + len(steps):
        return None
    for number in range(first, first + len(steps)):
        if advice.analyse_move(table, game, number).review.loss >= MIN_NOTABLE_LOSS:
            played, better, loss = _rest_of_turn(table, game, number)
            differences = main_differences(better, played, loss)
            flaws = ReasonWriter(language).flaws(better, played, differences)
            return say("advice.stillCosts", language, n=max(round(loss), 1), flaws=flaws)
    turn_is_over = steps[-1].after.played > steps[0].before.played
    return say("advice.wellDone" if turn_is_over else "advice.goodSoFar", language)


def _rest_of_turn(table: Table, game: Game, number: int) -> tuple[TurnResult, TurnResult, float]:
    """The turn from this move on: as it was played, as the expert would play it, and the loss.

    If the player has not finished the turn yet, the expert's best moves complete it.
    """
    from . import advice

    steps = _steps_to_end_of_turn(game, number)
    analyses = [advice.analyse_move(table, game, n) for n in range(number, number + len(steps))]
    played = [*(step.move for step in steps[:-1]), *analyses[-1].played_line]
    before, loss = game.at(number), sum(each.review.loss for each in analyses)
    return TurnResult(before, played), TurnResult(before, analyses[0].best_line), loss


def _steps_to_end_of_turn(game: Game, number: int) -> list[Step]:
    steps = game.steps[number:]
    return list(takewhile(lambda step: step.before.played == steps[0].before.played, steps))


# Slides: the moves of a turn as still pictures, which the player steps through


def _slides(turn: TurnResult, language: str) -> list[Slide]:
    """A slide for each move and each pop, and one for the end of the turn."""
    slides = [slide for step in turn.steps for slide in _slides_of_step(step, language)]
    points = ReasonWriter(language).points(turn, turn.points)
    end = say("slide.end" if turn.points else "slide.endNoPoints", language, points=points)
    return [*slides, _slide(turn.runway, end)]


def _slides_of_step(step: Step, language: str) -> Iterator[Slide]:
    runway = step.before.seats[step.player].runway
    if not isinstance(step.move, Pop):  # a chosen pop gets its slide below, like any other pop
        drops = [event for event in step.events if isinstance(event, Dropped)]
        columns = sorted({column for event in drops for (_, column), _ in event.marbles})
        option = Option(move=move_data(step.move), columns=columns, events=drops, points=0)
        yield _slide(runway, move_name(step, language), option)
    for event in step.events:
        if isinstance(event, Dropped):
            for cell, marble in event.marbles:
                runway = painted(runway, cell, marble)
        elif isinstance(event, Popped):
            text = say("slide.pop", language, set=pops_name([[event]], language))
            pop = move_data(Pop(event.color, event.cells[0]))
            yield _slide(runway, text, Option(move=pop, columns=[], events=[event], points=0))
            runway = remove(runway, event.cells)[0]


def _slide(runway: Runway, text: str, option: Option | None = None) -> Slide:
    return Slide(rows=runway.rows, option=option, text=as_sentence(text))
