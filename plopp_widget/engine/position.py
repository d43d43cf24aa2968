"""A position: all that lies open on the table, as a start for a game."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, TypeVar

from ..locales import say
from .cards import Card
from .checks import flag, integer, items, one_of
from .colors import COLORS, Color, color_name
from .points import ROWS, TIERS, PointCard, PointColumn, stack_of
from .rules import FACE_UP, LEVELS, MAX_COUNT, MAX_PLAYERS, Rules, deck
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


T = TypeVar("T")


class Gone(NamedTuple):
    cards: tuple[Card, ...] = ()
    tokens: tuple[Color, ...] = ()
    stacks: tuple[tuple[PointCard, ...], ...] = ((), (), ())
    board: tuple[PointColumn, ...] = ()  # empty if the position leaves it to the deal


def gone_in(start: Position, rules: Rules) -> Gone:
    cards, tokens = tuple(map(Card.parse, start.gone_cards)), tuple(map(Color, start.gone_tokens))
    for card in surplus(cards, deck(rules)):
        raise ValueError(say("setup.gone_card", card=card, n=deck(rules).count(card)))
    for color, count in zip(COLORS, rules.tokens, strict=True):
        if tokens.count(color) > count:
            name, given = color_name(color), tokens.count(color)
            raise ValueError(say("setup.gone_token", color=name, given=given, count=count))
    if not start.board:
        return Gone(cards, tokens)
    stacks, board = zip(*(_column(start, rules, column) for column in range(3)), strict=True)
    return Gone(cards, tokens, stacks, board)


def surplus(things: Sequence[T], stock: Iterable[T]) -> list[T]:
    """Those of `things` that `stock` has too few of."""
    return list((Counter(things) - Counter(stock)).elements()) if things else []


def without(pile: Iterable[T], gone: Iterable[T]) -> list[T]:
    rest = list(pile)
    for thing in gone:
        rest.remove(thing)
    return rest


def _column(
    start: Position, rules: Rules, column: int
) -> tuple[tuple[PointCard, ...], PointColumn]:
    """The cards that have left one stack, and those of them that lie on the board."""
    teal, orange = rules.stacks[column]
    name = f"{rules.min_size + column}{'+' * (column == 2)}"
    source = stack_of(teal, orange)
    if start.gone_points:
        gone = start.gone_points[column]
        gone_teal, gone_orange = (
            (teal, surplus(gone, teal)) if len(gone) > len(teal) else (gone, ())
        )
        for value in surplus(gone, [*teal, *orange]):
            raise ValueError(say("setup.gone_points", column=name, value=value))
        if surplus(gone_teal, teal) or surplus(gone_teal, gone):
            raise ValueError(say("setup.teal_first", column=name))
        source = stack_of(sorted(gone_teal), sorted(gone_orange))
    cards, left = list[PointCard](), list(source)
    for row in reversed(range(len(start.board))):  # older cards lie lower, and teal ones are older
        value, tier = start.board[row][column], start.tiers and start.tiers[row][column]
        matching = [card for card in left if card.value == value and tier in ((), card.tier)]
        if not matching:
            key = "setup.board_not_gone" if start.gone_points else "setup.board_value"
            stock = tuple(card.value for card in source if tier in ((), card.tier))
            shade = say(f"colors.{tier}_card") if tier else say("colors.any_card")
            raise ValueError(say(key, column=name, value=value, card=shade, stock=stock or "–"))
        card = matching[-1] if cards and cards[0].tier == "orange" else matching[0]
        left.remove(card)
        cards.insert(0, card)
    if not start.gone_points:  # as few as can be
        shown = [sorted(c.value for c in cards if c.tier == tier) for tier in TIERS]
        source = stack_of(sorted(teal) if shown[1] else shown[0], shown[1])
    return source, PointColumn(tuple(cards), len(source))
