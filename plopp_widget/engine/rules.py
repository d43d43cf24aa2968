"""Every number and list of the game, so that a notebook can change one."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache
from typing import Any

from ..locales import say
from .cards import ROTATIONS, Card
from .checks import MAX_SIDE, integer, items
from .colors import JOKER
from .runway import Runway, places, runway_of

FACE_UP = 3  # marble cards
LEVELS = ("easy", "medium", "hard")
MAX_PLAYERS = 4
MAX_COUNT = 1000  # the length of any pile, and any number of turns, points or tokens

_CARDS = """
    BY YR RP PB  BR YP RB PY  BW YW RW PW
    BBY YYR RRP PPB  BBR YYP RRB PPY  BYR YRP RPB PBY
    B./BY Y./YR R./RP P./PB  R./BB P./YY B./RR Y./PP  B./BP Y./YB R./RY P./PR
    B./YB Y./RY R./PR P./BP  Y./BP R./YB P./RY B./PR
"""
_STACKS = (
    ((3, 3, 3, 3, 4, 4), (4, 4, 4, 4, 5, 5, 5, 5)),
    ((3, 4, 4, 4, 4, 5), (5, 5, 5, 5, 6, 6, 6, 6)),
    ((4, 4, 5, 5, 5, 5), (6, 6, 6, 6, 7, 7, 7, 7)),
)


@dataclass(frozen=True, kw_only=True, repr=False)
class Rules:
    """The standard game, or one with other numbers: `Rules(height=5)`. Lists become tuples."""

    width: int = 5
    height: int = 4
    min_size: int = 3  # of a set; the board's columns are this, one more, and larger
    token_awards: Sequence[int] = (0, 1, 2)  # for a set in each column of the board
    divisor: int = 3  # this many tokens and marbles make a point
    star_points: int = 3
    turns: Sequence[int] = (20, 15, 12, 10)  # for each player, in a game of 1, 2, 3 and 4
    solo_targets: Sequence[int] = (60, 70, 78)  # easy, medium, hard
    cards: Sequence[str] = tuple(_CARDS.split())
    stacks: Sequence[Sequence[Sequence[int]]] = _STACKS  # (teal, orange) values for each column
    tokens: Sequence[int] = (7, 7, 7, 7)  # blue, yellow, red, purple

    def __post_init__(self) -> None:
        checked = {
            "width": integer("width", self.width, 1, MAX_SIDE),
            "height": integer("height", self.height, 1, MAX_SIDE),
            "min_size": integer("min_size", self.min_size, 2, MAX_COUNT),
            "token_awards": _numbers("token_awards", self.token_awards, 3),
            "divisor": integer("divisor", self.divisor, 1, MAX_COUNT),
            "star_points": integer("star_points", self.star_points, 0, MAX_COUNT),
            "turns": _numbers("turns", self.turns, MAX_PLAYERS, least=1),
            "solo_targets": _numbers("solo_targets", self.solo_targets, len(LEVELS)),
            "stacks": tuple(map(_stack, range(3), items("stacks", self.stacks, 3))),
            "tokens": _numbers("tokens", self.tokens, 4),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        cards = items("cards", self.cards, FACE_UP, MAX_COUNT)
        object.__setattr__(self, "cards", tuple(str(playable(self, card)) for card in cards))

    def __repr__(self) -> str:
        return f"Rules({', '.join(f'{name}={value!r}' for name, value in changes(self).items())})"


def deck(rules: Rules) -> tuple[Card, ...]:
    return _parsed(tuple(rules.cards))


@lru_cache(maxsize=64)
def _parsed(cards: tuple[str, ...]) -> tuple[Card, ...]:
    return tuple(map(Card.parse, cards))


def fresh_runway(rules: Rules) -> Runway:
    """Empty but for the joker in its middle column."""
    columns = [""] * rules.width
    columns[rules.width // 2] = JOKER
    return runway_of(columns, rules.height)


def playable(rules: Rules, text: str | Card) -> Card:
    """The card, if it fits a fresh runway. One that does not could jam a game for ever."""
    card, room = Card.parse(text), fresh_runway(rules).room
    if not any(places(card.turned(rotation), room) for rotation in ROTATIONS):
        size = f"{rules.width}×{rules.height}"
        raise ValueError(say("setup.card_too_big", card=card, size=size))
    return card


def board_column(rules: Rules, size: int) -> int:
    """The column of the point board for a set of this size."""
    return min(size - rules.min_size, 2)


def changes(rules: Rules) -> dict[str, Any]:
    """The fields that differ from the standard game."""
    values = ((field, getattr(rules, field.name)) for field in fields(rules))
    return {field.name: value for field, value in values if value != field.default}


def _numbers(
    name: str, values: object, low: int, high: int | None = None, least: int = 0
) -> tuple[int, ...]:
    found = enumerate(items(name, values, low, high))
    return tuple(integer(f"{name}[{index}]", value, least, MAX_COUNT) for index, value in found)


def _stack(column: int, stack: object) -> tuple[tuple[int, ...], ...]:
    name = f"stacks[{column}]"
    tiers = enumerate(items(say("setup.tiers_of", name=name), stack, 2))
    teal, orange = (_numbers(f"{name}[{tier}]", values, 0, MAX_COUNT) for tier, values in tiers)
    if len(teal + orange) < 4:
        raise ValueError(say("setup.short_stack", name=name))
    return teal, orange


STANDARD = Rules()
