"""What a move did, in order. Animation, the log, the pop table and the plots all read these."""

from dataclasses import dataclass

from .cards import Card
from .colors import Color
from .moves import Cell
from .runway import MarbleSet


@dataclass(frozen=True, slots=True)
class Dropped:
    """The marbles of a card or a token landed, each given as (cell, letter)."""

    marbles: tuple[tuple[Cell, str], ...]


@dataclass(frozen=True, slots=True)
class Popped:
    """A set left the runway. `link` is its place in the chain, from 1."""

    color: Color
    cells: tuple[Cell, ...]
    link: int

    @property
    def size(self) -> int:
        return len(self.cells)


@dataclass(frozen=True, slots=True)
class Fell:
    """Marbles fell after a pop, each given as (from, to)."""

    falls: tuple[tuple[Cell, Cell], ...]


@dataclass(frozen=True, slots=True)
class Scored:
    """The player took the point card in the row of `color` and in `column` of the board.

    In a preview that card may be one that is not drawn yet. Then it is `hidden`, and `points`
    is the least that it can be worth.
    """

    color: Color
    column: int
    points: int
    tier: str
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Refilled:
    """A new point card came in at the top of the board's `column`."""

    column: int
    value: int
    tier: str


@dataclass(frozen=True, slots=True)
class TokenWon:
    """The player won a token. A preview does not know its colour."""

    color: Color | None


@dataclass(frozen=True, slots=True)
class StarWon:
    """A chain reaction won a star."""


@dataclass(frozen=True, slots=True)
class SoloCardDone:
    """A set completed the next solo card."""

    color: Color


@dataclass(frozen=True, slots=True)
class PopWanted:
    """Several sets stand, so the next move is a `Pop`."""

    sets: tuple[MarbleSet, ...]


@dataclass(frozen=True, slots=True)
class TakeWanted:
    """The next move is a `Take` from this column of the board."""

    column: int


@dataclass(frozen=True, slots=True)
class Tipped:
    """The runway was emptied, and a joker went into `cell`."""

    cell: Cell


@dataclass(frozen=True, slots=True)
class CardDrawn:
    """The next marble card filled `slot`, and the next player is to move."""

    slot: int
    card: Card


@dataclass(frozen=True, slots=True)
class GameEnded:
    """No marble card was left to draw."""


Event = (
    Dropped
    | Popped
    | Fell
    | Scored
    | Refilled
    | TokenWon
    | StarWon
    | SoloCardDone
    | PopWanted
    | TakeWanted
    | Tipped
    | CardDrawn
    | GameEnded
)
