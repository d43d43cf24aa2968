"""What a legal move does: marbles land, sets pop and score, and the turn ends."""

from collections.abc import Sequence

from . import points
from .colors import COLORS, Color
from .events import (
    CardDrawn,
    Dropped,
    Event,
    Fell,
    GameEnded,
    Popped,
    PopWanted,
    Refilled,
    Scored,
    SoloCardDone,
    StarWon,
    TakeWanted,
    Tipped,
    TokenWon,
)
from .moves import Drop, Move, Pop, Redeem, Take, Tip
from .rules import board_column, fresh_runway
from .runway import MarbleSet, land, remove, standing_sets
from .setup import Setup
from .state import Seat, State


def resolve(setup: Setup, state: State, move: Move) -> tuple[State, tuple[Event, ...]]:
    """The state after a legal move, and the events that led there."""
    draft = _DraftState(setup, state)
    match move:
        case Drop():
            card = draft.cards[move.card]
            assert card is not None
            draft.cards[move.card], draft.slot = None, move.card
            draft.land(card.turned(move.rotation).columns, move.column)
        case Redeem(color, column):
            spent = draft.tokens.index(color)
            draft.tokens = draft.tokens[:spent] + draft.tokens[spent + 1 :]
            draft.land([color.letter], column)
        case Pop(color, cell):
            assert isinstance(state.wanted, PopWanted)
            draft.pop(next(s for s in state.wanted.sets if s.color == color and cell in s.cells))
        case Take(color):
            assert isinstance(state.wanted, TakeWanted)
            draft.take_point_card(color, state.wanted.column)
        case Tip():
            draft.runway = fresh_runway(setup.rules)
            draft.events.append(Tipped((setup.rules.height - 1, setup.rules.width // 2)))
    draft.pop_sets()
    return draft.to_state(), tuple(draft.events)


class _DraftState:
    """A mutable copy of a `State`, which collects an event for each change that is made to it.

    `runway`, `tokens`, `points` and `stars` are those of the player who moves.
    """

    def __init__(self, setup: Setup, state: State) -> None:
        self.setup, self.rules, self.deal = setup, setup.rules, setup.deal
        self.seats, self.player = list(state.seats), state.current
        self.runway, self.tokens, self.points, self.stars = self.seats[self.player]
        self.cards, self.board = list(state.cards), list(state.board)
        self.cards_drawn, self.tokens_drawn = state.cards_drawn, state.tokens_drawn
        self.solo_done, self.played = state.solo_done, state.played
        self.slot, self.links = state.slot, state.links
        self.wanted: PopWanted | TakeWanted | None = None
        self.events: list[Event] = []

    def land(self, columns: Sequence[str], left: int) -> None:
        self.runway, landed = land(self.runway, columns, left)
        self.events.append(Dropped(tuple(landed)))

    def pop_sets(self) -> None:
        """Pop sets until the player must choose, or until none stands.

        If none stands and it was a card that was dropped, the turn ends.
        """
        while not self.wanted and (sets := standing_sets(self.runway, self.rules.min_size)):
            if len(sets) == 1:
                self.pop(sets[0])
            else:
                self.wanted = PopWanted(sets)
        if self.wanted:
            self.events.append(self.wanted)
        else:
            self.links = 0
            if self.slot is not None:
                self.end_turn(self.slot)

    def pop(self, found: MarbleSet) -> None:
        """Remove one set, and give the player all that it wins."""
        self.links += 1
        self.runway, falls = remove(self.runway, found.cells)
        self.events.append(Popped(found.color, found.cells, self.links))
        if falls:
            self.events.append(Fell(tuple(falls)))
        column = board_column(self.rules, found.size)
        self.take_point_card(found.color, column)
        for token in self.deal.tokens[self.tokens_drawn :][: self.rules.token_awards[column]]:
            self.tokens += (token,)
            self.tokens_drawn += 1
            self.events.append(TokenWon(token))
        solo_cards = self.deal.solo_order[self.solo_done :] if self.setup.solo else ()
        if solo_cards and found.color == solo_cards[0] and column > 0:
            self.solo_done += 1
            self.events.append(SoloCardDone(found.color))
        if self.setup.advanced and self.links == 2:
            self.stars += 1
            self.events.append(StarWon())
            self.wanted = TakeWanted(column)

    def take_point_card(self, color: Color, column: int) -> None:
        row = COLORS.index(color)
        card = self.board[column].cards[row]
        self.points += card.value
        self.board[column] = points.take(self.board[column], row, self.deal.stacks[column])
        new = self.board[column].cards[0]
        self.events += [Scored(color, column, *card), Refilled(column, new.value, new.tier)]

    def end_turn(self, slot: int) -> None:
        self.played, self.slot = self.played + 1, None
        if self.played == self.setup.turns * self.setup.players:
            self.events.append(GameEnded())
        else:
            self.cards[slot] = card = self.deal.cards[self.cards_drawn]
            self.cards_drawn += 1
            self.events.append(CardDrawn(slot, card))

    def to_state(self) -> State:
        self.seats[self.player] = Seat(self.runway, self.tokens, self.points, self.stars)
        return State(
            tuple(self.seats),
            tuple(self.cards),
            tuple(self.board),
            self.cards_drawn,
            self.tokens_drawn,
            self.solo_done,
            self.played,
            self.slot,
            self.links,
            self.wanted,
        )
