"""Dealing and reshuffling the piles of a game's row, exactly as the engine's `deal.py` does."""

from .compiler import Numbers, jit_inline
from .games import BOARD, CARDS_DRAWN, HAND, SEED, SOLO_LEFT, STACKS, TOKENS_LEFT, UNDEALT, BitSetup
from .mover import BITS, DRAWN, FIELD, field
from .rng import nth_random, random_index
from .turn import with_card

# The piles are numbered. 0 to 5 are the teal and the orange point cards of each stack.
_CARDS, _TOKENS = 6, 7
_RANK_BY_NAME = 0, 3, 2, 1  # of each colour. Applied twice, it gives the colour back.


@jit_inline
def deal(game: Numbers, setup: BitSetup, seed: int) -> None:
    """Make the row a new game with this seed."""
    copy(setup.template, game)
    game[SEED], shuffles, draws = seed, setup.shuffles, 0
    for at in range(0, len(shuffles), 3):
        draws = _shuffle(game, shuffles[at], shuffles[at + 1], shuffles[at + 2], seed, draws)
    if game[HAND] == UNDEALT:
        first, game[HAND] = setup.cards_at + game[CARDS_DRAWN] - setup.rules.face_up, 0
        for slot in range(setup.rules.face_up):
            game[HAND] = with_card(game[HAND], slot, game[first + slot])
    for column in range(3):
        if game[BOARD + column] == UNDEALT:
            game[BOARD + column] = _first_column(game, column)
    if game[SOLO_LEFT] <= UNDEALT:  # it is lower by one for each solo card that is done
        game[SOLO_LEFT] = _solo_order(seed, draws) >> BITS * (UNDEALT - game[SOLO_LEFT])


@jit_inline
def sort_unseen(game: Numbers, setup: BitSetup) -> None:
    """Sort all that is unseen as the engine does, so that nothing is left of its real order."""
    for pile in range(_TOKENS):
        start, stride, length = _unseen(game, setup, pile)
        _sort(game, start, stride, length)
    start, stride, length = _unseen(game, setup, _TOKENS)
    _swap_colors_and_ranks(game, start, length)
    _sort(game, start, stride, length)
    _swap_colors_and_ranks(game, start, length)


@jit_inline
def shuffle_unseen(game: Numbers, setup: BitSetup, seed: int) -> None:
    """After `sort_unseen`, this gives the deal of `Game.imagine(SplitMix64(seed))`."""
    game[SEED], draws = seed, 0
    for pile in range(_TOKENS + 1):
        start, stride, length = _unseen(game, setup, pile)
        draws = _shuffle(game, start, stride, length, seed, draws)


@jit_inline
def lowest_stacks(game: Numbers, setup: BitSetup, out: Numbers) -> None:
    """Write stacks in which each unseen point card has the lowest value that it can have."""
    for pile in range(_CARDS):
        start, stride, length = _unseen(game, setup, pile)
        least = FIELD
        for index in range(length):
            least = min(least, game[start + stride * index])
        for index in range(length):
            out[start - STACKS + stride * index] = least
    for column in range(3):
        out[3 * setup.tiers[2 * column + 1] + column] = -1


@jit_inline
def copy(source: Numbers, game: Numbers) -> None:
    for index in range(len(source)):
        game[index] = source[index]


@jit_inline
def _unseen(game: Numbers, setup: BitSetup, pile: int) -> tuple[int, int, int]:
    """Where the unseen part of a pile lies in the row: its first index, stride and length."""
    if pile == _TOKENS:
        return setup.tokens_at + game[TOKENS_LEFT] - 1, -1, game[TOKENS_LEFT]
    if pile == _CARDS:
        start = setup.cards_at + game[CARDS_DRAWN]
        return start, 1, setup.tokens_at - start
    column = pile >> 1
    first = max(field(game[BOARD + column], DRAWN), setup.tiers[pile - 1] if pile & 1 else 0)
    return STACKS + 3 * first + column, 3, max(setup.tiers[pile] - first, 0)


@jit_inline
def _shuffle(game: Numbers, start: int, stride: int, length: int, seed: int, draws: int) -> int:
    """Shuffle a pile. `draws` counts the random numbers used so far; the new count is returned."""
    for last in range(length - 1, 0, -1):
        draws += 1
        one = start + stride * last
        other = start + stride * random_index(nth_random(seed, draws), last + 1)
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
def _swap_colors_and_ranks(game: Numbers, last: int, length: int) -> None:
    for at in range(last - length + 1, last + 1):
        game[at] = _RANK_BY_NAME[game[at]]


@jit_inline
def _first_column(game: Numbers, column: int) -> int:
    """A column of the point board that holds the first four cards of its stack."""
    cards = 4
    for drawn in range(4):
        cards = cards << BITS | game[STACKS + 3 * drawn + column]
    return cards


@jit_inline
def _solo_order(seed: int, draws: int) -> int:
    """The solo cards, shuffled as by `_shuffle`, as the fields of one integer."""
    order = 1 | 2 << BITS | 3 << 2 * BITS | 4 << 3 * BITS
    for last in range(3, 0, -1):
        other = random_index(nth_random(seed, draws + 4 - last), last + 1)
        difference = field(order, last) ^ field(order, other)
        order ^= difference << BITS * last ^ difference << BITS * other
    return order
