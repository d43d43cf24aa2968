"""The five kinds of move.

A move is one decision. A turn consists of any number of `Redeem` moves, a `Tip` if no card fits,
and then one `Drop`. After a `Redeem` or a `Drop`, the game may ask for a `Pop` or a `Take`.
"""

from dataclasses import dataclass

from .checks import integer, items
from .colors import Color

Cell = tuple[int, int]  # (row, column), counted from 0 at the top left


class IllegalMove(ValueError):
    """The error for a move that the rules do not allow in the current position.

    Its message says why, and the game is left unchanged. It is a ``ValueError``. ``Game.undo``
    and ``Game.redo`` raise it too, when there is no move to undo or redo.

    Example:
        >>> try:
        ...     Game(seed=7).play(Drop(0, 0, 4))
        ... except IllegalMove as error:
        ...     print(error)
        card 0 turned 0° is 3 wide, so at column 4 it is off the runway.
        It fits at columns 0, 1 and 2.
    """


@dataclass(frozen=True, slots=True)
class Drop:
    """Move: turn one of the face-up cards and drop it onto your runway.

    The marbles keep their columns, and each falls as far as it can. All of them must fit before
    anything pops. The turn ends when no set is left standing.

    Like every move, a ``Drop`` never changes and has its arguments as attributes. Whether it is
    legal is checked when it is played.

    Args:
        card: The slot of the card, counted from 0.
        rotation: How far to turn the card clockwise: 0, 90, 180 or 270 degrees.
        column: The column of the runway for the turned card's left edge, counted from 0.

    Raises:
        TypeError: If an argument is not a whole number.

    Example:
        >>> game = Game(start=Position(cards=["R./BY"]))
        >>> _ = game.play(Drop(card=0, rotation=90, column=0))
        >>> game.runways[0].rows[-2:]
        ('B....', 'YRW..')
    """

    card: int
    rotation: int
    column: int

    def __post_init__(self) -> None:
        for name in ("card", "rotation", "column"):
            object.__setattr__(self, name, integer(name, getattr(self, name)))


@dataclass(frozen=True, slots=True, init=False)
class Redeem:
    """Move: spend a token to drop one marble of its colour onto your runway.

    You may redeem any number of tokens before you drop the turn's card. Sets pop after each.

    Args:
        color: The colour of a token that you hold, such as ``"red"``.
        column: The column of the runway, counted from 0. It must not be full.

    Raises:
        ValueError: If ``color`` is not a colour.
        TypeError: If ``column`` is not a whole number.

    Example:
        >>> game = Game(start=Position(tokens=[["red"]]))
        >>> game.play(Redeem("red", 0))
        (Dropped(marbles=(((3, 0), 'R'),)),)
        >>> game.tokens[0], game.turn
        ((), 1)
    """

    color: Color
    column: int

    def __init__(self, color: Color | str, column: int) -> None:
        object.__setattr__(self, "color", Color(color))
        object.__setattr__(self, "column", integer("column", column))


@dataclass(frozen=True, slots=True, init=False)
class Pop:
    """Move: choose which set pops next, when several stand at once.

    The game asks for it with a ``PopWanted`` event. A set that stands alone pops by itself. The
    choice matters when two sets share a joker, or when one set's marbles rest on the other's.

    Args:
        color: The colour of the set.
        cell: The ``(row, column)`` of any marble in the set. ``Game.legal_moves`` and
            ``Game.moves`` always give the set's first cell in reading order.

    Raises:
        ValueError: If ``color`` is not a colour, or ``cell`` does not have two items.
        TypeError: If ``cell`` is not made of whole numbers.

    Example:
        >>> game = Game(start=Position(runways=["R.W.Y"], cards=["R.Y"]))
        >>> _ = game.play(Drop(0, 0, 1))
        >>> game.legal_moves()
        [Pop(color='yellow', cell=(3, 2)), Pop(color='red', cell=(3, 0))]
        >>> _ = game.play(Pop("red", (3, 1)))
        >>> game.runways[0].rows[-1]
        '...YY'
    """

    color: Color
    cell: Cell

    def __init__(self, color: Color | str, cell: Cell) -> None:
        row, column = items("cell", cell, 2)
        object.__setattr__(self, "color", Color(color))
        object.__setattr__(self, "cell", (integer("row", row), integer("column", column)))


@dataclass(frozen=True, slots=True, init=False)
class Take:
    """Move: choose the extra point card that a chain reaction wins in the advanced variant.

    The game asks for it with a ``TakeWanted`` event, which names the column of the point board.
    This move chooses the row.

    Args:
        color: The colour of the row to take the card from.

    Raises:
        ValueError: If ``color`` is not a colour.

    Example:
        >>> start = Position(runways=[".YY../.BBYY"], cards=["B"])
        >>> game = Game(seed=7, start=start, advanced=True)
        >>> game.play(Drop(0, 0, 0))[-1]
        TakeWanted(column=1)
        >>> game.play(Take("purple"))[0]
        Scored(color='purple', column=1, points=3, tier='teal', hidden=False)
    """

    color: Color

    def __init__(self, color: Color | str) -> None:
        object.__setattr__(self, "color", Color(color))


@dataclass(frozen=True, slots=True)
class Tip:
    """Move: empty your runway. This is legal only if no face-up card fits anywhere on it.

    The marbles score nothing. The runway gets a new joker, and your turn goes on.

    Example:
        >>> jammed = "BYBY./YBYBR/BYBYP/YBYBR"
        >>> game = Game(start=Position(runways=[jammed], cards=["BY"]))
        >>> game.legal_moves()
        [Tip()]
        >>> _ = game.play(Tip())
        >>> game.runways[0]
        Runway.parse('...../...../...../..W..')
    """


Move = Drop | Redeem | Pop | Take | Tip
"""Any of the moves that ``Game.play`` accepts. Use it in annotations or with ``isinstance``."""
