"""What a turn achieves. A line is a sequence of moves that leads to the end of the current turn."""

from collections.abc import Sequence
from itertools import groupby
from typing import TypeVar, cast

from ..engine.cards import Card
from ..engine.colors import COLORS
from ..engine.deal import Deal
from ..engine.events import Popped, Scored, StarWon, TokenWon
from ..engine.moves import Drop, Move, Redeem, Tip
from ..engine.record import Step
from ..engine.state import State
from ..engine.turn import resolve
from ..game import Game, record_of

E = TypeVar("E")
Wave = list[Popped]  # it holds more than one set only with the house rule `pop_together`


class TurnResult:
    """The result of playing a line in `game`, as far as the player can foresee it.

    A point card that is not drawn yet counts with its lowest possible value, and `unseen_points`
    is how much more such cards can bring. Two things hold more than the player knows, so never show
    them: `steps` has the colours of the tokens won and the card drawn, and `pile` is in its true
    order.
    """

    def __init__(self, game: Game, line: Sequence[Move]) -> None:
        record = record_of(game)
        start, deal = record.state, record.setup.deal
        state, steps = start, []
        for move in line:
            after, events = resolve(record.blind_setup, state, move)
            steps.append(Step(state, move, events, after))
            state = after
        self.game, self.rules, self.line, self.steps = game, game.rules, tuple(line), tuple(steps)

        old, new = start.seats[game.current], state.seats[game.current]
        self.runway = new.runway
        self.stars = len(self.events(StarWon))
        self.points = new.points - old.points + self.stars * self.rules.star_points
        self.score = sum(new.score_parts(self.rules))
        self.unseen_points = sum(
            _highest_undrawn(deal, start, event) - event.points
            for event in self.events(Scored)
            if event.hidden
        )
        self.solo_done = state.solo_done
        self.tokens_won = len(self.events(TokenWon))
        self.tokens_spent = sum(isinstance(move, Redeem) for move in line)
        self.tokens_held = len(new.tokens)
        self.possible_token_colors = COLORS if self.tokens_won else new.tokens

        used_slot = next((move.card for move in line if isinstance(move, Drop)), None)
        self.card = None if used_slot is None else start.cards[used_slot]
        self.cards_left: dict[int, Card] = {  # the cards that stay face up, by slot
            slot: card for slot, card in enumerate(start.cards) if card and slot != used_slot
        }
        self.pile = deal.cards[start.cards_drawn :]

    def events(self, kind: type[E]) -> list[E]:
        return [event for step in self.steps for event in step.events if isinstance(event, kind)]

    @property
    def waves(self) -> list[Wave]:
        """The sets that pop, in one list for those that pop at the same moment."""
        events = (event for step in self.steps for event in step.events)
        return [cast(Wave, list(run)) for kind, run in groupby(events, type) if kind is Popped]

    @property
    def waves_by_drop(self) -> list[list[Wave]]:
        """The waves, in one list for each token or card that pops any set."""
        drops: list[list[Wave]] = []
        for wave in self.waves:
            if wave[0].link == 1 or not drops:
                drops.append([])
            drops[-1].append(wave)
        return drops

    @property
    def marbles_popped(self) -> int:
        """A joker that several sets of one wave share is one marble."""
        return sum(len({cell for popped in wave for cell in popped.cells}) for wave in self.waves)

    @property
    def marbles_tipped(self) -> int:
        before_tips = (step.before for step in self.steps if isinstance(step.move, Tip))
        return sum(state.seats[state.current].runway.marble_count for state in before_tips)

    def count_sets(self, size: int) -> int:
        """Count the sets of at least this size that pop in this turn."""
        return sum(popped.size >= size for popped in self.events(Popped))


def _highest_undrawn(deal: Deal, state: State, scored: Scored) -> int:
    """The highest value that a point card can have, if it is not drawn yet in `state`."""
    undrawn = deal.stacks[scored.column][state.board[scored.column].drawn :]
    return max(card.value for card in undrawn if card.tier == scored.tier)
