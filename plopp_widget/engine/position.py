"""`Position`: a description of everything that the players can see, from which a game starts."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, fields
from typing import Any, NamedTuple, TypeVar

from ..locales import say
from .cards import Card
from .checks import flag, integer, items, one_of, parsed
from .colors import COLORS, Color, color_name
from .points import ROWS, TIERS, PointCard, PointColumn, stack_of
from .rules import LEVELS, MAX_COUNT, MAX_FACE_UP, MAX_PLAYERS, Rules, column_label, deck
from .runway import Runway

MAX_SCORE = 10**7  # more than can be scored in the longest game that `Rules` allows

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True, repr=False)
class Position:
    """Everything that the players can see at one moment, as the start of a game.

    Pass it as ``Game(start=position)``. Give only what differs from a new game, or get a complete
    position from ``Game.position()``. A position holds neither the rules nor ``advanced``, so pass
    those to ``Game`` as well. It says nothing about the order of the piles, which the new game
    shuffles by its own seed.

    The piles hold everything that the rules list, except what the position lists as gone. So a
    face-up card or a held token is an extra one, unless it is also in ``gone_cards`` or
    ``gone_tokens``.

    A position never changes, and each argument is also an attribute.

    Args:
        runways: A runway or its text for each player. Empty top rows may be left out.
        tokens: For each player, the colours of the tokens held.
        points: For each player, the total value of the point cards taken.
        stars: For each player, the number of stars won.
        cards: The face-up cards, with ``None`` for an empty slot: at most three, or as many as
            ``Rules.face_up`` says. Without it, they are dealt.
        board: The values of the point cards, in four rows (blue, yellow, red, purple) of three.
            Without it, the board is dealt.
        tiers: ``"teal"`` or ``"orange"`` for each card of ``board``. Without it, a card is teal
            if it can be.
        turns: How many turns each player gets in the whole game. The default is what the rules
            give.
        turn: The number of the current turn, counted from 1.
        current: The player to move, counted from 0.
        over: Whether the game has ended.
        choice: Only while a drop waits for a ``Pop`` or a ``Take``: the three values
            ``(slot, links, column)``. ``slot`` is where the dropped card lay, or ``None`` for a
            token. ``links`` is the number of sets that the drop has popped so far. ``column`` is
            the board's column for a ``Take``, or ``None`` for a ``Pop``.
        gone_cards: The marble cards that have left the deck, including those that lie face up.
        gone_tokens: The colours of the tokens that have left the pile, including those that
            players hold.
        gone_points: For each of the board's three columns, the values that have left its stack,
            including the four on the board. Without it, as few are gone as ``board`` allows.
        solo: The level of a solo game: ``"easy"``, ``"medium"`` or ``"hard"``.
        solo_order: The colours of the four solo cards, in order. Without it, they are shuffled.
        solo_done: How many solo cards are complete.

    Raises:
        ValueError: If an argument is not valid, or the lists by player differ in length.
            ``Game`` checks the position against the rules, and raises ``ValueError`` if a set
            stands on a runway, more of something is gone than the rules have, the board shows
            a card that its stack does not hold, or the turn lies past the end. It does not
            check that some series of moves leads to the position.
        TypeError: If an argument has the wrong type.

    Example:
        >>> start = Position(runways=["RR.R."], cards=["RY"], turns=1)
        >>> game = Game(start=start)
        >>> _ = game.drop(0, 270, 2)
        >>> game.pops[0].size, game.over
        (4, True)
    """

    runways: Sequence[Runway | str] = ()
    tokens: Sequence[Sequence[Color | str]] = ()
    points: Sequence[int] = ()
    stars: Sequence[int] = ()

    cards: Sequence[Card | str | None] = ()
    board: Sequence[Sequence[int]] = ()
    tiers: Sequence[Sequence[str]] = ()

    turns: int | None = None
    turn: int = 1
    current: int = 0
    over: bool = False
    choice: Sequence[int | None] | None = None

    gone_cards: Sequence[Card | str] = ()
    gone_tokens: Sequence[Color | str] = ()
    gone_points: Sequence[Sequence[int]] = ()

    solo: str | None = None
    solo_order: Sequence[Color | str] = ()
    solo_done: int = 0

    def __post_init__(self) -> None:
        for name, validate in _VALIDATORS.items():
            object.__setattr__(self, name, validate(name, getattr(self, name)))
        while len(self.cards) > 1 and self.cards[-1] is None:
            object.__setattr__(self, "cards", self.cards[:-1])
        if len({len(each) for each in _lists_by_player(self)}) > 1:
            raise ValueError(say("setup.one_each"))
        if (self.tiers or self.gone_points) and not self.board:
            raise ValueError(say("setup.needs_board"))
        if len(set(self.solo_order)) != len(self.solo_order):
            raise ValueError(say("setup.solo_colors"))

    def __repr__(self) -> str:
        arguments = (f"{name}={value!r}" for name, value in arguments_of(self).items())
        return f"Position({', '.join(arguments)})"


def players_of(position: Position) -> int | None:
    """The number of players, or None if the position has no list with an item for each."""
    return next(map(len, _lists_by_player(position)), None)


def arguments_of(position: Position) -> dict[str, Any]:
    """The arguments of the position that differ from their defaults, as JSON values."""
    values = ((field, getattr(position, field.name)) for field in fields(position))
    return {field.name: _json_value(value) for field, value in values if value != field.default}


def _lists_by_player(position: Position) -> list[Sequence[object]]:
    lists = position.runways, position.tokens, position.points, position.stars
    return [each for each in lists if each]


def _json_value(value: object) -> object:
    if isinstance(value, tuple):
        return list(map(_json_value, value))
    if isinstance(value, Runway | Card):
        return "/".join(value.rows)
    return str(value) if isinstance(value, Color) else value


# Checking the arguments. A validator takes an argument's name and value, and returns the value in
# its normal form. The functions below build the validator for each field from simpler ones.

Validator = Callable[[str, Any], Any]


def _list(validate: Validator, low: int, high: int | None = None) -> Validator:
    def validate_list(name: str, value: Any) -> tuple[Any, ...]:
        given = enumerate(items(name, value, low, high))
        return tuple(validate(f"{name}[{index}]", item) for index, item in given)

    return validate_list


def _full_or_empty(validate: Validator, length: int) -> Validator:
    """A list that has exactly `length` items, or none."""

    def validate_list(name: str, value: Any) -> Any:
        empty = isinstance(value, tuple | list) and not value
        return () if empty else _list(validate, length)(name, value)

    return validate_list


def _optional(validate: Validator) -> Validator:
    return lambda name, value: None if value is None else validate(name, value)


def _number(low: int, high: int) -> Validator:
    return lambda name, value: integer(name, value, low, high)


def _parsed(parse: Callable[[Any], object]) -> Validator:
    return lambda name, value: parsed(name, value, parse)


def _sorted(validate: Validator) -> Validator:
    return lambda name, value: tuple(sorted(validate(name, value), key=str))


def _choice(name: str, value: Any) -> tuple[int | None, ...]:
    slot, links, column = items(name, value, 3)
    return (
        _optional(_number(0, MAX_FACE_UP - 1))(f"{name}[0]", slot),
        integer(f"{name}[1]", links, 0, MAX_SCORE),
        _optional(_number(0, 2))(f"{name}[2]", column),
    )


_color, _card, _value = _parsed(Color), _parsed(Card.parse), _number(0, MAX_COUNT)
_VALIDATORS: dict[str, Validator] = {
    "runways": _list(_parsed(Runway.parse), 0, MAX_PLAYERS),
    "tokens": _list(_list(_color, 0, MAX_COUNT), 0, MAX_PLAYERS),
    "points": _list(_number(0, MAX_SCORE), 0, MAX_PLAYERS),
    "stars": _list(_number(0, MAX_COUNT), 0, MAX_PLAYERS),
    "cards": _list(_optional(_card), 0, MAX_FACE_UP),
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


# What has left the piles


class Gone(NamedTuple):
    """What has been drawn from each pile before a game starts."""

    cards: tuple[Card, ...] = ()
    tokens: tuple[Color, ...] = ()
    stacks: tuple[tuple[PointCard, ...], ...] = ((), (), ())
    board: tuple[PointColumn, ...] = ()  # empty if the position gives no board


def gone_in(start: Position, rules: Rules) -> Gone:
    """What has left the piles in `start`. Raises ValueError if the rules have too little of it."""
    cards, tokens = tuple(map(Card.parse, start.gone_cards)), tuple(map(Color, start.gone_tokens))
    if extra := surplus(cards, deck(rules)):
        raise ValueError(say("setup.gone_card", card=extra[0], n=deck(rules).count(extra[0])))
    for color, count in zip(COLORS, rules.tokens, strict=True):
        if tokens.count(color) > count:
            name, given = color_name(color), tokens.count(color)
            raise ValueError(say("setup.gone_token", color=name, given=given, count=count))
    if not start.board:
        return Gone(cards, tokens)
    stacks, board = zip(*(_point_column(start, rules, column) for column in range(3)), strict=True)
    return Gone(cards, tokens, stacks, board)


def surplus(things: Sequence[T], stock: Iterable[T]) -> list[T]:
    """The items of `things` that are left over when each is matched with an item of `stock`."""
    return list((Counter(things) - Counter(stock)).elements()) if things else []


def without(pile: Iterable[T], gone: Iterable[T]) -> list[T]:
    """The pile in its order, with one copy of each item of `gone` removed."""
    rest = list(pile)
    for thing in gone:
        rest.remove(thing)
    return rest


def _point_column(
    start: Position, rules: Rules, column: int
) -> tuple[tuple[PointCard, ...], PointColumn]:
    """The cards that have been drawn from one stack, and that stack's column of the board."""
    all_teal, all_orange = rules.stacks[column]
    label = column_label(rules, column)
    if start.gone_points:
        drawn = _split_into_tiers(start.gone_points[column], all_teal, all_orange, label)
        cards = _find_board_cards(start, column, drawn, label)
    else:
        # Assume that as few cards as possible are drawn: those on the board, and all teal cards
        # if the board shows an orange one.
        cards = _find_board_cards(start, column, stack_of(all_teal, all_orange), label)
        teal, orange = (sorted(c.value for c in cards if c.tier == tier) for tier in TIERS)
        drawn = stack_of(sorted(all_teal) if orange else teal, orange)
    return drawn, PointColumn(cards, len(drawn))


def _split_into_tiers(
    gone: Sequence[int], all_teal: Sequence[int], all_orange: Sequence[int], label: str
) -> tuple[PointCard, ...]:
    """The point cards with the values in `gone`, given that the teal cards are drawn first."""
    if extra := surplus(gone, [*all_teal, *all_orange]):
        raise ValueError(say("setup.gone_points", column=label, value=extra[0]))
    teal = all_teal if len(gone) > len(all_teal) else gone
    if surplus(teal, all_teal) or surplus(teal, gone):
        raise ValueError(say("setup.teal_first", column=label))
    return stack_of(sorted(teal), sorted(surplus(gone, teal)))


def _find_board_cards(
    start: Position, column: int, stock: Sequence[PointCard], label: str
) -> tuple[PointCard, ...]:
    """A card from `stock` for each value in one column of `start.board`, from top to bottom.

    A value without a given tier is teal if possible. But a card that lies above an orange one was
    drawn after it, so that is orange if possible.
    """
    cards, unused = list[PointCard](), list(stock)
    for row in reversed(range(ROWS)):
        value = start.board[row][column]
        tier = start.tiers[row][column] if start.tiers else None
        matching = [card for card in unused if card.value == value and tier in (None, card.tier)]
        if not matching:
            key = "setup.board_not_gone" if start.gone_points else "setup.board_value"
            values = tuple(card.value for card in stock if tier in (None, card.tier))
            kind = say(f"colors.{tier or 'any'}_card")
            raise ValueError(say(key, column=label, value=value, card=kind, stock=values or "–"))
        card = matching[-1] if cards and cards[0].tier == "orange" else matching[0]
        unused.remove(card)
        cards.insert(0, card)
    return tuple(cards)
