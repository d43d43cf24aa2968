"""What a worksheet asks about a runway, a card or a puzzle, and the answer to it."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ..engine.cards import ROTATIONS, Card
from ..engine.colors import GAP, color_name
from ..engine.events import Dropped, Popped
from ..engine.moves import Cell, Drop, Redeem
from ..engine.record import Step
from ..engine.runway import Runway, land
from ..locales import Phrase, listed, say
from ..puzzles.puzzle import Puzzle, task_of

_CARD_NAMES = "ABC"


class Figure(NamedTuple):
    rows: Sequence[str]
    caption: str = ""
    marked: Collection[Cell] = ()
    numbered: bool = False


class Part(NamedTuple):
    """Some sentences above some figures."""

    sentences: Sequence[str]
    figures: Sequence[Figure]


def task_for(thing: Runway | Card | Puzzle) -> tuple[Part, Part]:
    """The question and the answer."""
    if isinstance(thing, Runway):
        return _about_runway(thing)
    return _about_card(thing) if isinstance(thing, Card) else _about_puzzle(thing)


def _about_runway(runway: Runway) -> tuple[Part, Part]:
    plain = Figure(runway.rows, numbered=True)
    sentences, figures = [], []
    for found in runway.sets():
        name = say("sheet.set", n=found.size, color=color_name(found.color))
        sentences.append(say("sheet.cells", set=name, cells=tuple(map(str, found.cells))))
        figures.append(Figure(runway.rows, name, found.cells, numbered=True))
    answer = Part(sentences or [say("sheet.no_set")], figures or [plain])
    return Part([say("sheet.find_sets")], [plain]), answer


def _about_card(card: Card) -> tuple[Part, Part]:
    side = max(len(card.rows), card.width)
    blanks = [Figure([GAP * side] * side, f"{rotation}°") for rotation in ROTATIONS[1:]]
    turns = [Figure(card.turned(rotation).rows, f"{rotation}°") for rotation in ROTATIONS]
    different = len({figure.rows for figure in turns})
    question = Part([say("sheet.turn_card")], [turns[0], *blanks])
    return question, Part([say("sheet.different", n=different)], turns)


def _about_puzzle(puzzle: Puzzle) -> tuple[Part, Part]:
    cards = zip(_CARD_NAMES, puzzle.cards, strict=False)
    figures = [Figure(puzzle.runway.rows, numbered=True)]
    figures += [Figure(card.rows, say("sheet.card", name=name)) for name, card in cards]
    figures += [Figure([color.letter], say("sheet.token")) for color in puzzle.tokens]
    how = say("sheet.with_tokens" if puzzle.tokens else "sheet.with_cards", n=len(puzzle.cards))
    game = puzzle.game()
    for move in puzzle.solution:
        game.play(move)
    drops = [_landing(step) for step in game.steps if isinstance(step.move, Drop | Redeem)]
    answer = Part([_told(step) for step in game.steps], drops)
    return Part([task_of(puzzle.goal), how], figures), answer


def _landed(step: Step) -> list[tuple[Cell, str]]:
    return [each for event in step.events if isinstance(event, Dropped) for each in event.marbles]


def _landing(step: Step) -> Figure:
    """The runway when the marbles have landed, and nothing has popped yet."""
    runway = step.before.seats[0].runway
    for (_, column), marble in _landed(step):
        runway, _ = land(runway, [marble], column)
    return Figure(runway.rows, "", [cell for cell, _ in _landed(step)], numbered=True)


def _told(step: Step) -> Phrase:
    columns = sorted({column for (_, column), _ in _landed(step)})
    place = say("sheet.place", n=len(columns), columns=listed(columns))
    match step.move:
        case Drop(slot, rotation, _):
            key = "sheet.drop_turned" if rotation else "sheet.drop"
            move = say(key, name=_CARD_NAMES[slot], rotation=rotation, place=place)
        case Redeem(color, _):
            move = say("sheet.redeem", color=color_name(color), place=place)
        case _:
            move = say("sheet.choose")
    pops = [event for event in step.events if isinstance(event, Popped)]
    sets = tuple(say("sheet.set", n=pop.size, color=color_name(pop.color)) for pop in pops)
    return say("sheet.pops", move=move, n=len(sets), sets=sets) if sets else move
