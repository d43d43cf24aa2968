"""Moves and pops in words. Cards and columns count from 1, as on the table."""

from collections.abc import Sequence

from ..engine.colors import color_name
from ..engine.events import Dropped, Popped, PopWanted
from ..engine.history import Step
from ..engine.moves import Drop, Pop, Redeem, Take
from ..locales import say


def move_name(step: Step, language: str | None, beside: Step | None = None) -> str:
    """A move, by the columns that it covers. It is told apart from the one `beside` it."""
    name = _short_name(step, language)
    if beside and name == _short_name(beside, language):
        match step.move:
            case Drop(_, rotation, _):
                key = "turned" if rotation else "unturned"
                return say(f"moveName.{key}", language, move=name, degrees=rotation)
            case Pop(_, (row, _)):
                height = step.before.seats[step.player].runway.height - row
                return say("moveName.height", language, move=name, height=height)
    return name


def _short_name(step: Step, language: str | None) -> str:
    match step.move:
        case Drop(card, _, _):
            return say("moveName.drop", language, card=card + 1, columns=_columns(step, language))
        case Redeem(color, _) | Pop(color, _):
            key = "pop" if isinstance(step.move, Pop) else "redeem"
            columns = _columns(step, language)
            return say(f"moveName.{key}", language, color=color_name(color), columns=columns)
        case Take(color):
            return say("moveName.take", language, color=color_name(color))
    return say("moveName.tip", language)


def _columns(step: Step, language: str | None) -> str:
    if isinstance(step.move, Pop) and isinstance(wanted := step.before.wanted, PopWanted):
        color, cell = step.move.color, step.move.cell
        cells = next(
            each.cells for each in wanted.sets if each.color == color and cell in each.cells
        )
    else:
        cells = tuple(c for e in step.events if isinstance(e, Dropped) for c, _ in e.marbles)
    columns = [column + 1 for _, column in cells]
    first, last = min(columns), max(columns)
    return say("moveName.columns", language, n=last - first + 1, first=first, last=last)


def pops_name(drops: Sequence[Sequence[Popped]], language: str | None) -> str:
    """Such as "4 red, then a chain of 3 blue and 3 yellow"."""
    names = []
    for pops in drops:
        *firsts, last = (
            say("moveName.set", language, n=pop.size, color=color_name(pop.color)) for pop in pops
        )
        chain = say("moveName.chain", language, sets=", ".join(firsts), last=last)
        names.append(chain if firsts else last)
    return say("moveName.then", language).join(names)
