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
    """A marble card: a pattern of marbles that a player turns and drops onto a runway.

    A card never changes. Cards with the same pattern are equal, ``str(card)`` gives the pattern
    back, and a notebook shows a card as a picture.

    Args:
        text: The rows from top to bottom, separated by ``/`` or by line breaks. ``B``, ``Y``,
            ``R`` and ``P`` are blue, yellow, red and purple marbles, ``W`` is a joker, and ``.``
            is a gap. Letter case, spaces and blank lines do not matter. Outer rows and columns
            without a marble are trimmed, so ``".../BY./..."`` is ``"BY"``. Another card is
            accepted too.

    Attributes:
        rows: The rows from top to bottom, each as a string.

    Raises:
        ValueError: If the text has an unknown letter, rows of different lengths, more than 8
            rows or columns, or no marble.
        TypeError: If ``text`` is neither a string nor a card.

    Example:
        >>> card = Card("R./BB")
        >>> card.rows
        ('R.', 'BB')
        >>> print(card.turned(90))
        BR/B.
    """

    rows: tuple[str, ...]

    def __init__(self, text: "str | Card") -> None:
        rows = text.rows if isinstance(text, Card) else grid("card", text, MAX_CARD_SIDE)
        object.__setattr__(self, "rows", _trimmed(rows))

    @staticmethod
    def parse(text: "str | Card") -> "Card":
        """Read a card from its pattern. This does the same as ``Card(text)``.

        Args:
            text: A pattern such as ``"R./BB"``, or a card.

        Returns:
            The card with that pattern.

        Raises:
            ValueError: If the text is not a valid pattern.

        Example:
            >>> Card.parse("r. / bb") == Card("R./BB")
            True
        """
        return text if isinstance(text, Card) else card_of(Card(text).rows)

    @property
    def width(self) -> int:
        """The number of columns that the card covers."""
        return len(self.rows[0])

    @cached_property
    def columns(self) -> tuple[str, ...]:
        """The marbles of each column from left to right, lowest marble first and without gaps."""
        upwards = zip(*reversed(self.rows), strict=True)
        return tuple("".join(column).replace(GAP, "") for column in upwards)

    def turned(self, rotation: int) -> "Card":
        """Return this card turned clockwise.

        Args:
            rotation: 0, 90, 180 or 270 degrees.

        Returns:
            The turned card.

        Raises:
            ValueError: If ``rotation`` is any other number.

        Example:
            >>> [str(Card("BY").turned(rotation)) for rotation in (0, 90, 180, 270)]
            ['BY', 'B/Y', 'YB', 'Y/B']
        """
        if integer("rotation", rotation) not in ROTATIONS:
            raise ValueError(say("moves.rotation", rotation=shown(rotation)))
        return self._rotations[rotation]

    @cached_property
    def _rotations(self) -> dict[int, "Card"]:
        cards, rows = {}, self.rows
        for rotation in ROTATIONS:
            cards[rotation] = card_of(rows)
            rows = tuple("".join(column) for column in zip(*reversed(rows), strict=True))
        return cards

    def __reduce__(self) -> tuple[object, ...]:
        """Pickle the rows alone, without the cached rotations."""
        return card_of, (self.rows,)

    def __str__(self) -> str:
        return "/".join(self.rows)

    def __repr__(self) -> str:
        return f"Card.parse({str(self)!r})"


def _trimmed(rows: tuple[str, ...]) -> tuple[str, ...]:
    """The rows without the outer rows and columns that hold no marble."""
    filled = [number for number, row in enumerate(rows) if row.strip(GAP)]
    if not filled:
        raise ValueError(say("checks.no_marble"))
    left = min(len(row) - len(row.lstrip(GAP)) for row in rows)
    right = max(len(row.rstrip(GAP)) for row in rows)
    return tuple(row[left:right] for row in rows[filled[0] : filled[-1] + 1])


@lru_cache(maxsize=4096)
def card_of(rows: tuple[str, ...]) -> Card:
    """Make a card from rows that are known to be valid.

    Equal rows give the same object, so that each pattern is rotated only once.
    """
    card = object.__new__(Card)
    object.__setattr__(card, "rows", rows)
    return card


@lru_cache(maxsize=4096)
def shape_of(rows: tuple[str, ...]) -> tuple[str, ...]:
    """A card's rows without their colours: every marble is replaced by a joker."""
    return tuple("".join(GAP if marble == GAP else JOKER for marble in row) for row in rows)


@lru_cache(maxsize=64)
def longest_side(cards: tuple[str, ...]) -> int:
    """The greatest width or height among these card patterns."""
    return max(max(len(card.rows), card.width) for card in map(Card, cards))
