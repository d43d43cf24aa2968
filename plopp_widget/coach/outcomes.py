"""A line of moves played to the end of its turn, as far as a player can foresee it."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from ..engine.cards import Card
from ..engine.events import Popped, Scored, StarWon, TokenWon
from ..engine.moves import Drop, Move, Redeem, Tip
from ..engine.record import Step
from ..engine.turn import resolve
from ..game import Game, record_of
from .prospects import Prospect, prospect

E = TypeVar("E")


class Outcome:
    """A point card that is not drawn yet counts as the least that it can be worth.

    The steps hold the colours of the tokens won and the card drawn. Nothing else here does.
    """

    def __init__(self, game: Game, line: Sequence[Move]) -> None:
        record = record_of(game)
        start, deal = record.state, record.setup.deal
        blind, state, steps = record.blind_setup, start, []
        for move in line:
            after, events = resolve(blind, state, move)
            steps.append(Step(state, move, events, after))
            state = after
        self.game, self.rules, self.line, self.steps = game, game.rules, tuple(line), tuple(steps)

        old, new = start.seats[game.current], state.seats[game.current]
        self.runway, self.tokens_held = new.runway, len(new.tokens)
        self.stars, self.tokens_won = len(self.events(StarWon)), len(self.events(TokenWon))
        self.points = new.points - old.points + self.stars * self.rules.star_points
        self.score = sum(new.score_parts(self.rules))
        self.is_exact = not any(event.hidden for event in self.events(Scored))
        self.tokens_spent = sum(isinstance(move, Redeem) for move in line)
        self.solo_done = state.solo_done
        self.tokens_in_pile = len(deal.tokens) - state.tokens_drawn

        slot = next((move.card for move in line if isinstance(move, Drop)), None)
        self.card = None if slot is None else start.cards[slot]
        self.staying: dict[int, Card] = {
            index: card for index, card in enumerate(start.cards) if card and index != slot
        }
        self.pile = deal.cards[start.cards_drawn :]

    def events(self, kind: type[E]) -> list[E]:
        return [event for step in self.steps for event in step.events if isinstance(event, kind)]

    @property
    def drops(self) -> list[list[Popped]]:
        """The sets that pop, in a list for each token or card that pops any."""
        drops: list[list[Popped]] = []
        for popped in self.events(Popped):
            if popped.link == 1 or not drops:
                drops.append([])
            drops[-1].append(popped)
        return drops

    @property
    def tipped(self) -> int:
        """How many marbles are tipped out."""
        tips = (step.before for step in self.steps if isinstance(step.move, Tip))
        return sum(state.seats[state.current].runway.marble_count for state in tips)

    def prospect(self, card: Card) -> Prospect:
        """What a card could do on the runway that this turn leaves."""
        return prospect(self.runway, card, self.rules.min_size)

    def coming(self, test: Callable[[Prospect], bool]) -> int:
        """How many cards of the pile pass a test, in whatever order they lie."""
        return sum(test(self.prospect(card)) for card in self.pile)
