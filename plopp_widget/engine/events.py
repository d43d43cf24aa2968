"""Events: the things that a move caused, in order.

The table's animation and log, the tables of pops and the plots are all made from events, so that
none of them has to apply a rule again.
"""

from dataclasses import dataclass

from .cards import Card
from .colors import Color
from .moves import Cell
from .runway import MarbleSet


@dataclass(frozen=True, slots=True)
class Dropped:
    """Event: the marbles of a card, or the marble of a token, landed on the runway.

    It is the first event of every ``Drop`` and ``Redeem``.

    Attributes:
        marbles: A pair ``(cell, letter)`` for each marble, where ``cell`` is ``(row, column)``.
            They are listed by column from the left, and within a column from the bottom.

    Example:
        >>> game = Game(start=Position(cards=["BY"]))
        >>> game.play(Drop(0, 0, 0))[0]
        Dropped(marbles=(((3, 0), 'B'), ((3, 1), 'Y')))
    """

    marbles: tuple[tuple[Cell, str], ...]


@dataclass(frozen=True, slots=True)
class Popped:
    """Event: a set popped, and its marbles left the runway.

    With the house rule ``pop_together``, the sets that pop at once have their ``Popped`` events in
    a row, and may share jokers. Their ``Scored`` events come after the fall, in the same order.

    Attributes:
        color: The colour of the set.
        cells: The ``(row, column)`` of each of its marbles, jokers included, in reading order.
        link: The pop's number in its chain: 1 for the first set that a drop pops, 2 for the
            second, and so on.

    Example:
        >>> game = Game(start=Position(runways=["RR..."], cards=["R"]))
        >>> game.play(Drop(0, 0, 2))[1]
        Popped(color='red', cells=((3, 0), (3, 1), (3, 2)), link=1)
    """

    color: Color
    cells: tuple[Cell, ...]
    link: int

    @property
    def size(self) -> int:
        """The number of marbles in the set, jokers included."""
        return len(self.cells)


@dataclass(frozen=True, slots=True)
class Fell:
    """Event: marbles fell into the gaps that a popped set left.

    It follows a ``Popped`` event, but only if some marble moved.

    Attributes:
        falls: A pair of cells ``(from, to)`` for each marble that fell.

    Example:
        >>> game = Game(start=Position(runways=["B..../RR..."], cards=["R"]))
        >>> game.play(Drop(0, 0, 2))[2]
        Fell(falls=(((2, 0), (3, 0)),))
    """

    falls: tuple[tuple[Cell, Cell], ...]


@dataclass(frozen=True, slots=True)
class Scored:
    """Event: the player took a point card from the board, for a pop or by a ``Take``.

    Attributes:
        color: The colour of the board's row from which the card was taken.
        column: The board's column: 0 for the smallest sets, 1 for sets with one more marble,
            and 2 for all larger sets.
        points: The value of the card.
        tier: ``"teal"`` or ``"orange"``.
        hidden: True only in a preview, for a card that has not been drawn yet and whose value
            is therefore unknown. ``points`` is then the lowest value that the card can have.

    Example:
        >>> game = Game(seed=7, start=Position(runways=["RR..."], cards=["R"]))
        >>> game.play(Drop(0, 0, 2))[2]
        Scored(color='red', column=0, points=3, tier='teal', hidden=False)
    """

    color: Color
    column: int
    points: int
    tier: str
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Refilled:
    """Event: a column of the point board slid down, and a new card came in at its top.

    It follows every ``Scored`` event. A preview leaves it out, since it reveals a draw.

    Attributes:
        column: The column of the board, from 0 to 2.
        value: The value of the new card.
        tier: ``"teal"`` or ``"orange"``.

    Example:
        >>> game = Game(seed=7, start=Position(runways=["RR..."], cards=["R"]))
        >>> game.play(Drop(0, 0, 2))[3]
        Refilled(column=0, value=4, tier='teal')
    """

    column: int
    value: int
    tier: str


@dataclass(frozen=True, slots=True)
class TokenWon:
    """Event: a large set won the player a token. There is one event for each token.

    Attributes:
        color: The colour of the token. In a preview it is ``None``, since the token has not
            been drawn yet.

    Example:
        >>> game = Game(seed=7, start=Position(runways=["RR.R."], cards=["R"]))
        >>> game.preview(Drop(0, 0, 2))[-1]
        TokenWon(color=None)
        >>> game.play(Drop(0, 0, 2))[-2]
        TokenWon(color='red')
    """

    color: Color | None


@dataclass(frozen=True, slots=True)
class StarWon:
    """Event: in the advanced variant, a drop popped its second set and so won a star.

    A ``TakeWanted`` event follows, for the extra point card that comes with the star.

    Example:
        >>> start = Position(runways=["RR.../BB..."], cards=["R/B"])
        >>> game = Game(start=start, advanced=True)
        >>> _ = game.play(Drop(0, 0, 2))
        >>> game.play(Pop("red", (2, 0)))[-2:]
        (StarWon(), TakeWanted(column=0))
    """


@dataclass(frozen=True, slots=True)
class SoloCardDone:
    """Event: in a solo game, a set of the right colour and size completed the next solo card.

    Attributes:
        color: The colour of the solo card.

    Example:
        >>> order = ["red", "blue", "yellow", "purple"]
        >>> start = Position(runways=["RR.R."], cards=["R"], solo="easy", solo_order=order)
        >>> Game(start=start).play(Drop(0, 0, 2))[-2]
        SoloCardDone(color='red')
    """

    color: Color


@dataclass(frozen=True, slots=True)
class PopWanted:
    """Event: several sets stand, and the player must choose with a ``Pop`` which pops first.

    It is always the last event of its move.

    Attributes:
        sets: The sets to choose from, each a ``MarbleSet``.

    Example:
        >>> game = Game(start=Position(runways=["RR.../BB..."], cards=["R/B"]))
        >>> wanted = game.play(Drop(0, 0, 2))[-1]
        >>> [found.color for found in wanted.sets]
        ['blue', 'red']
    """

    sets: tuple[MarbleSet, ...]


@dataclass(frozen=True, slots=True)
class TakeWanted:
    """Event: the player has won an extra point card, and must choose it with a ``Take``.

    It is always the last event of its move, and occurs only in the advanced variant.

    Attributes:
        column: The column of the point board to choose from. It is the column for the size of
            the chain's second set.

    Example:
        >>> start = Position(runways=[".YY../.BBYY"], cards=["B"])
        >>> Game(start=start, advanced=True).play(Drop(0, 0, 0))[-1]
        TakeWanted(column=1)
    """

    column: int


@dataclass(frozen=True, slots=True)
class Tipped:
    """Event: a ``Tip`` emptied the runway, and a new joker was put in.

    Attributes:
        cell: The ``(row, column)`` of the new joker.

    Example:
        >>> jammed = "BYBY./YBYBR/BYBYP/YBYBR"
        >>> Game(start=Position(runways=[jammed], cards=["BY"])).play(Tip())
        (Tipped(cell=(3, 2)),)
    """

    cell: Cell


@dataclass(frozen=True, slots=True)
class CardDrawn:
    """Event: the turn ended, and a new marble card replaced the one that was dropped.

    It is the last event of every turn but the game's last. A preview leaves it out, since it
    reveals a draw.

    Attributes:
        slot: The slot that was filled, counted from 0.
        card: The new card.

    Example:
        >>> Game(seed=7).play(Drop(0, 90, 2))[-1]
        CardDrawn(slot=0, card=Card.parse('RPB'))
    """

    slot: int
    card: Card


@dataclass(frozen=True, slots=True)
class GameEnded:
    """Event: the last player finished their last turn. It is the last event of a game.

    Example:
        >>> Game(start=Position(cards=["BY"], turns=1)).play(Drop(0, 0, 0))[-1]
        GameEnded()
    """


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
"""Any of the events that ``Game.play`` returns. Use it in annotations or with ``isinstance``."""
