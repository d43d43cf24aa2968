"""A whole game as one row of integers, and `step`, which plays a move on it.

Many games are the rows of an array, and a copy of a row is a copy of the game. A row holds:

    what is common | four seats | the stacks | the marble cards | the tokens

The piles lie in their real order, so what a bot is shown must never come from them.
"""

from typing import NamedTuple

from . import turn
from .compiler import Numbers, jit_inline
from .mover import BitRules, Mover, at_choice, reveal, score
from .moves import REDEEM, TIP, kind_of
from .turn import Hand

SEED = 0  # as a signed number
MOVES = 1  # made by all players together
PLAYED = 2  # turns finished, by all players together
PLAYER = 3  # who is to move
SLOT = 4  # where the card lay whose drop is being settled, or -1
CARDS_DRAWN = 5
LINKS, OWED, PILE, SOLO_LEFT = range(6, 10)  # as in `Mover`
BOARD = 10  # three columns
HAND = 13  # three slots
SEATS = 16

# Within a seat. What follows the stars is counted from the moment when the game was packed.
MARBLES = 0  # four colours
POINTS, TOKENS, STARS = range(4, 7)
POPS, CHAINS, LONGEST_CHAIN, TOKENS_WON, TIPS, MOVES_MADE = range(7, 13)
SEAT_SIZE = 13

STACKS = SEATS + 4 * SEAT_SIZE

UNDEALT = -2


class BitSetup(NamedTuple):
    """What games with the same rules and start have in common. Nothing writes to it."""

    rules: BitRules
    players: int
    turns: int  # for each player
    target: int  # -1 unless solo
    pieces: Numbers
    tiers: Numbers  # for each stack: where its teal cards end, and where its orange ones do
    first: Numbers  # the row before the deal, with `UNDEALT` for what the piles will supply
    shuffles: Numbers  # for each shuffle of the deal: its first place in a row, stride and length
    cards_at: int  # in a row: the marble cards, in drawing order
    tokens_at: int  # and the tokens, with the last one to be drawn first


@jit_inline
def seat_at(player: int) -> int:
    return SEATS + SEAT_SIZE * player


@jit_inline
def is_over(game: Numbers, setup: BitSetup) -> bool:
    played: int = game[PLAYED]
    return played == setup.turns * setup.players


@jit_inline
def hand_of(game: Numbers) -> Hand:
    return game[HAND], game[HAND + 1], game[HAND + 2]


@jit_inline
def mover_of(game: Numbers, player: int) -> Mover:
    """For a player who is not to move, `links` and `owed` are those of the one who is."""
    seat = seat_at(player)
    marbles = game[seat], game[seat + 1], game[seat + 2], game[seat + 3]
    board = game[BOARD], game[BOARD + 1], game[BOARD + 2]
    points, tokens = game[seat + POINTS], game[seat + TOKENS]
    return Mover(
        marbles, points, tokens, 0, game[PILE], board, game[SOLO_LEFT], game[LINKS], game[OWED]
    )


@jit_inline
def score_of(game: Numbers, setup: BitSetup, player: int) -> int:
    return score(mover_of(game, player), setup.rules)


@jit_inline
def has_won(game: Numbers, setup: BitSetup, player: int) -> bool:
    """Whether the player would be among the winners if the game ended now."""
    best = setup.target
    for other in range(setup.players):
        best = max(best, score_of(game, setup, other))
    return score_of(game, setup, player) == best and not game[SOLO_LEFT]


@jit_inline
def moves_of(game: Numbers, setup: BitSetup, out: Numbers) -> int:
    """Write the legal moves into `out` in the engine's order, and count them."""
    if is_over(game, setup):
        return 0
    mover = mover_of(game, game[PLAYER])
    return turn.legal_moves(mover, hand_of(game), setup.pieces, setup.rules.grid, out)


@jit_inline
def step(game: Numbers, setup: BitSetup, move: int) -> None:
    """Play a legal move as the engine's `resolve` does: up to the next choice, or to rest."""
    rules, stacks, kind = setup.rules, game[STACKS:], kind_of(move)
    seat = seat_at(game[PLAYER])
    mover = mover_of(game, game[PLAYER])
    mover = turn.begin(mover, move, hand_of(game), setup.pieces, rules, stacks)
    unsettled = at_choice(mover, rules)
    if unsettled:
        mover = turn.settle(mover, rules, stacks)
        unsettled = at_choice(mover, rules)
    if mover.links > game[LINKS]:
        _count_pops(game, seat, mover, rules)
    if mover.links:
        mover = reveal(mover, game[setup.tokens_at :])
        game[seat + POINTS], game[PILE], game[SOLO_LEFT] = mover.points, mover.pile, mover.solo_left
        game[BOARD], game[BOARD + 1], game[BOARD + 2] = mover.board
        game[LINKS], game[OWED] = mover.links if unsettled else 0, mover.owed
    game[seat], game[seat + 1], game[seat + 2], game[seat + 3] = mover.marbles
    game[seat + TOKENS] = mover.tokens
    game[seat + TIPS] += kind == TIP
    game[seat + MOVES_MADE] += 1
    game[MOVES] += 1
    if kind < REDEEM:
        game[SLOT], game[HAND + (kind >> 2)] = kind >> 2, -1
    if game[SLOT] >= 0 and not unsettled:
        _end_turn(game, setup)


@jit_inline
def _count_pops(game: Numbers, seat: int, mover: Mover, rules: BitRules) -> None:
    chained = int(game[LINKS] < 2 <= mover.links)
    game[seat + POPS] += mover.links - game[LINKS]
    game[seat + CHAINS] += chained
    game[seat + STARS] += chained if rules.advanced else 0
    game[seat + LONGEST_CHAIN] = max(game[seat + LONGEST_CHAIN], mover.links)
    game[seat + TOKENS_WON] += mover.fresh


@jit_inline
def _end_turn(game: Numbers, setup: BitSetup) -> None:
    game[PLAYED] += 1
    game[PLAYER] = game[PLAYER] + 1 if game[PLAYER] + 1 < setup.players else 0
    if not is_over(game, setup):
        game[HAND + game[SLOT]] = game[setup.cards_at + game[CARDS_DRAWN]]
        game[CARDS_DRAWN] += 1
    game[SLOT] = -1
