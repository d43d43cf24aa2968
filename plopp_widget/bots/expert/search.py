"""The best way to finish one turn: a beam search through the tokens, then every card."""

from typing import NamedTuple

from ...fast import bitboard, pieces, spots
from ...fast.compiler import Numbers, jit
from ...fast.spots import Laws, Spot
from .patterns import Outlook, final_score, solo_risk

MAX_TOKENS = 5  # that it plans to spend in one turn
_WORST = -(1 << 60)


class World(NamedTuple):
    """What stays the same through a search."""

    laws: Laws
    players: int
    pieces: Numbers
    stacks: Numbers
    weights: Numbers


class Plan(NamedTuple):
    value: int
    first: Spot  # after the first token or card
    end: Spot  # after the card
    slot: int
    positions: int  # judged on the way


@jit
def value_of(spot: Spot, outlook: Outlook, laws: Laws, weights: Numbers) -> int:
    return final_score(spot, laws, outlook, weights) - solo_risk(spot, laws, outlook, weights)


@jit
def best_rest(start: Spot, outlook: Outlook, world: World) -> tuple[int, Spot, int]:
    """The best way to settle a drop: its value, its spot, and how many spots were judged."""
    best, chosen = _WORST, start
    rested = spots.outcomes(start, world.laws, world.stacks)
    for spot in rested:
        value = value_of(spot, outlook, world.laws, world.weights)
        if value > best:
            best, chosen = value, spot
    return best, chosen, len(rested)


@jit
def best_turn(
    start: Spot, cards: tuple[int, int, int], turns: int, width: int, world: World
) -> Plan:
    """`cards` are numbers in `world.pieces`, or -1, and `turns` are those left after this one."""
    laws, table, weights, grid = world.laws, world.pieces, world.weights, world.laws.grid
    offered = pieces.tally(table, cards[0]) + pieces.tally(table, cards[1])
    offered += pieces.tally(table, cards[2])
    best, best_first, best_end, best_slot, positions = _WORST, start, start, 0, 0
    beam = [(0, start, start)]  # value, spot, and the spot after the first token on the way there
    for depth in range(MAX_TOKENS + 1):
        ahead = beam[:0]
        for _, spot, first in beam:
            ready = spot if _has_room(spot, cards, table) else spots.tip(spot, grid)
            for slot in range(3):
                outlook = Outlook(turns, world.players, offered - pieces.tally(table, cards[slot]))
                for number in range(max(4 * cards[slot], 0), 4 * cards[slot] + 4):
                    piece = pieces.piece(table, number)
                    bases = pieces.fitting(table, number, bitboard.occupied(ready.marbles))
                    while bases:
                        marbles = bitboard.drop(ready.marbles, piece, bases & -bases, grid)
                        end = spots.with_marbles(ready, marbles, ready.tokens)
                        if bitboard.has_set(marbles, grid):
                            value, end, judged = best_rest(end, outlook, world)
                        else:
                            value, judged = value_of(end, outlook, laws, weights), 1
                        if value > best:
                            best, best_end, best_slot = value, end, slot
                            best_first = first if depth else end
                        bases, positions = bases & bases - 1, positions + judged
            if depth == MAX_TOKENS:
                continue
            outlook = Outlook(min(turns + 1, 20), world.players, offered)
            for color in range(4):
                bases = grid.floor & ~(bitboard.occupied(spot.marbles) >> grid.height - 1)
                while bases and spots.field(spot.tokens, color):
                    after = spots.redeem(spot, color, bases & -bases, grid)
                    value, after, judged = best_rest(after, outlook, world)
                    _keep(ahead, (value, after, first if depth else after), width)
                    bases, positions = bases & bases - 1, positions + judged
        beam = ahead
    return Plan(best, best_first, best_end, best_slot, positions)


@jit
def _has_room(spot: Spot, cards: tuple[int, int, int], table: Numbers) -> bool:
    for card in cards:
        for number in range(max(4 * card, 0), 4 * card + 4):
            if pieces.fitting(table, number, bitboard.occupied(spot.marbles)):
                return True
    return False


@jit
def _keep(beam: list[tuple[int, Spot, Spot]], entry: tuple[int, Spot, Spot], width: int) -> None:
    """Add to a list that holds the best `width` entries, in order, each spot once."""
    place = 0
    for value, spot, _ in beam:
        if value == entry[0] and spot.marbles == entry[1].marbles:
            return
        place += value >= entry[0]
    if place < width:
        beam.insert(place, entry)
        if len(beam) > width:
            beam.pop()
