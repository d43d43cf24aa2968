"""A line of moves as a row of still pictures, for a page to step through."""

from collections.abc import Iterator, Sequence
from typing import TypedDict, cast

from ..coach.names import move_name, pops_name
from ..coach.outcomes import Outcome
from ..coach.sentences import Speaker, sentence
from ..engine.events import Dropped, Event, Popped
from ..engine.moves import Move, Pop
from ..engine.record import Step
from ..engine.runway import Runway, painted, remove
from ..formats.notation import move_to_dict
from ..locales import say
from .protocol import MoveData, Option


class Slide(TypedDict):
    """The mover's runway at one moment of a turn. It shows nothing that is drawn in that turn."""

    rows: Sequence[str]
    # What is about to fall or to pop.
    option: Option | None
    text: str


def slides_of(outcome: Outcome, language: str) -> list[Slide]:
    """One for each move and each pop, and one for the end of the turn."""
    slides = [slide for step in outcome.steps for slide in _slides(step, language)]
    points = Speaker(language).points(outcome, outcome.points)
    end = say("slide.end" if outcome.points else "slide.endNoPoints", language, points=points)
    return [*slides, _slide(outcome.runway, end)]


def _slides(step: Step, language: str) -> Iterator[Slide]:
    runway = step.before.seats[step.player].runway
    if not isinstance(step.move, Pop):
        landing = [event for event in step.events if isinstance(event, Dropped)]
        columns = sorted({column for event in landing for (_, column), _ in event.marbles})
        yield _slide(runway, move_name(step, language), _option(step.move, columns, landing))
    for event in step.events:
        if isinstance(event, Dropped):
            for cell, marble in event.marbles:
                runway = painted(runway, cell, marble)
        elif isinstance(event, Popped):
            text = say("slide.pop", language, set=pops_name([[event]], language))
            yield _slide(runway, text, _option(Pop(event.color, event.cells[0]), [], [event]))
            runway = remove(runway, event.cells)[0]


def _option(move: Move, columns: Sequence[int], events: Sequence[Event]) -> Option:
    return Option(move=cast(MoveData, move_to_dict(move)), columns=columns, events=events, points=0)


def _slide(runway: Runway, text: str, option: Option | None = None) -> Slide:
    return Slide(rows=runway.rows, option=option, text=sentence(text))
