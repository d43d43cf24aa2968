"""Which moves are legal, and what each does to the mover.

A hand holds the face-up cards, with a field for each slot: the card's number in the table of pieces
plus 1, or 0 for an empty slot.
"""

from . import bitboard
from .bitboard import Grid, card_piece, fitting_columns
from .compiler import Numbers, jit, jit_inline
from .mover import (
    BITS,
    FIELD,
    BitRules,
    Mover,
    field,
    is_unsettled,
    pop,
    remove,
    score_set,
    take,
    with_marbles,
)
from .moves import POP, REDEEM, TAKE, TIP, cell_of, kind_of, move_of

Hand = int


@jit_inline
def card_in(hand: Hand, slot: int) -> int:
    """The number of the card in this slot, or -1."""
    return field(hand, slot) - 1


@jit_inline
def with_card(hand: Hand, slot: int, card: int) -> Hand:
    """The hand with another card in this slot, or with none if `card` is -1."""
    return hand & ~(FIELD << BITS * slot) | card + 1 << BITS * slot


@jit_inline
def nth_kind(nth: int, rules: BitRules) -> int:
    """The kinds of move in rising order, without those for slots that the rules do not have."""
    drops = 4 * rules.face_up
    return nth if nth < drops else nth - drops + REDEEM


@jit_inline
def legal_columns(mover: Mover, kind: int, hand: Hand, pieces: Numbers, grid: Grid) -> int:
    """The lowest cell of each column at which a turned card or a token can go."""
    taken = bitboard.occupied(mover.marbles)
    if kind >= REDEEM:
        return grid.floor & ~(taken >> grid.height - 1) if field(mover.tokens, kind - REDEEM) else 0
    card = card_in(hand, kind >> 2)
    return fitting_columns(pieces, 4 * card + (kind & 3), taken) if card >= 0 else 0


@jit_inline
def is_jammed(mover: Mover, hand: Hand, pieces: Numbers) -> bool:
    taken = bitboard.occupied(mover.marbles)
    while hand:
        card, hand = card_in(hand, 0), hand >> BITS
        for number in range(max(4 * card, 0), 4 * card + 4):
            if fitting_columns(pieces, number, taken):
                return False
    return True


@jit_inline
def choices(mover: Mover, grid: Grid, out: Numbers) -> int:
    """Write the moves that choose a set or an extra card into `out`, and return how many."""
    total = 0
    for color in range(4):
        if mover.extra_card >= 0:
            out[total], total = move_of(TAKE + color, 0), total + 1
            continue
        mask = mover.marbles[color]
        found = bitboard.first_set(mask, grid)
        while found:
            out[total], total = move_of(POP + color, bitboard.first_cell(found, grid)), total + 1
            mask ^= found
            found = bitboard.first_set(mask, grid)
    return total


@jit_inline
def legal_moves(mover: Mover, hand: Hand, pieces: Numbers, rules: BitRules, out: Numbers) -> int:
    """Write the legal moves into `out` in the engine's order, and return how many."""
    grid = rules.grid
    if mover.extra_card >= 0 or bitboard.has_set(mover.marbles, grid):
        return choices(mover, grid, out)
    total = 0
    for nth in range(4 * rules.face_up + 4):
        kind = nth_kind(nth, rules)
        cells = legal_columns(mover, kind, hand, pieces, grid)
        while cells:
            out[total], total = move_of(kind, cells & -cells), total + 1
            cells &= cells - 1
    if total == 0 or kind_of(out[0]) >= REDEEM:
        out[total], total = move_of(TIP, 0), total + 1
    return total


@jit_inline
def start_move(
    mover: Mover, move: int, hand: Hand, pieces: Numbers, rules: BitRules, stacks: Numbers
) -> Mover:
    """The mover just after a legal move. `settle` pops the sets that stand then."""
    kind, cell, grid = kind_of(move), cell_of(move), rules.grid
    if kind < TIP:
        if kind < REDEEM:
            card = card_in(hand, kind >> 2)
            falling, tokens = card_piece(pieces, 4 * card + (kind & 3)), mover.tokens
        else:
            color = kind - REDEEM
            falling, tokens = bitboard.token_piece(color), mover.tokens - (1 << BITS * color)
        return with_marbles(mover, bitboard.drop(mover.marbles, falling, cell, grid), tokens)
    if kind == TIP:
        joker = 1 << grid.width // 2 * grid.stride
        return with_marbles(mover, (joker, joker, joker, joker), mover.tokens)
    if kind < TAKE:
        found = bitboard.flood_fill(cell, mover.marbles[kind - POP], grid)
        return pop(mover, kind - POP, found, rules, stacks)
    return take(mover, kind - TAKE, mover.extra_card, stacks)


@jit_inline
def settle(mover: Mover, rules: BitRules, stacks: Numbers) -> Mover:
    """Pop until the drop rests or the player has a choice."""
    while mover.extra_card < 0 and bitboard.has_set(mover.marbles, rules.grid):
        if rules.pop_together:
            mover = _pop_wave(mover, rules, stacks)
            continue
        color, found = bitboard.only_set(mover.marbles, rules.grid)
        if not found:
            break
        mover = pop(mover, color, found, rules, stacks)
    return mover


@jit
def _pop_wave(mover: Mover, rules: BitRules, stacks: Numbers) -> Mover:
    """Score all standing sets in turn, and then remove them at once."""
    nth = wave = 0
    while True:
        color, found = bitboard.nth_in_wave(mover.marbles, nth, rules.grid)
        if not found:
            return remove(mover, wave, rules.grid)
        mover, nth, wave = score_set(mover, color, found, rules, stacks), nth + 1, wave | found


@jit
def next_completion(pending: list[Mover], rules: BitRules, stacks: Numbers) -> Mover:
    """One step of a depth-first search through the choices of a drop.

    It takes the last of the `pending` movers and makes choices until its drop is at rest. The
    alternatives that it passes on the way are added to `pending`.
    """
    mover = pending.pop()
    while is_unsettled(mover, rules):
        if rules.pop_together and mover.extra_card < 0:
            mover = _pop_wave(mover, rules, stacks)
            continue
        for color in range(4):
            if mover.extra_card >= 0:
                pending.append(take(mover, color, mover.extra_card, stacks))
                continue
            mask = mover.marbles[color]
            found = bitboard.first_set(mask, rules.grid)
            while found:
                pending.append(pop(mover, color, found, rules, stacks))
                mask ^= found
                found = bitboard.first_set(mask, rules.grid)
        mover = pending.pop()
    return mover


@jit
def completions(mover: Mover, rules: BitRules, stacks: Numbers, limit: int) -> list[Mover]:
    """The mover at the end of a drop, for every order of pops and every extra card.

    A huge chain has more orders than anyone could wait for, so the list stops at `limit`.
    """
    pending = [mover]
    rested = [next_completion(pending, rules, stacks)]
    while pending and len(rested) < limit:
        rested.append(next_completion(pending, rules, stacks))
    return rested
