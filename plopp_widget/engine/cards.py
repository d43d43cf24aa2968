"""Marble cards and their rotations."""

from dataclasses import dataclass
from functools import cached_property, lru_cache

from ..locales import say
from .checks import grid, integer, shown
from .colors import GAP, JOKER
from .display import Drawable

ROTATIONS = (0, 90, 180, 270)
MAX_CARD_SIDE = 8


@dataclass(frozen=True, init=False, repr=False)
class Card(Drawable):
    """A pattern of marbles, as rows from top to bottom: `Card("B./BY")`."""

    rows: tuple[str, ...]

    def __init__(self, text: "str | Card") -> None:
        rows = text.rows if isinstance(text, Card) else grid("card", text, MAX_CARD_SIDE)
        columns = ["".join(column) for column in zip(*rows, strict=True)]
        if not all(edge.strip(GAP) for edge in (rows[0], rows[-1], columns[0], columns[-1])):
            raise ValueError(say("checks.bare_edge", card="/".join(rows)))
        object.__setattr__(self, "rows", rows)

    @staticmethod
    def parse(text: "str | Card") -> "Card":
        """The same as `Card(text)`."""
        return text if isinstance(text, Card) else card_of(Card(text).rows)

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """Each column's marbles in the order they land: the lowest first."""
        upwards = zip(*reversed(self.rows), strict=True)
        return tuple("".join(column).replace(GAP, "") for column in upwards)

    def turned(self, rotation: int) -> "Card":
        """This card, turned clockwise by 0, 90, 180 or 270 degrees."""
        if integer("rotation", rotation) not in ROTATIONS:
            raise ValueError(say("moves.rotation", rotation=shown(rotation)))
        return self._turns[rotation]

    @cached_property
    def _turns(self) -> dict[int, "Card"]:
        turns, rows = {}, self.rows
        for rotation in ROTATIONS:
            turns[rotation] = card_of(rows)
            rows = tuple("".join(column) for column in zip(*reversed(rows), strict=True))
        return turns

    def __reduce__(self) -> tuple[object, ...]:
        return card_of, (self.rows,)

    def __str__(self) -> str:
        return "/".join(self.rows)

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"


@lru_cache(maxsize=4096)
def card_of(rows: tuple[str, ...]) -> Card:
    """Unchecked. Equal cards share one object, so that each works out its turns once."""
    card = object.__new__(Card)
    object.__setattr__(card, "rows", rows)
    return card


@lru_cache(maxsize=4096)
def shape_of(rows: tuple[str, ...]) -> tuple[str, ...]:
    """A card's rows with a joker for every marble. Where it fits depends on these alone."""
    return tuple("".join(GAP if marble == GAP else JOKER for marble in row) for row in rows)


@lru_cache(maxsize=64)
def longest_side(cards: tuple[str, ...]) -> int:
    return max(max(len(card.rows), card.width) for card in map(Card, cards))
