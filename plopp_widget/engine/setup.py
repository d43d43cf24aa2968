"""All that is fixed for the length of a game, and the table before the first move."""

from dataclasses import dataclass
from functools import cached_property

from ..locales import say
from .cards import longest_side
from .colors import Color, color_name
from .deal import Deal
from .events import PopWanted, TakeWanted
from .points import lay_out
from .position import Position, gone_in, players_of
from .rules import FACE_UP, LEVELS, Rules, fresh_runway, playable
from .runway import Runway, runway_of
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
        refills = len(self.deal.cards) - self._cards_drawn
        return min(self._turns_wanted, (self._played + refills + 1) // self.players)

    @cached_property
    def longest_card(self) -> int:
        """The longest side of any card that can come into play."""
        given = tuple(str(card) for card in self.start.cards if card)
        return longest_side((*self.rules.cards, *given))

    @property
    def target(self) -> int | None:
        return self.rules.solo_targets[LEVELS.index(self.solo)] if self.solo else None

    def is_over(self, state: State) -> bool:
        return state.played == self.turns * self.players

    def first_state(self) -> State:
        """The start as a state. One that cannot be is refused with the reason."""
        self._check_players()
        self._check_turn()
        start, rules = self.start, self.rules
        seats = tuple(
            Seat(
                runway=self._runway(player) if start.runways else fresh_runway(rules),
                tokens=tuple(map(Color, start.tokens[player])) if start.tokens else (),
                points=start.points[player] if start.points else 0,
                stars=start.stars[player] if start.stars else 0,
            )
            for player in range(self.players)
        )
        given = tuple(None if card is None else playable(rules, card) for card in start.cards)
        cards = given or self.deal.cards[len(start.gone_cards) : self._cards_drawn]
        state = State(
            seats=seats,
            cards=(*cards, None, None)[:FACE_UP],
            board=gone_in(start, rules).board or tuple(map(lay_out, self.deal.stacks)),
            cards_drawn=self._cards_drawn,
            tokens_drawn=len(start.gone_tokens),
            solo_done=start.solo_done,
            played=self._played,
        )
        state = self._with_choice(state)
        if not (any(state.cards) or start.over or state.slot is not None):
            raise ValueError(say("setup.no_card"))
        return state

    @property
    def _turns_wanted(self) -> int:
        return self.start.turns or self.rules.turns[self.players - 1]

    @property
    def _played(self) -> int:
        """The turns that all players together have finished before the start."""
        if self.start.over:
            return self._turns_wanted * self.players
        return (self.start.turn - 1) * self.players + self.start.current

    @property
    def _cards_drawn(self) -> int:
        return len(self.start.gone_cards) + (0 if self.start.cards else FACE_UP)

    def _check_players(self) -> None:
        start, players = self.start, self.players
        if self.solo and players != 1:
            raise ValueError(say("setup.solo_players", players=players))
        if (start.solo_order or start.solo_done) and not self.solo:
            raise ValueError(say("setup.not_solo"))
        if players_of(start) not in (None, players):
            raise ValueError(say("setup.players", start=players_of(start), players=players))
        if start.current >= players:
            raise ValueError(say("setup.current", current=start.current, n=players))

    def _check_turn(self) -> None:
        start = self.start
        if start.turn > self._turns_wanted:
            raise ValueError(say("setup.past_the_end", turn=start.turn, n=self._turns_wanted))
        if start.turn > self.turns or self._cards_drawn > len(self.deal.cards):
            left = len(self.deal.cards) - len(start.gone_cards)
            raise ValueError(say("setup.few_cards", cards=left, n=self.players))

    def _runway(self, player: int) -> Runway:
        given, rules = Runway.parse(self.start.runways[player]), self.rules
        if given.width != rules.width or given.height > rules.height:
            size, wanted = f"{given.width}×{given.height}", f"{rules.width}×{rules.height}"
            raise ValueError(say("setup.runway_size", player=player, size=size, wanted=wanted))
        runway = runway_of(given.columns, rules.height)
        if not (self.start.choice and player == self.start.current):
            for found in runway.sets(rules.min_size):
                color, cell = color_name(found.color), str(found.cells[0])
                raise ValueError(say("setup.set_stands", color=color, cell=cell, player=player))
        return runway

    def _with_choice(self, state: State) -> State:
        if not self.start.choice:
            return state
        slot, links, column = self.start.choice
        sets = state.seats[state.current].runway.sets(self.rules.min_size)
        if self.start.over or (slot is not None and state.cards[slot]):
            raise ValueError(say("setup.choice_slot"))
        if column is None and len(sets) < 2:
            raise ValueError(say("setup.choice_sets"))
        if column is not None and not (self.advanced and links == 2):
            raise ValueError(say("setup.choice_card"))
        wanted = PopWanted(sets) if column is None else TakeWanted(column)
        return state._replace(slot=slot, links=links or 0, wanted=wanted)
