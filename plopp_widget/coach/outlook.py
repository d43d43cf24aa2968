"""What each card could do next turn, on the runway that a turn leaves."""

from collections.abc import Callable
from functools import cached_property, lru_cache
from typing import NamedTuple

from ..engine.cards import ROTATIONS, Card
from ..engine.colors import Color
from ..engine.rules import Rules
from ..engine.runway import Runway, land, places, remove
from ..engine.turn import sets_under
from .turn_results import TurnResult

Chain = tuple[tuple[Color, int], ...]  # the colour and size of each set that one drop pops


class CardPotential(NamedTuple):
    """The most that a card can do on a runway, in any rotation and column.

    Each field is the best over all drops, so no single drop need reach them all.
    """

    fits: bool
    largest_set: int  # 0 if the card pops nothing
    longest_chain: int
    large_set_colors: frozenset[Color]  # the colours in which it pops more than the minimum size


CardTest = Callable[[CardPotential], bool]


class Outlook:
    """The potential of each card in the pile, and of each that stays face up, after a turn.

    With `use_token`, one token may be dropped before the card, and what it pops counts too.
    """

    def __init__(self, turn: TurnResult, use_token: bool = False) -> None:
        runway, rules = turn.runway, turn.rules
        starts: set[tuple[Chain, Runway]] = {((), runway)}
        for color in turn.possible_token_colors if use_token else ():
            for column, room in enumerate(runway.room):
                if room:
                    starts |= _endings(land(runway, [color.letter], column)[0], rules)

        def potential(card: Card) -> CardPotential:
            chains: set[Chain] = set()
            for of_token, start in starts:
                if of_card := _chains(start, card, rules):
                    chains |= {of_token, *of_card}
            return _potential(chains, rules.min_size)

        self.turn, self._uses_token = turn, use_token
        self.pile = list(map(potential, turn.pile))
        self.face_up = {slot: potential(card) for slot, card in turn.cards_left.items()}

    @cached_property
    def with_token(self) -> "Outlook":
        return self if self._uses_token else Outlook(self.turn, use_token=True)

    def count_all(self, test: CardTest) -> int:
        return self.count_in_pile(test) + self.count_face_up(test)

    def count_in_pile(self, test: CardTest) -> int:
        return sum(map(test, self.pile))

    def count_face_up(self, test: CardTest) -> int:
        return sum(map(test, self.face_up.values()))


def _potential(chains: set[Chain], min_size: int) -> CardPotential:
    sets = {found for chain in chains for found in chain}
    return CardPotential(
        fits=bool(chains),
        largest_set=max((size for _, size in sets), default=0),
        longest_chain=max(map(len, chains), default=0),
        large_set_colors=frozenset(color for color, size in sets if size > min_size),
    )


@lru_cache(maxsize=2**12)
def _chains(runway: Runway, card: Card, rules: Rules) -> frozenset[Chain]:
    """Return the chain of each way to drop a card. There is none if the card does not fit."""
    return frozenset(
        chain
        for turned in map(card.turned, ROTATIONS)
        for column in places(turned, runway.room)
        for chain, _ in _endings(land(runway, turned.columns, column)[0], rules)
    )


@lru_cache(maxsize=2**12)
def _endings(runway: Runway, rules: Rules) -> frozenset[tuple[Chain, Runway]]:
    """Return the chain that pops and the runway that is left, for each order of the sets.

    This runs for every drop of every card in the pile. It looks at the runway alone, because
    `completions` also scores and deals, which takes twice as long.
    """
    if not (sets := sets_under(rules, runway)):
        return frozenset([((), runway)])
    endings: set[tuple[Chain, Runway]] = set()
    for wave in [sets] if rules.pop_together else [(found,) for found in sets]:
        links = tuple((found.color, found.size) for found in wave)
        after, _ = remove(runway, {cell for found in wave for cell in found.cells})
        endings |= {(links + rest, end) for rest, end in _endings(after, rules)}
    return frozenset(endings)
