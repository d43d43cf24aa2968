"""`Rules`: the numbers and lists that define the game, and what follows directly from them."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from functools import lru_cache, partial
from os import PathLike
from typing import Any

from ..locales import say
from .cards import ROTATIONS, Card
from .checks import MAX_SIDE, flag, integer, items, parsed
from .colors import JOKER
from .display import Drawable
from .runway import Runway, places, runway_of

FACE_UP, MAX_FACE_UP = 3, 5  # how many marble cards lie face up: in the standard game, and at most
HOUSE_RULES = "diagonals", "pop_together", "face_up"
LEVELS = ("easy", "medium", "hard")  # of the solo variant
MAX_PLAYERS = 4
MAX_COUNT = 1000  # the limit for the length of a pile, and for every other number in the rules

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
class Rules(Drawable):
    """The numbers and lists that define the game. ``Rules()`` is the standard game.

    To play by house rules, give only the arguments that you want to change, and pass the result
    as ``rules`` to ``Game`` or ``simulate``. Rules never change. Each argument is also an
    attribute, with tuples in place of lists, and the ``repr`` shows only what differs from the
    standard. A notebook shows rules as a picture of all components. The four colours and the limit
    of four players are fixed.

    Where no other limit is named, every number and the length of every list is at most 1,000.

    Args:
        width: The number of columns of a runway, from 1 to 100. The joker starts in column
            ``width // 2``.
        height: The number of rows of a runway, from 1 to 100.
        min_size: The smallest number of marbles that makes a set, at least 2. The point board's
            three columns are for sets of this size, of one more marble, and of any larger size.
        token_awards: How many tokens a set wins, for each of the board's three columns.
        divisor: How many leftover tokens and marbles together score one point, at least 1.
        star_points: What a star is worth in the advanced variant.
        turns: How many turns each player gets in a game of 1, 2, 3 and 4 players. A game also
            ends when its cards run out, so a longer one needs more ``cards`` too. ``Game.turns``
            tells the real length.
        solo_targets: The scores to reach in the solo variant on ``"easy"``, ``"medium"`` and
            ``"hard"``.
        cards: The deck of at least ``face_up`` marble cards, as patterns such as ``"R./BB"``. Each
            is at most 8×8, and must fit a new runway in some rotation. The standard deck has 44.
        stacks: The point cards: a pair ``(teal, orange)`` of lists of values for each of the
            board's three columns. The teal cards are drawn first. A stack needs at least 4 cards,
            and a standard one has 6 teal and 8 orange.
        tokens: How many blue, yellow, red and purple tokens are in the pile.
        diagonals: Whether marbles that meet at a corner touch too.
        pop_together: Whether all standing sets pop at once, so that there is no choice between
            them. Each is scored as a link of the chain, and a joker counts in each set that
            holds it.
        face_up: How many marble cards lie face up, from 1 to 5.

    Raises:
        ValueError: If a number is out of range, a list has the wrong length, or a card is not
            valid or does not fit. The message names the place, such as ``cards[17]``.
        TypeError: If an argument has the wrong type.

    Example:
        >>> rules = Rules(width=6, height=5, min_size=4)
        >>> rules
        Rules(width=6, height=5, min_size=4)
        >>> Game(rules=rules).runways[0].rows[-1]
        '...W..'
        >>> Game(2, rules=Rules(cards=["BB/YY", "RPR", "W"] * 4)).turns
        5
    """

    width: int = 5
    height: int = 4
    min_size: int = 3
    token_awards: Sequence[int] = (0, 1, 2)
    divisor: int = 3
    star_points: int = 3
    turns: Sequence[int] = (20, 15, 12, 10)
    solo_targets: Sequence[int] = (60, 70, 78)
    cards: Sequence[str] = tuple(_CARDS.split())
    stacks: Sequence[Sequence[Sequence[int]]] = _STACKS
    tokens: Sequence[int] = (7, 7, 7, 7)
    diagonals: bool = False
    pop_together: bool = False
    face_up: int = FACE_UP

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
            "diagonals": flag("diagonals", self.diagonals),
            "pop_together": flag("pop_together", self.pop_together),
            "face_up": integer("face_up", self.face_up, 1, MAX_FACE_UP),
        }
        for name, value in checked.items():
            object.__setattr__(self, name, value)
        cards = enumerate(items("cards", self.cards, self.face_up, MAX_COUNT))
        playable = (parsed(f"cards[{n}]", card, partial(playable_card, self)) for n, card in cards)
        object.__setattr__(self, "cards", tuple(map(str, playable)))

    def save(self, path: str | PathLike[str], *, full: bool = False) -> None:
        """Write the rules to a TOML file, which ``Rules.load`` opens in every later release too.

        The file is made to be edited in a text editor. Its comments are in the language that
        ``set_language`` chose.

        Args:
            path: The file to write, where ``~`` stands for your home folder. An existing file is
                replaced, but stays unchanged if the writing fails.
            full: Whether to list every rule and component, as a start for editing. By default,
                the file has only what differs from the standard game.

        Raises:
            OSError: If the file cannot be written.

        Example:
            >>> Rules(height=5, tokens=[7, 7, 9, 7]).save("box.toml")
            >>> Rules.load("box.toml")
            Rules(height=5, tokens=(7, 7, 9, 7))
        """
        from ..formats import rule_file

        rule_file.save(self, path, flag("full", full))

    @staticmethod
    def load(path: str | PathLike[str]) -> "Rules":
        """Read rules from a TOML file that was saved or typed. No code from the file is run.

        Args:
            path: The file, where ``~`` stands for your home folder. It has lines such as
                ``width = 6`` or ``tokens.red = 9``, and up to 1,000,000 bytes.

        Returns:
            The rules. What the file leaves out is as in the standard game.

        Raises:
            ValueError: If the file has a mistake, or a newer format than this release reads. The
                message names the file, and the line or the entry.
            OSError: If the file cannot be read.

        Example:
            >>> from pathlib import Path
            >>> _ = Path("box.toml").write_text("solo_targets.easy = 50")
            >>> Rules.load("box.toml")
            Rules(solo_targets=(50, 70, 78))
        """
        from ..formats import rule_file

        return rule_file.load(path)

    def __repr__(self) -> str:
        arguments = (f"{name}={value!r}" for name, value in changes(self).items())
        return f"Rules({', '.join(arguments)})"


def deck(rules: Rules) -> tuple[Card, ...]:
    """The marble cards before they are shuffled."""
    return _parse_cards(tuple(rules.cards))


@lru_cache(maxsize=64)
def _parse_cards(cards: tuple[str, ...]) -> tuple[Card, ...]:
    return tuple(map(Card.parse, cards))


def turns_for(rules: Rules, players: int) -> int:
    """Each player's turns in a new game. It is 0 if the deck is too short for so many players."""
    return min(rules.turns[players - 1], (len(rules.cards) - rules.face_up + 1) // players)


def fresh_runway(rules: Rules) -> Runway:
    """The runway at the start and after a tip: empty, but for a joker in the middle column."""
    columns = [""] * rules.width
    columns[rules.width // 2] = JOKER
    return runway_of(columns, rules.height)


def playable_card(rules: Rules, text: str | Card) -> Card:
    """Parse a card, and check that it fits a fresh runway. Otherwise tipping would not help."""
    card, room = Card.parse(text), fresh_runway(rules).room
    if not any(places(card.turned(rotation), room) for rotation in ROTATIONS):
        size = f"{rules.width}×{rules.height}"
        raise ValueError(say("setup.card_too_big", card=card, size=size))
    return card


def board_column(rules: Rules, size: int) -> int:
    """The column of the point board for a set of this size."""
    return min(size - rules.min_size, 2)


def column_label(rules: Rules, column: int) -> str:
    """The set sizes for a column of the point board: "3", "4" or "5+" in the standard game."""
    return f"{rules.min_size + column}{'+' if column == 2 else ''}"


def changes(rules: Rules) -> dict[str, Any]:
    """The fields that differ from the standard game, with their values."""
    values = ((field, getattr(rules, field.name)) for field in fields(rules))
    return {field.name: value for field, value in values if value != field.default}


def house_rules(rules: Rules) -> dict[str, Any]:
    """Those of `HOUSE_RULES` that are in use, with their values."""
    return {name: value for name, value in changes(rules).items() if name in HOUSE_RULES}


def changes_what_pops(rules: Rules) -> dict[str, Any]:
    """The house rules in use under which the standard rules' sets and chains do not hold."""
    return {name: value for name, value in house_rules(rules).items() if name != "face_up"}


def most_sets(marbles: int, rules: Rules) -> int:
    """The most sets that these marbles can pop in. Sets that pop together can share jokers."""
    return marbles if rules.pop_together else marbles // rules.min_size


def _numbers(
    name: str, values: object, low: int, high: int | None = None, least: int = 0
) -> tuple[int, ...]:
    """Check a list of `low` to `high` whole numbers, each at least `least`."""
    found = enumerate(items(name, values, low, high))
    return tuple(integer(f"{name}[{index}]", value, least, MAX_COUNT) for index, value in found)


def _stack(column: int, stack: object) -> tuple[tuple[int, ...], ...]:
    """Check the teal and the orange values for one column of the board."""
    name = f"stacks[{column}]"
    tiers = enumerate(items(say("setup.tiers_of", name=name), stack, 2))
    teal, orange = (_numbers(f"{name}[{tier}]", values, 0, MAX_COUNT) for tier, values in tiers)
    if len(teal + orange) < 4:
        raise ValueError(say("setup.short_stack", name=name))
    return teal, orange


STANDARD = Rules()
