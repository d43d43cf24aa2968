"""What lies open on the table at one moment. It holds nothing about the order of a pile."""

from typing import NamedTuple

from .cards import Card
from .colors import Color
from .events import PopWanted, TakeWanted
from .points import PointColumn
from .rules import Rules
from .runway import Runway


class ScoreParts(NamedTuple):
    """The points that make up a score. `sum(parts)` is the score."""

    cards: int
    leftovers: int  # for tokens held and marbles on the runway
    stars: int


class Seat(NamedTuple):
    runway: Runway
    tokens: tuple[Color, ...]
    points: int  # on point cards
    stars: int

    def score_parts(self, rules: Rules) -> ScoreParts:
        leftovers = (len(self.tokens) + self.runway.marble_count) // rules.divisor
        return ScoreParts(self.points, leftovers, self.stars * rules.star_points)


class State(NamedTuple):
    seats: tuple[Seat, ...]
    cards: tuple[Card | None, ...]  # face up; None for an empty slot
    board: tuple[PointColumn, ...]
    cards_drawn: int
    tokens_drawn: int = 0
    solo_done: int = 0
    played: int = 0  # turns finished, by all players together
    # The drop that is being resolved:
    slot: int | None = None  # where its card lay; None for a token
    links: int = 0  # sets popped so far
    wanted: PopWanted | TakeWanted | None = None

    @property
    def current(self) -> int:
        return self.played % len(self.seats)
