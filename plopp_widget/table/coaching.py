"""The handlers of the coach's requests: hints, reviews and comments on a retry.

No handler keeps the page waiting for long: slow work is done in parts, and the page asks again for
each. `advice` needs NumPy, so a handler imports it only when it needs the expert.
"""

import time
from itertools import takewhile
from typing import TYPE_CHECKING

from ..coach.differences import MIN_NOTABLE_LOSS, main_differences
from ..coach.sentences import Reason, ReasonWriter, split_reason
from ..coach.turn_results import TurnResult
from ..engine.checks import integer
from ..engine.moves import Drop, Redeem
from ..engine.record import Step
from ..formats.notation import move_from_dict
from ..game import Game
from ..locales import say
from ..puzzles.puzzle import Puzzle, first_hint_text, second_hint_text
from .notices import weak_coach_notices
from .protocol import Comparison, Hint, Improvement, MoveData, Review, ReviewRow, Side
from .slides import slides_of_turn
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
    point, text = split_reason(explanation.text)
    return {
        "point": point,
        "text": text,
        "move": move_data(explanation.line[0]),
        "hold": None,
        "slides": slides_of_turn(TurnResult(game, explanation.line), language),
        "mayImprove": may_improve,
    }


def _puzzle_hint(puzzle: Puzzle, game: Game, stage: int, language: str) -> Hint:
    answer = Hint(point="", text="", move=None, hold=None, slides=[], mayImprove=False)
    text: str = say("puzzle.astray", language)
    match puzzle.remaining_moves(game):
        case [Drop(card, _, _), *_] as solution if stage == 0:
            text = first_hint_text(game, solution, language)
            answer["hold"] = {"move": "drop", "card": card}
        case [Redeem(color, _), *_] as solution if stage == 0:
            text = first_hint_text(game, solution, language)
            answer["hold"] = {"move": "redeem", "color": color}
        case [move, *_]:
            text = second_hint_text(game, move, language)
            answer["move"] = move_data(move)
    answer["point"], answer["text"] = split_reason(text)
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
    stand_in = bool(weak_coach_notices(game, table.registry.expert_for(game)))
    for number in numbers:  # those that earlier requests have analysed come from the cache
        if analyses and time.monotonic() > deadline:
            done = len(analyses) / len(numbers)
            return {"done": done, "moves": None, "shortened": False, "standIn": stand_in}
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
    shortened = any(each.shortened for each in analyses)
    return {"done": 1, "moves": moves, "shortened": shortened, "standIn": stand_in}


def compare(table: Table, number: int) -> Comparison:
    """Explain why the move with this number was costly, by comparing it with the expert's."""
    game, writer = table.game.copy(), ReasonWriter(table.language)
    number = integer("number", number, 0, len(game.steps) - 1)
    played, better, loss = _rest_of_turn(table, game, number)
    if loss < MIN_NOTABLE_LOSS:
        blame, praise = writer.close(better, played), Reason(writer.summary(better), "")
    else:
        differences = main_differences(better, played, loss)
        blame = writer.blame(better, played, differences)
        praise = writer.praise(better, differences)

    def side(turn: TurnResult, reason: Reason) -> Side:
        slides = slides_of_turn(turn, table.language)
        return {"point": reason.point, "text": reason.details, "slides": slides}

    return {"played": side(played, blame), "better": side(better, praise)}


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
            flaws = str(ReasonWriter(language).flaws(better, played, differences))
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
