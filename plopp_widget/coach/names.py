"""Name moves and pops in words. Cards and columns count from 1, as on the table."""

from collections.abc import Sequence

from ..engine.colors import color_name
from ..engine.events import Dropped, Popped, PopWanted
from ..engine.moves import Drop, Pop, Redeem, Take
from ..engine.record import Step
from ..locales import say


def move_name(step: Step, language: str | None = None) -> str:
    """Return a name such as "card 2 turned 90° in columns 3–4"."""
    match step.move:
        case Drop(card, rotation, _):
            key, columns = "turned" if rotation else "drop", _columns(step)
            return say(
                f"moveName.{key}", language, card=card + 1, degrees=rotation, columns=columns
            )
        case Redeem(color, _):
            return say("moveName.redeem", language, color=color_name(color), columns=_columns(step))
        case Pop(color, _):
            return say("moveName.pop", language, color=color_name(color), columns=_columns(step))
        case Take(color):
            return say("moveName.take", language, color=color_name(color))
    return say("moveName.tip", language)


def _columns(step: Step) -> str:
    """Name the columns that the chosen set or the dropped marbles cover."""
    if isinstance(step.move, Pop) and isinstance(wanted := step.before.wanted, PopWanted):
        color, cell = step.move.color, step.move.cell
        cells = next(
            each.cells for each in wanted.sets if each.color == color and cell in each.cells
        )
    else:
        cells = tuple(c for e in step.events if isinstance(e, Dropped) for c, _ in e.marbles)
    columns = [column + 1 for _, column in cells]
    first, last = min(columns), max(columns)
    return say("moveName.columns", n=last - first + 1, first=first, last=last)


def pops_name(drops: Sequence[Sequence[Popped]], language: str | None) -> str:
    """Name the pops of each drop, such as "4 red, then a chain of 3 blue and 3 yellow"."""
    names = []
    for pops in drops:
        *earlier, last = (
            say("moveName.set", language, n=pop.size, color=color_name(pop.color)) for pop in pops
        )
        chain = say("moveName.chain", language, sets=", ".join(earlier), last=last)
        names.append(chain if earlier else last)
    return say("moveName.then", language).join(names)
