"""The four colours. A marble is a colour's letter, or the joker's."""

from enum import StrEnum
from typing import Self

from ..locales import Phrase, say
from .checks import shown, squeezed

JOKER = "W"
GAP = "."


class Color(StrEnum):
    """In the order of the point board's rows. `Color(" Red ")` and `Color("r")` work too."""

    BLUE = "blue"
    YELLOW = "yellow"
    RED = "red"
    PURPLE = "purple"

    @property
    def letter(self) -> str:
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
    return say(f"colors.{color}")
