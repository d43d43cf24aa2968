"""The chance in a game's row: the same shuffles as in the engine's `deal.py`."""

from .compiler import Numbers, jit_inline
from .games import BOARD, CARDS_DRAWN, HAND, PILE, SEED, SOLO_LEFT, STACKS, UNDEALT, BitSetup
from .mover import BITS, DRAWN, FIELD, field
from .rng import below, draw

_ALPHABETICAL = 0x1230  # a digit for each colour: swapping yellow and purple sorts them by name


@jit_inline
def deal(game: Numbers, setup: BitSetup, seed: int) -> None:
    """Make the row a new game with this seed."""
    copy(setup.first, game)
    game[SEED], shuffles, draws = seed, setup.shuffles, 0
    for at in range(0, len(shuffles), 3):
        draws = _shuffle(game, shuffles[at], shuffles[at + 1], shuffles[at + 2], seed, draws)
    if game[HAND] == UNDEALT:
        for slot in range(3):
            game[HAND + slot] = game[setup.cards_at + game[CARDS_DRAWN] - 3 + slot]
    for column in range(3):
        if game[BOARD + column] == UNDEALT:
            game[BOARD + column] = _laid_out(game, column)
    if game[SOLO_LEFT] <= UNDEALT:  # and less by the number of solo cards that are done
        game[SOLO_LEFT] = _solo_order(seed, draws) >> BITS * (UNDEALT - game[SOLO_LEFT])


@jit_inline
def imagine(game: Numbers, setup: BitSetup, seed: int) -> None:
    """Reshuffle all that is unseen, as `Game.imagine(SplitMix64(seed))` does.

    The row takes `seed` as its own, so nothing is left of the real deal.
    """
    sort_unseen(game, setup)
    shuffle_unseen(game, setup, seed)


@jit_inline
def sort_unseen(game: Numbers, setup: BitSetup) -> None:
    for pile in range(7):
        start, stride, length = _unseen(game, setup, pile)
        _sort(game, start, stride, length)
    start, stride, length = _unseen(game, setup, 7)
    _rename_tokens(game, start, length)
    _sort(game, start, stride, length)
    _rename_tokens(game, start, length)


@jit_inline
def shuffle_unseen(game: Numbers, setup: BitSetup, seed: int) -> None:
    game[SEED], draws = seed, 0
    for pile in range(8):
        start, stride, length = _unseen(game, setup, pile)
        draws = _shuffle(game, start, stride, length, seed, draws)


@jit_inline
def blind_stacks(game: Numbers, setup: BitSetup, blind: Numbers) -> None:
    """Write stacks in which each unseen point card is the least that it can be."""
    for pile in range(6):
        start, stride, length = _unseen(game, setup, pile)
        least = FIELD
        for index in range(length):
            least = min(least, game[start + stride * index])
        for index in range(length):
            blind[start - STACKS + stride * index] = least
    for column in range(3):
        blind[3 * setup.tiers[2 * column + 1] + column] = -1


@jit_inline
def copy(source: Numbers, game: Numbers) -> None:
    for index in range(len(source)):
        game[index] = source[index]


@jit_inline
def _unseen(game: Numbers, setup: BitSetup, pile: int) -> tuple[int, int, int]:
    """First place, stride and length: of each stack's two tiers, the cards (6) or tokens (7)."""
    if pile == 7:
        return setup.tokens_at + game[PILE] - 1, -1, game[PILE]
    if pile == 6:
        start = setup.cards_at + game[CARDS_DRAWN]
        return start, 1, setup.tokens_at - start
    column = pile >> 1
    first = max(field(game[BOARD + column], DRAWN), setup.tiers[pile - 1] if pile & 1 else 0)
    return STACKS + 3 * first + column, 3, max(setup.tiers[pile] - first, 0)


@jit_inline
def _shuffle(game: Numbers, start: int, stride: int, length: int, seed: int, draws: int) -> int:
    """`draws` counts the random numbers that are used up. It returns the new count."""
    for last in range(length - 1, 0, -1):
        draws += 1
        one, other = start + stride * last, start + stride * below(draw(seed, draws), last + 1)
        game[one], game[other] = game[other], game[one]
    return draws


@jit_inline
def _sort(game: Numbers, start: int, stride: int, length: int) -> None:
    for index in range(1, length):
        at = start + stride * index
        while at != start and game[at - stride] > game[at]:
            game[at - stride], game[at] = game[at], game[at - stride]
            at -= stride


@jit_inline
def _rename_tokens(game: Numbers, last: int, length: int) -> None:
    for at in range(last - length + 1, last + 1):
        game[at] = _ALPHABETICAL >> 4 * game[at] & 3


@jit_inline
def _laid_out(game: Numbers, column: int) -> int:
    cards = 4
    for drawn in range(4):
        cards = cards << BITS | game[STACKS + 3 * drawn + column]
    return cards


@jit_inline
def _solo_order(seed: int, draws: int) -> int:
    """`_shuffle` on the fields of one integer."""
    order = 1 | 2 << BITS | 3 << 2 * BITS | 4 << 3 * BITS
    for last in range(3, 0, -1):
        other = below(draw(seed, draws + 4 - last), last + 1)
        difference = field(order, last) ^ field(order, other)
        order ^= difference << BITS * last ^ difference << BITS * other
    return order
