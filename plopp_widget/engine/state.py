"""The state of a game between two moves. It holds only what the players can see."""

from typing import NamedTuple

from .cards import Card
from .colors import Color
from .events import PopWanted, TakeWanted
from .points import PointColumn
from .rules import Rules
from .runway import Runway


class ScoreParts(NamedTuple):
    """One player's score, split into its three sources. ``Game.score_parts`` gives these.

    It is a named tuple of points, so ``sum(parts)`` is the score.

    Attributes:
        cards: The total value of the point cards that the player has taken.
        leftovers: One point for every three tokens held and marbles on the runway, counted
            together and rounded down. ``Rules.divisor`` changes the three.
        stars: The points for the stars that were won in the advanced variant, at
            ``Rules.star_points`` each.

    Example:
        >>> start = Position(runways=["BYBY."], tokens=[["red", "red"]], points=[10])
        >>> parts = Game(start=start).score_parts[0]
        >>> parts
        ScoreParts(cards=10, leftovers=2, stars=0)
        >>> sum(parts)
        12
    """

    cards: int
    leftovers: int
    stars: int


class Seat(NamedTuple):
    """What belongs to one player."""

    runway: Runway
    tokens: tuple[Color, ...]
    points: int  # the total value of the point cards taken
    stars: int

    def score_parts(self, rules: Rules) -> ScoreParts:
        leftovers = (len(self.tokens) + self.runway.marble_count) // rules.divisor
        return ScoreParts(self.points, leftovers, self.stars * rules.star_points)


class State(NamedTuple):
    """Everything that a move can change. The order of the piles is in the `Deal`."""

    seats: tuple[Seat, ...]
    cards: tuple[Card | None, ...]  # the face-up marble cards, with None for an empty slot
    board: tuple[PointColumn, ...]
    cards_drawn: int
    tokens_drawn: int = 0
    solo_done: int = 0  # how many solo cards are complete
    played: int = 0  # how many turns all players together have finished

    # These differ from their defaults only while a drop waits for the player's choice.
    slot: int | None = None  # the slot that the dropped card came from, or None for a token
    links: int = 0  # how many sets this drop has popped so far
    wanted: PopWanted | TakeWanted | None = None  # the choice that is open

    @property
    def current(self) -> int:
        """The player to move."""
        return self.played % len(self.seats)
