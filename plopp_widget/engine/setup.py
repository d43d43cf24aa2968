"""The setup of a game, which no move changes, and the state before the first move."""

from dataclasses import dataclass
from functools import cached_property

from ..locales import say
from .colors import Color, color_name
from .deal import Deal
from .events import PopWanted, TakeWanted
from .points import lay_out
from .position import Position, gone_in, players_of
from .rules import LEVELS, Rules, fresh_runway, playable_card
from .runway import Runway, runway_of
from .state import Seat, State


@dataclass(frozen=True)
class Setup:
    """The rules, the deal, the starting position and the variant of one game."""

    rules: Rules
    deal: Deal
    start: Position
    players: int
    advanced: bool
    solo: str | None  # the level, or None outside the solo variant

    @cached_property
    def turns(self) -> int:
        """How many turns each player gets. If the cards would run out, all get equally few."""
        refills = len(self.deal.cards) - self._cards_drawn_at_start
        return min(self._planned_turns, (self._played_at_start + refills + 1) // self.players)

    @property
    def target(self) -> int | None:
        """The score to reach in a solo game."""
        return self.rules.solo_targets[LEVELS.index(self.solo)] if self.solo else None

    def is_over(self, state: State) -> bool:
        return state.played == self.turns * self.players

    def first_state(self) -> State:
        """The state before the first move. Raises ValueError if `start` is impossible."""
        self._check_players()
        self._check_turn()
        start, rules = self.start, self.rules
        seats = tuple(
            Seat(
                runway=self._start_runway(player) if start.runways else fresh_runway(rules),
                tokens=tuple(map(Color, start.tokens[player])) if start.tokens else (),
                points=start.points[player] if start.points else 0,
                stars=start.stars[player] if start.stars else 0,
            )
            for player in range(self.players)
        )
        if len(start.cards) > rules.face_up:
            raise ValueError(say("setup.many_cards", given=len(start.cards), face_up=rules.face_up))
        given = tuple(None if card is None else playable_card(rules, card) for card in start.cards)
        cards = given or self.deal.cards[len(start.gone_cards) : self._cards_drawn_at_start]
        board = gone_in(start, rules).board if start.board else map(lay_out, self.deal.stacks)
        state = State(
            seats=seats,
            cards=cards + (None,) * (rules.face_up - len(cards)),
            board=tuple(board),
            cards_drawn=self._cards_drawn_at_start,
            tokens_drawn=len(start.gone_tokens),
            solo_done=start.solo_done,
            played=self._played_at_start,
        )
        state = self._with_choice(state)
        if not (any(state.cards) or start.over or state.slot is not None):
            raise ValueError(say("setup.no_card"))
        return state

    @property
    def _planned_turns(self) -> int:
        """How many turns each player gets if there are enough cards."""
        return self.start.turns or self.rules.turns[self.players - 1]

    @property
    def _played_at_start(self) -> int:
        """How many turns all players together have finished before the start."""
        if self.start.over:
            return self._planned_turns * self.players
        return (self.start.turn - 1) * self.players + self.start.current

    @property
    def _cards_drawn_at_start(self) -> int:
        """The cards that `start` lists as gone, and those that are dealt if it gives none."""
        return len(self.start.gone_cards) + (0 if self.start.cards else self.rules.face_up)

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
        if start.turn > self._planned_turns:
            raise ValueError(say("setup.past_the_end", turn=start.turn, n=self._planned_turns))
        if start.turn > self.turns or self._cards_drawn_at_start > len(self.deal.cards):
            left = len(self.deal.cards) - len(start.gone_cards)
            values = {"cards": left, "n": self.players, "face_up": self.rules.face_up}
            raise ValueError(say("setup.few_cards", None, **values))

    def _start_runway(self, player: int) -> Runway:
        """The runway that `start` gives for a player, at the full height of the rules."""
        given, rules = Runway.parse(self.start.runways[player]), self.rules
        if given.width != rules.width or given.height > rules.height:
            size, wanted = f"{given.width}×{given.height}", f"{rules.width}×{rules.height}"
            raise ValueError(say("setup.runway_size", player=player, size=size, wanted=wanted))
        runway = runway_of(given.columns, rules.height)
        if not (self.start.choice and player == self.start.current):
            for found in runway.sets(rules.min_size, rules.diagonals):
                color, cell = color_name(found.color), str(found.cells[0])
                raise ValueError(say("setup.set_stands", color=color, cell=cell, player=player))
        return runway

    def _with_choice(self, state: State) -> State:
        """The state with the open choice that `start` describes, if there is one."""
        if not self.start.choice:
            return state
        slot, links, column = self.start.choice
        rules = self.rules
        sets = state.seats[state.current].runway.sets(rules.min_size, rules.diagonals)
        empty_slots = [index for index, card in enumerate(state.cards) if card is None]
        if self.start.over or slot not in (None, *empty_slots):
            raise ValueError(say("setup.choice_slot"))
        if column is None and rules.pop_together:
            raise ValueError(say("setup.choice_together"))
        if column is None and len(sets) < 2:
            raise ValueError(say("setup.choice_sets"))
        # A wave that holds the second set may hold later ones too.
        is_second = links == 2 or (rules.pop_together and (links or 0) > 2)
        if column is not None and not (self.advanced and is_second):
            raise ValueError(say("setup.choice_card"))
        wanted = PopWanted(sets) if column is None else TakeWanted(column)
        return state._replace(slot=slot, links=links or 0, wanted=wanted)
