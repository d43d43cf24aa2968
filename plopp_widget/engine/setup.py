"""All that is fixed for the length of a game, and the table before the first move."""

from dataclasses import dataclass
from functools import cached_property

from .colors import Color
from .deal import Deal
from .points import lay_out
from .position import Position
from .rules import FACE_UP, LEVELS, Rules
from .runway import Runway
from .state import Seat, State


@dataclass(frozen=True)
class Setup:
    rules: Rules
    deal: Deal
    start: Position
    players: int
    advanced: bool
    solo: str | None

    @cached_property
    def turns(self) -> int:
        """For each player. A short deck shortens the game, for all players alike."""
        refills = len(self.deal.cards) - (0 if self.start.cards else FACE_UP)
        wanted = self.start.turns or self.rules.turns[self.players - 1]
        return min(wanted, (refills + 1) // self.players)

    @property
    def target(self) -> int | None:
        return self.rules.solo_targets[LEVELS.index(self.solo)] if self.solo else None

    def is_over(self, state: State) -> bool:
        return state.played == self.turns * self.players

    def first_state(self) -> State:
        start, rules = self.start, self.rules
        if self.solo and self.players != 1:
            raise ValueError(f"the solo variant is for 1 player, not {self.players}")
        if (lengths := start._lengths()) and lengths[0] != self.players:
            raise ValueError(
                f"the start is for {lengths[0]} and the game for {self.players} players"
            )
        if not self.turns:
            raise ValueError(f"{len(rules.cards)} cards are too few for {self.players} players")
        seats = tuple(
            Seat(
                runway=self._runway(player) if start.runways else rules._fresh_runway,
                tokens=tuple(map(Color, start.tokens[player])) if start.tokens else (),
                points=start.points[player] if start.points else 0,
                stars=start.stars[player] if start.stars else 0,
            )
            for player in range(self.players)
        )
        cards = tuple(map(rules._playable, start.cards)) or self.deal.cards[:FACE_UP]
        return State(
            seats=seats,
            cards=(*cards, None, None)[:FACE_UP],
            board=tuple(map(lay_out, self.deal.stacks)),
            cards_drawn=0 if start.cards else FACE_UP,
        )

    def _runway(self, player: int) -> Runway:
        given, rules = Runway.parse(self.start.runways[player]), self.rules
        if given.width != rules.width or given.height > rules.height:
            raise ValueError(
                f"runways[{player}] is {given.width}×{given.height}, but the rules say "
                f"{rules.width}×{rules.height}. For another size pass Rules(width=, height=)."
            )
        runway = given._padded(rules.height)
        for found in runway.sets(rules.min_size):
            raise ValueError(
                f"a {found.color} set stands at {found.cells[0]} in runways[{player}], "
                "but a turn begins with all sets popped"
            )
        return runway
