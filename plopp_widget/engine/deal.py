"""The deal: the order of every pile, which is the only randomness in a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from .cards import Card
from .colors import COLORS, Color
from .points import TIERS, PointCard, stack_of
from .position import NEW_GAME, Position, gone_in, without
from .rng import Rng, SplitMix64
from .rules import Rules, deck
from .state import State

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Deal:
    """Every pile in drawing order. A `State` counts how much of each has been drawn.

    The order of the tokens is enough for a hash, and is much quicker to hash than the cards.
    """

    cards: tuple[Card, ...] = field(hash=False)
    stacks: tuple[tuple[PointCard, ...], ...] = field(hash=False)  # one for each board column
    tokens: tuple[Color, ...]
    solo_order: tuple[Color, ...]


def all_tokens(rules: Rules) -> list[Color]:
    """The pile of tokens before it is shuffled."""
    return [color for color, count in zip(COLORS, rules.tokens, strict=True) for _ in range(count)]


def deal_from(seed: int, rules: Rules, start: Position = NEW_GAME) -> Deal:
    """Shuffle the piles. Whatever `start` lists as gone goes to the front, as if already drawn.

    The order of these shuffles is part of what a seed means, so it never changes.
    """
    rng, gone = SplitMix64(seed), gone_in(start, rules)
    cards = gone.cards + _shuffled(without(deck(rules), gone.cards), rng)
    stacks = []
    for values, front in zip(rules.stacks, gone.stacks, strict=True):
        rest = without(stack_of(*values), front)
        teal, orange = (_shuffled([c for c in rest if c.tier == tier], rng) for tier in TIERS)
        stacks.append(front + teal + orange)
    tokens = gone.tokens + _shuffled(without(all_tokens(rules), gone.tokens), rng)
    solo_order = tuple(map(Color, start.solo_order)) or _shuffled(COLORS, rng)
    return Deal(cards, tuple(stacks), tokens, solo_order)


def shuffle_undrawn(deal: Deal, state: State, rng: Rng) -> Deal:
    """A deal in which everything that has not been drawn yet is shuffled again.

    Each pile is sorted before it is shuffled, so that the result reveals nothing of the real order.
    """
    cards, tokens = state.cards_drawn, state.tokens_drawn
    stacks = []
    for stack, column in zip(deal.stacks, state.board, strict=True):
        teal, orange = (_shuffled(tier, rng) for tier in _sorted_tiers(stack[column.drawn :]))
        stacks.append(stack[: column.drawn] + teal + orange)
    return Deal(
        cards=deal.cards[:cards] + _shuffled(sorted(deal.cards[cards:], key=str), rng),
        stacks=tuple(stacks),
        tokens=deal.tokens[:tokens] + _shuffled(sorted(deal.tokens[tokens:]), rng),
        solo_order=deal.solo_order,
    )


def hide_undrawn_points(deal: Deal, state: State) -> Deal:
    """The deal for previews, in which each undrawn point card has its lowest possible value.

    Such a card is marked as hidden, unless all undrawn cards of its tier have the same value.
    Marble cards and tokens keep their order, since it changes no score within one move.
    """
    stacks = []
    for stack, column in zip(deal.stacks, state.board, strict=True):
        cards = stack[: column.drawn]
        for tier in filter(None, _sorted_tiers(stack[column.drawn :])):
            lowest, highest = tier[0], tier[-1]
            cards += (lowest._replace(hidden=lowest != highest),) * len(tier)
        stacks.append(cards)
    return replace(deal, stacks=tuple(stacks))


def _sorted_tiers(cards: Sequence[PointCard]) -> list[list[PointCard]]:
    """The teal cards and the orange cards, each sorted by value."""
    return [sorted(card for card in cards if card.tier == tier) for tier in TIERS]


def _shuffled(pile: Iterable[T], rng: Rng) -> tuple[T, ...]:
    pile = list(pile)
    rng.shuffle(pile)
    return tuple(pile)
