"""What a turn achieves, and what each card could then do on the runway that it leaves.

A line is a sequence of moves that leads to the end of the current turn.
"""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar

from ..engine.cards import ROTATIONS, Card
from ..engine.colors import Color
from ..engine.events import Popped, Scored, StarWon, TokenWon
from ..engine.moves import Drop, Move, Redeem, Tip
from ..engine.record import Step
from ..engine.runway import Runway, land, places, remove, standing_sets
from ..engine.turn import resolve
from ..game import Game, record_of

E = TypeVar("E")
Chain = tuple[tuple[Color, int], ...]  # the colour and size of each set that one drop pops


class CardPotential(NamedTuple):
    """The most that a card can do on a runway, in any rotation and column, without tokens.

    Each field is the best over all drops, so no single drop need reach them all.
    """

    fits: bool
    largest_set: int  # 0 if the card pops nothing
    longest_chain: int
    large_set_colors: frozenset[Color]  # the colours in which it pops more than the minimum size


class TurnResult:
    """The result of playing a line in `game`, as far as the player can foresee it.

    A point card that is not drawn yet counts with its lowest possible value, and `is_exact` is
    then false. Two things hold more than the player knows, so never show them: `steps` has the
    colours of the tokens won and the card drawn, and `pile` is in its true order.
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
        self.is_exact = not any(event.hidden for event in self.events(Scored))
        self.solo_done = state.solo_done
        self.tokens_won = len(self.events(TokenWon))
        self.tokens_spent = sum(isinstance(move, Redeem) for move in line)
        self.tokens_held = len(new.tokens)
        self.tokens_in_pile = len(deal.tokens) - state.tokens_drawn

        used_slot = next((move.card for move in line if isinstance(move, Drop)), None)
        self.card = None if used_slot is None else start.cards[used_slot]
        self.cards_left: dict[int, Card] = {  # the cards that stay face up, by slot
            slot: card for slot, card in enumerate(start.cards) if card and slot != used_slot
        }
        self.pile = deal.cards[start.cards_drawn :]

    def events(self, kind: type[E]) -> list[E]:
        return [event for step in self.steps for event in step.events if isinstance(event, kind)]

    @property
    def pops_by_drop(self) -> list[list[Popped]]:
        """The sets that pop, in one list for each token or card that pops any."""
        drops: list[list[Popped]] = []
        for popped in self.events(Popped):
            if popped.link == 1 or not drops:
                drops.append([])
            drops[-1].append(popped)
        return drops

    @property
    def marbles_tipped(self) -> int:
        before_tips = (step.before for step in self.steps if isinstance(step.move, Tip))
        return sum(state.seats[state.current].runway.marble_count for state in before_tips)

    def potential(self, card: Card) -> CardPotential:
        """What `card` could do on the runway that this turn leaves."""
        return _potential(self.runway, card, self.rules.min_size)

    def count_in_pile(self, test: Callable[[CardPotential], bool]) -> int:
        """Count the cards in the pile whose potential passes `test`."""
        return sum(test(self.potential(card)) for card in self.pile)


@lru_cache(maxsize=2**12)
def _potential(runway: Runway, card: Card, min_size: int) -> CardPotential:
    chains = {
        chain
        for turned in map(card.turned, ROTATIONS)
        for column in places(turned, runway.room)
        for chain in _chains(land(runway, turned.columns, column)[0], min_size)
    }
    sets = {found for chain in chains for found in chain}
    return CardPotential(
        fits=bool(chains),
        largest_set=max((size for _, size in sets), default=0),
        longest_chain=max(map(len, chains), default=0),
        large_set_colors=frozenset(color for color, size in sets if size > min_size),
    )


@lru_cache(maxsize=2**12)
def _chains(runway: Runway, min_size: int) -> frozenset[Chain]:
    """Return the chain that pops on this runway, for each order that the player can choose.

    This runs for every drop of every card in the pile. It looks at the runway alone, because
    `completions` also scores and deals, which takes twice as long.
    """
    return frozenset(
        ((found.color, found.size), *rest)
        for found in standing_sets(runway, min_size)
        for rest in _chains(remove(runway, found.cells)[0], min_size)
    ) or frozenset([()])
