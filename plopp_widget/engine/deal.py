"""The deal: all the chance in a game. Every pile is drawn from its front."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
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
    cards: tuple[Card, ...]
    stacks: tuple[tuple[PointCard, ...], ...]
    tokens: tuple[Color, ...]
    solo_order: tuple[Color, ...]


def all_tokens(rules: Rules) -> list[Color]:
    return [color for color, count in zip(COLORS, rules.tokens, strict=True) for _ in range(count)]


def deal_from(seed: int, rules: Rules, start: Position = NEW_GAME) -> Deal:
    """What is gone at the start lies at the front of its pile, and the rest is shuffled.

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


def imagined(deal: Deal, state: State, rng: Rng) -> Deal:
    """A deal that agrees with all that has been seen. Sorting first wipes out the real order."""
    cards, tokens = state.cards_drawn, state.tokens_drawn
    stacks = []
    for stack, column in zip(deal.stacks, state.board, strict=True):
        teal, orange = (_shuffled(tier, rng) for tier in _tiers(stack[column.drawn :]))
        stacks.append(stack[: column.drawn] + teal + orange)
    return Deal(
        cards=deal.cards[:cards] + _shuffled(sorted(deal.cards[cards:], key=str), rng),
        stacks=tuple(stacks),
        tokens=deal.tokens[:tokens] + _shuffled(sorted(deal.tokens[tokens:]), rng),
        solo_order=deal.solo_order,
    )


def blinded(deal: Deal, state: State) -> Deal:
    """The deal for previews: each unseen point card is the least that it can be.

    Marble cards and tokens are left alone: their order changes no score within a move.
    """
    columns = zip(deal.stacks, state.board, strict=True)
    return replace(deal, stacks=tuple(_blind(stack, column.drawn) for stack, column in columns))


@lru_cache(maxsize=256)  # a stack stays as it is for several moves
def _blind(stack: tuple[PointCard, ...], drawn: int) -> tuple[PointCard, ...]:
    cards = stack[:drawn]
    for tier in filter(None, _tiers(stack[drawn:])):
        cards += (tier[0]._replace(hidden=tier[0] != tier[-1]),) * len(tier)
    return cards


def _tiers(cards: Sequence[PointCard]) -> list[list[PointCard]]:
    return [sorted(card for card in cards if card.tier == tier) for tier in TIERS]


def _shuffled(pile: Iterable[T], rng: Rng) -> tuple[T, ...]:
    pile = list(pile)
    rng.shuffle(pile)
    return tuple(pile)
