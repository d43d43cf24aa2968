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
from .rules import Rules, board_column, fresh_runway
from .runway import MarbleSet, Runway, land, remove, standing_sets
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
            draft.pop([s for s in state.wanted.sets if s.color == color and cell in s.cells])
        case Take(color):
            assert isinstance(state.wanted, TakeWanted)
            draft.take_point_card(color, state.wanted.column)
        case Tip():
            draft.runway = fresh_runway(setup.rules)
            draft.events.append(Tipped((setup.rules.height - 1, setup.rules.width // 2)))
    draft.pop_sets()
    return draft.to_state(), tuple(draft.events)


def sets_under(rules: Rules, runway: Runway) -> tuple[MarbleSet, ...]:
    """The sets to choose from, or with `pop_together` those that pop at once, in scoring order."""
    sets = standing_sets(runway, rules.min_size, rules.diagonals)
    if not rules.pop_together:
        return sets
    # Only a set of jokers alone can lie within another set. If it does not lie within a larger
    # one, it stands in all four colours, and counts as the first of them.
    return tuple(
        found
        for index, found in enumerate(sets)
        if not any({*found.cells} < {*other.cells} for other in sets)
        and not any(found.cells == earlier.cells for earlier in sets[:index])
    )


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
        while not self.wanted and (sets := sets_under(self.rules, self.runway)):
            if len(sets) == 1 or self.rules.pop_together:
                self.pop(sets)
            else:
                self.wanted = PopWanted(sets)
        if self.wanted:
            self.events.append(self.wanted)
        else:
            self.links = 0
            if self.slot is not None:
                self.end_turn(self.slot)

    def pop(self, sets: Sequence[MarbleSet]) -> None:
        """Remove these sets at once, and give the player all that they win."""
        links = dict(enumerate(sets, self.links + 1))
        self.links += len(sets)
        self.runway, falls = remove(self.runway, {cell for found in sets for cell in found.cells})
        self.events += [Popped(found.color, found.cells, link) for link, found in links.items()]
        if falls:
            self.events.append(Fell(tuple(falls)))
        for found in sets:
            self.score(found)
        if self.setup.advanced and 2 in links:
            self.stars += 1
            self.events.append(StarWon())
            self.wanted = TakeWanted(board_column(self.rules, links[2].size))

    def score(self, found: MarbleSet) -> None:
        """Give the player the point card, the tokens and the solo card that one set wins."""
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
