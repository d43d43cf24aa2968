"""The five moves. Each has a repr that can be pasted back in."""

from dataclasses import dataclass

from .checks import integer, items
from .colors import Color

Cell = tuple[int, int]  # (row, column) from the top left


class IllegalMove(ValueError):
    """The rules do not allow this move now. The game is unchanged."""


@dataclass(frozen=True, slots=True)
class Drop:
    """Turn the card in slot `card` clockwise by `rotation`°; its left edge goes to `column`."""

    card: int
    rotation: int
    column: int

    def __post_init__(self) -> None:
        for name in ("card", "rotation", "column"):
            object.__setattr__(self, name, integer(name, getattr(self, name)))


@dataclass(frozen=True, slots=True, init=False)
class Redeem:
    """Spend a token to drop one marble of its colour into `column`."""

    color: Color
    column: int

    def __init__(self, color: Color | str, column: int) -> None:
        object.__setattr__(self, "color", Color(color))
        object.__setattr__(self, "column", integer("column", column))


@dataclass(frozen=True, slots=True, init=False)
class Pop:
    """When several sets stand, pop the one of this colour that holds `cell`."""

    color: Color
    cell: Cell

    def __init__(self, color: Color | str, cell: Cell) -> None:
        row, column = items("cell", cell, 2)
        object.__setattr__(self, "color", Color(color))
        object.__setattr__(self, "cell", (integer("row", row), integer("column", column)))


@dataclass(frozen=True, slots=True, init=False)
class Take:
    """After a chain reaction in the advanced variant, take the point card in this colour's row."""

    color: Color

    def __init__(self, color: Color | str) -> None:
        object.__setattr__(self, "color", Color(color))


@dataclass(frozen=True, slots=True)
class Tip:
    """Empty a jammed runway."""


Move = Drop | Redeem | Pop | Take | Tip
