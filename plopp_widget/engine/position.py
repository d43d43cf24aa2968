"""A position: all that lies open on the table, as a start for a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Any

from ..locales import say
from .cards import Card
from .checks import flag, integer, items, one_of
from .colors import COLORS, Color
from .points import ROWS, TIERS
from .rules import FACE_UP, LEVELS, MAX_COUNT, MAX_PLAYERS
from .runway import Runway

MAX_SCORE = 10**7  # more than the longest game can bring

Reader = Callable[[str, Any], Any]  # checks a named value, and returns it tidied


@dataclass(frozen=True, kw_only=True, repr=False)
class Position:
    """Where a game begins. What is left out is as in a new game.

    The piles hold all that the rules list, but for what is `gone`. So cards and tokens that are
    given here come on top of the piles, unless they are listed as gone too.
    """

    # An item for each player. A runway may leave out its empty top rows.
    runways: Sequence[Runway | str] = ()
    tokens: Sequence[Sequence[Color | str]] = ()
    points: Sequence[int] = ()
    stars: Sequence[int] = ()

    cards: Sequence[Card | str | None] = ()  # face up, with None for an empty slot
    board: Sequence[Sequence[int]] = ()  # the values of the point cards, a row for each colour
    tiers: Sequence[Sequence[str]] = ()  # whether each is "teal" or "orange"

    turns: int | None = None  # for each player, in the whole game
    turn: int = 1
    current: int = 0
    over: bool = False
    # A drop that waits for a choice: its card's slot or None for a token, the sets popped so
    # far, and the board's column of an extra card that is due or None if a set is to be chosen.
    choice: Sequence[int | None] | None = None

    # What has left the piles, whether it still lies open or not.
    gone_cards: Sequence[Card | str] = ()
    gone_tokens: Sequence[Color | str] = ()
    gone_points: Sequence[Sequence[int]] = ()  # values, for each column of the board

    solo: str | None = None
    solo_order: Sequence[Color | str] = ()
    solo_done: int = 0

    def __post_init__(self) -> None:
        for name, read in _READERS.items():
            object.__setattr__(self, name, read(name, getattr(self, name)))
        while len(self.cards) > 1 and self.cards[-1] is None:
            object.__setattr__(self, "cards", self.cards[:-1])
        if len({len(each) for each in _by_player(self)}) > 1:
            raise ValueError(say("setup.one_each"))
        if (self.tiers or self.gone_points) and not self.board:
            raise ValueError(say("setup.needs_board"))
        if len(set(self.solo_order)) != len(self.solo_order):
            raise ValueError(say("setup.solo_colors"))

    def __repr__(self) -> str:
        return f"Position({', '.join(f'{k}={v!r}' for k, v in arguments_of(self).items())})"


def players_of(position: Position) -> int | None:
    """The number of players that it is for, if it says."""
    return next(map(len, _by_player(position)), None)


def arguments_of(position: Position) -> dict[str, Any]:
    """The arguments that make this position, as lists, text and numbers."""
    values = ((field, getattr(position, field.name)) for field in fields(position))
    return {field.name: _plain(value) for field, value in values if value != field.default}


def _by_player(position: Position) -> list[Sequence[object]]:
    lists = position.runways, position.tokens, position.points, position.stars
    return [each for each in lists if each]


def _plain(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_plain, value))
    if isinstance(value, Runway | Card):
        return "/".join(value.rows)
    return str(value) if isinstance(value, Color) else value


def _list(read: Reader, low: int, high: int | None = None) -> Reader:
    def read_list(name: str, value: Any) -> tuple[Any, ...]:
        given = enumerate(items(name, value, low, high))
        return tuple(read(f"{name}[{index}]", item) for index, item in given)

    return read_list


def _full_or_empty(read: Reader, length: int) -> Reader:
    def read_list(name: str, value: Any) -> Any:
        empty = isinstance(value, tuple | list) and not value
        return () if empty else _list(read, length)(name, value)

    return read_list


def _optional(read: Reader) -> Reader:
    return lambda name, value: None if value is None else read(name, value)


def _number(low: int, high: int) -> Reader:
    return lambda name, value: integer(name, value, low, high)


def _parsed(parse: Callable[[Any], object]) -> Reader:
    return lambda _, value: parse(value)


def _sorted(read: Reader) -> Reader:
    return lambda name, value: tuple(sorted(read(name, value), key=str))


def _choice(name: str, value: Any) -> tuple[int | None, ...]:
    slot, links, column = items(name, value, 3)
    return (
        _optional(_number(0, FACE_UP - 1))(f"{name}[0]", slot),
        integer(f"{name}[1]", links, 0, MAX_SCORE),
        _optional(_number(0, 2))(f"{name}[2]", column),
    )


_color, _card, _value = _parsed(Color), _parsed(Card.parse), _number(0, MAX_COUNT)
_READERS: dict[str, Reader] = {
    "runways": _list(_parsed(Runway.parse), 0, MAX_PLAYERS),
    "tokens": _list(_list(_color, 0, MAX_COUNT), 0, MAX_PLAYERS),
    "points": _list(_number(0, MAX_SCORE), 0, MAX_PLAYERS),
    "stars": _list(_number(0, MAX_COUNT), 0, MAX_PLAYERS),
    "cards": _list(_optional(_card), 0, FACE_UP),
    "board": _full_or_empty(_list(_value, 3), ROWS),
    "tiers": _full_or_empty(_list(lambda name, tier: one_of(name, tier, TIERS), 3), ROWS),
    "turns": _optional(_number(1, MAX_COUNT)),
    "turn": _number(1, MAX_COUNT),
    "current": _number(0, MAX_PLAYERS - 1),
    "over": flag,
    "choice": _optional(_choice),
    "gone_cards": _sorted(_list(_card, 0, MAX_COUNT)),
    "gone_tokens": _sorted(_list(_color, 0, len(COLORS) * MAX_COUNT)),
    "gone_points": _full_or_empty(_sorted(_list(_value, ROWS, 2 * MAX_COUNT)), 3),
    "solo": _optional(lambda name, level: one_of(name, level, LEVELS)),
    "solo_order": _full_or_empty(_color, len(COLORS)),
    "solo_done": _number(0, len(COLORS)),
}

NEW_GAME = Position()
