"""The four colours. In a runway or a card, a marble is its colour's letter, or W for a joker."""

from enum import StrEnum
from functools import cached_property
from typing import Self

from ..locales import Phrase, say
from .checks import shown, squeezed

JOKER = "W"
GAP = "."


class Color(StrEnum):
    """One of the four colours: ``"blue"``, ``"yellow"``, ``"red"`` or ``"purple"``.

    A colour is a string, so ``Color.RED == "red"``, and plain strings are accepted wherever a
    colour is. ``Color(text)`` reads a colour's English name or its first letter, in any letter
    case, and raises ``ValueError`` for anything else.

    The colours are listed in the order of the point board's rows. The white joker is not a
    colour: it counts as each of the four.

    Example:
        >>> list(Color)
        ['blue', 'yellow', 'red', 'purple']
        >>> Color(" Red ") is Color("r") is Color.RED
        True
        >>> Color.RED.letter
        'R'
    """

    BLUE = "blue"
    YELLOW = "yellow"
    RED = "red"
    PURPLE = "purple"

    @cached_property
    def letter(self) -> str:
        """The letter B, Y, R or P for a marble of this colour in a runway or a card."""
        return self[0].upper()

    @classmethod
    def _missing_(cls, value: object) -> Self:
        word = squeezed(value).lower() if isinstance(value, str) else None
        for color in cls:
            if word in (color, color[0]):
                return color
        raise ValueError(say("checks.color", value=shown(value)))

    def __repr__(self) -> str:
        return repr(self.value)


COLORS = tuple(Color)


def color_name(color: Color) -> Phrase:
    """The colour's name for use in a translated sentence."""
    return say(f"colors.{color}")
