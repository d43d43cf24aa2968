"""The moves of a turn as still pictures, which the player steps through."""

from collections.abc import Iterator
from itertools import groupby

from ..coach.move_names import move_name, wave_name
from ..coach.sentences import ReasonWriter, as_sentence
from ..coach.turn_results import TurnResult
from ..engine.events import Dropped, Popped
from ..engine.moves import Pop
from ..engine.record import Step
from ..engine.runway import Runway, painted, remove
from ..locales import say
from .protocol import Option, Slide
from .view import move_data


def slides_of_turn(turn: TurnResult, language: str) -> list[Slide]:
    """A slide for each move and each pop, and one for the end of the turn."""
    slides = [slide for step in turn.steps for slide in slides_of_step(step, language)]
    points = ReasonWriter(language).points(turn, turn.points)
    end = say("slide.end" if turn.points else "slide.endNoPoints", language, points=points)
    return [*slides, _slide(turn.runway, end)]


def slides_of_step(step: Step, language: str) -> Iterator[Slide]:
    """A slide for the move, and one for each set that it pops, or for the sets that pop at once."""
    runway = step.before.seats[step.player].runway
    if not isinstance(step.move, Pop):  # a chosen pop gets its slide below, like any other pop
        drops = [event for event in step.events if isinstance(event, Dropped)]
        marbles = [marble for event in drops for marble in event.marbles]
        columns = sorted({column for (_, column), _ in marbles})
        option = Option(move=move_data(step.move), columns=columns, events=drops, points=0)
        yield _slide(runway, move_name(step, language), option)
        for cell, marble in marbles:
            runway = painted(runway, cell, marble)
    for _, events in groupby(step.events, type):  # only sets that pop at once follow each other
        if wave := [event for event in events if isinstance(event, Popped)]:
            pop = move_data(Pop(wave[0].color, wave[0].cells[0]))
            option = Option(move=pop, columns=[], events=wave, points=0)
            key = "slide.wave" if len(wave) > 1 else "slide.pop"
            yield _slide(runway, say(key, language, set=wave_name(wave)), option)
            runway = remove(runway, {cell for event in wave for cell in event.cells})[0]


def _slide(runway: Runway, text: str, option: Option | None = None) -> Slide:
    return Slide(rows=runway.rows, option=option, text=as_sentence(text))
