"""Put moves and pops into words.

The texts are under [moveName] and [instruction] in the language files. Cards and columns count from
1, as on the table.
"""

from collections import Counter
from collections.abc import Sequence

from ..engine.colors import Color
from ..engine.events import Dropped, Popped, PopWanted
from ..engine.moves import Drop, Move, Pop, Redeem, Take, Tip
from ..engine.record import Step
from ..locales import Phrase, listed, say


def move_name(step: Step, language: str | None = None) -> str:
    """Return a name such as "card 2 (turned 90°) in columns 3–4" or "tipping the runway out".

    It can stand alone, in a list or as the subject of a sentence, but not after a verb or a
    preposition. To tell the player to make the move, use `move_instruction`.
    """
    key, values = _key_and_values(step)
    return say(f"moveName.{key}", language, **values)


def move_instruction(step: Step, language: str | None = None) -> str:
    """Return a sentence such as "Pop the blue set in columns 1–3 first", with its full stop."""
    key, values = _key_and_values(step)
    return say(f"instruction.{key}", language, **values)


def _key_and_values(step: Step) -> tuple[str, dict[str, object]]:
    match step.move:
        case Drop(card, rotation, _):
            key = "turned" if rotation else "drop"
            return key, {"card": card + 1, "degrees": rotation, "columns": _columns(step)}
        case Redeem(color, _):
            return "redeem", {"token": token_name(color), "columns": _columns(step)}
        case Pop(color, _):
            name, choice = say(f"moveName.set.{color}"), say(f"moveName.choice.{color}")
            return "pop", {"set": name, "choice": choice, "columns": _columns(step)}
        case Take(color):
            return "take", {"row": say(f"moveName.row.{color}")}
    return "tip", {}


def token_name(color: Color) -> Phrase:
    return say(f"moveName.token.{color}")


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


def pops_name(pops: Sequence[Popped], language: str | None = None) -> Phrase:
    """Name sets that pop one by one, such as "4 red" or "a chain of 3 blue and 3 yellow"."""
    return say("moveName.pops", language, n=len(pops), sets=_sizes_and_colors(pops))


def wave_name(wave: Sequence[Popped], language: str | None = None) -> Phrase:
    """Name the sets that pop at the same moment, such as "4 red" or "3 blue and 4 red at once".

    The sizes can add up to more marbles than pop, so the name says if the sets share jokers.
    """
    if len(wave) == 1:
        return pops_name(wave, language)
    name = say("moveName.atOnce", language, sets=_sizes_and_colors(wave))
    uses = Counter(cell for popped in wave for cell in popped.cells)
    shared = sum(count > 1 for count in uses.values())
    return say("moveName.sharing", language, sets=name, n=shared) if shared else name


def _sizes_and_colors(pops: Sequence[Popped]) -> object:
    return listed([say(f"moveName.marbles.{pop.color}", n=pop.size) for pop in pops])


def later_move_names(moves: Sequence[Move]) -> list[Phrase]:
    """Name the tokens, the tip and the card among these moves, without their columns."""
    tokens = sum(isinstance(move, Redeem) for move in moves)
    names = [say("moveName.later.tokens", n=tokens)] if tokens else []
    if Tip() in moves:
        names.append(say("moveName.later.tip"))
    cards = (move.card for move in moves if isinstance(move, Drop))
    return names + [say("moveName.later.card", card=card + 1) for card in cards]
