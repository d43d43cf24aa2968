"""What a card could do on a runway, at best: turned any way, in any place, with no token."""

from functools import lru_cache
from typing import NamedTuple

from ..engine.cards import ROTATIONS, Card
from ..engine.colors import Color
from ..engine.runway import Runway, land, places, remove, standing_sets

Chain = tuple[tuple[Color, int], ...]  # the colour and size of each set that one drop pops


class Prospect(NamedTuple):
    """Each field is the best of all ways to drop the card, so two may need different drops."""

    fits: bool
    largest: int  # the size of the largest set that it pops, or 0
    links: int  # the most sets that it pops
    large_colors: frozenset[Color]  # of the sets that are larger than they need be


@lru_cache(maxsize=2**12)
def prospect(runway: Runway, card: Card, min_size: int) -> Prospect:
    chains = {
        chain
        for turned in map(card.turned, ROTATIONS)
        for column in places(turned, runway.room)
        for chain in _chains(land(runway, turned.columns, column)[0], min_size)
    }
    sets = {found for chain in chains for found in chain}
    return Prospect(
        fits=bool(chains),
        largest=max((size for _, size in sets), default=0),
        links=max(map(len, chains), default=0),
        large_colors=frozenset(color for color, size in sets if size > min_size),
    )


@lru_cache(maxsize=2**12)
def _chains(runway: Runway, min_size: int) -> frozenset[Chain]:
    """What pops on this runway, for each order that a player can choose."""
    return frozenset(
        ((found.color, found.size), *rest)
        for found in standing_sets(runway, min_size)
        for rest in _chains(remove(runway, found.cells)[0], min_size)
    ) or frozenset([()])


def walled_in(runway: Runway) -> int:
    """How many coloured marbles lie in a group that has no gap beside it or above it."""
    gaps = {(row, column) for column, room in enumerate(runway.room) for row in range(room)}
    return sum(
        runway[cell] == group.color.letter
        for group in runway.sets(1)
        if gaps.isdisjoint(
            (row - up, column + right)
            for row, column in group.cells
            for up, right in ((1, 0), (0, -1), (0, 1))
        )
        for cell in group.cells
    )
