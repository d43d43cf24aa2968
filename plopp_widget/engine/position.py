"""A chosen start, for lessons and puzzles."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from .cards import Card
from .checks import integer, items
from .colors import Color
from .rules import FACE_UP, MAX_COUNT, MAX_PLAYERS
from .runway import Runway


@dataclass(frozen=True, kw_only=True, repr=False)
class Position:
    """Where a game begins. What is left out is as in a new game.

    `runways`, `tokens`, `points` and `stars` have an item for each player. A runway may leave
    out its empty top rows. `cards` are one to three face-up cards, and `turns` is the number
    of turns for each player. Cards and tokens given here are added to those in the piles.
    """

    runways: Sequence[Runway | str] = ()
    tokens: Sequence[Sequence[Color | str]] = ()
    points: Sequence[int] = ()
    stars: Sequence[int] = ()
    cards: Sequence[Card | str] = ()
    turns: int | None = None

    def __post_init__(self) -> None:
        readers: dict[str, Callable[[str, Any], object]] = {
            "runways": lambda _, text: Runway.parse(text),
            "tokens": lambda name, held: tuple(map(Color, items(name, held, 0, MAX_COUNT))),
            "points": lambda name, number: integer(name, number, 0, MAX_COUNT),
            "stars": lambda name, number: integer(name, number, 0, MAX_COUNT),
            "cards": lambda _, text: Card.parse(text),
        }
        for name, read in readers.items():
            given = items(name, getattr(self, name), 0, FACE_UP if name == "cards" else MAX_PLAYERS)
            checked = tuple(read(f"{name}[{index}]", item) for index, item in enumerate(given))
            object.__setattr__(self, name, checked)
        if self.turns is not None:
            object.__setattr__(self, "turns", integer("turns", self.turns, 1, MAX_COUNT))
        if len(set(self._lengths())) > 1:
            raise ValueError("runways, tokens, points and stars must each have one item a player")

    def _lengths(self) -> list[int]:
        return [len(each) for each in (self.runways, self.tokens, self.points, self.stars) if each]

    def _plain(self) -> dict[str, object]:
        """The arguments that make this position, as lists, text and numbers."""
        plain = {
            "runways": ["/".join(Runway.parse(runway).rows) for runway in self.runways],
            "tokens": [list(map(str, held)) for held in self.tokens],
            "points": list(self.points),
            "stars": list(self.stars),
            "cards": list(map(str, self.cards)),
            "turns": self.turns,
        }
        return {name: value for name, value in plain.items() if value}

    def __repr__(self) -> str:
        return f"Position({', '.join(f'{k}={v!r}' for k, v in self._plain().items())})"
