"""The kernel's two bots, which choose as those in basic.py do.

A move is a kind and a mask. Kinds 0 to 11 are a slot's four rotations and 12 to 15 the tokens,
each with the lowest cell of its column; 16 is the tip. In a choice the kind is a colour, and the
mask is the set to pop, or 0 for the extra point card.
"""

from . import bitboard, pieces, spots
from .compiler import Numbers, count, jit, jit_inline
from .kernel_deal import U64, below
from .spots import Laws, Spot

TOKEN, TIP = 12, 16


@jit_inline
def _masks(spot: Spot, cards: Numbers, table: Numbers, grid: bitboard.Grid, masks: Numbers) -> int:
    """Write the legal columns of each kind of move into `masks`, and count them."""
    taken, total = bitboard.occupied(spot.marbles), 0
    for kind in range(TOKEN):
        masks[kind] = pieces.fitting(table, 4 * cards[kind >> 2] + (kind & 3), taken)
        total += count(masks[kind])
    masks[TIP] = total == 0
    free = grid.floor & ~(taken >> grid.height - 1)
    for color in range(4):
        masks[TOKEN + color] = free if spots.field(spot.tokens, color) else 0
        total += count(masks[TOKEN + color])
    return total + int(masks[TIP])


@jit_inline
def moved(
    spot: Spot, kind: int, base: int, cards: Numbers, table: Numbers, grid: bitboard.Grid
) -> Spot:
    if kind < TOKEN:
        piece = pieces.piece(table, 4 * cards[kind >> 2] + (kind & 3))
        return spots.with_marbles(spot, bitboard.drop(spot.marbles, piece, base, grid), spot.tokens)
    return spots.tip(spot, grid) if kind == TIP else spots.redeem(spot, kind - TOKEN, base, grid)


@jit_inline
def random_move(
    spot: Spot, cards: Numbers, table: Numbers, grid: bitboard.Grid, masks: Numbers, dice: U64
) -> tuple[int, int]:
    index, kind = below(dice, _masks(spot, cards, table, grid, masks)), 0
    while index >= count(masks[kind]):
        index, kind = index - count(masks[kind]), kind + 1
    bases = masks[kind]
    for _ in range(index):
        bases &= bases - 1
    return kind, bases & -bases


@jit
def greedy_move(
    spot: Spot,
    cards: Numbers,
    table: Numbers,
    laws: Laws,
    blind: Numbers,
    options: Numbers,
    dice: U64,
) -> tuple[int, int]:
    _masks(spot, cards, table, laws.grid, options)
    best, ties = -1, 0  # the best moves are kept in `options`, behind the masks
    for kind in range(TIP + 1):
        bases = options[kind]
        while bases:
            base, bases = bases & -bases, bases & bases - 1
            after = moved(spot, kind, base, cards, table, laws.grid)
            pops = bitboard.has_set(after.marbles, laws.grid)
            value = _best_score(after, laws, blind) if pops else spots.score(after, laws)
            if TOKEN <= kind < TIP:
                value = value + (1 << 40) if pops else -2
            if value > best:
                best, ties = value, 0
            if value == best:
                options[20 + 2 * ties], options[21 + 2 * ties] = kind, base
                ties += 1
    index = 20 + 2 * below(dice, ties)
    return options[index], options[index + 1]


@jit_inline
def open_choices(spot: Spot, grid: bitboard.Grid, options: Numbers) -> int:
    """Write (colour, mask) for each open choice into `options`, and count them."""
    total = 0
    for color in range(4):
        mask = spot.marbles[color]
        found = bitboard.first_set(mask, grid) if spot.owed < 0 else 0
        if spot.owed >= 0:
            options[2 * total], options[2 * total + 1], total = color, 0, total + 1
        while found:
            options[2 * total], options[2 * total + 1], total = color, found, total + 1
            mask ^= found
            found = bitboard.first_set(mask, grid)
    return total


@jit_inline
def chosen(spot: Spot, color: int, found: int, laws: Laws, stacks: Numbers) -> Spot:
    if found:
        return spots.pop(spot, color, found, laws, stacks)
    return spots.take(spot, color, spot.owed, stacks)


@jit
def greedy_choices(spot: Spot, total: int, laws: Laws, blind: Numbers, options: Numbers) -> int:
    """Keep only the best choices in `options`, and count them."""
    best, ties = -1, 0
    for index in range(total):
        color, found = options[2 * index], options[2 * index + 1]
        value = _best_score(chosen(spot, color, found, laws, blind), laws, blind)
        if value > best:
            best, ties = value, 0
        if value == best:
            options[2 * ties], options[2 * ties + 1], ties = color, found, ties + 1
    return ties


@jit
def _best_score(spot: Spot, laws: Laws, blind: Numbers) -> int:
    best = 0
    for rested in spots.outcomes(spot, laws, blind):
        best = max(best, spots.score(rested, laws))
    return best
