"""A whole game as one row of integers, and `step`, which plays a move on it.

Many games are the rows of an array, and a copy of a row is a copy of the game. A row holds:

    shared state | four seats | the stacks | the marble cards | the tokens

The piles lie in their real order, so a bot must never be shown anything from them.
"""

from typing import NamedTuple

from . import turn
from .compiler import Numbers, jit_inline
from .mover import BitRules, Mover, is_unsettled, reveal, score
from .moves import REDEEM, TIP, kind_of

# Indexes into a row
SEED = 0  # as a signed number
MOVES = 1  # made by all players together
TURNS_PLAYED = 2  # turns finished, by all players together
PLAYER = 3  # who is to move
DROPPED_SLOT = 4  # the slot of the card whose drop is not yet at rest, or -1
CARDS_DRAWN = 5
CHOOSING = 6  # 1 if the player must choose a set or an extra point card
LINKS, EXTRA_CARD, TOKENS_LEFT, SOLO_LEFT = range(7, 11)  # as in `Mover`
BOARD = 11  # three columns
HAND = 14  # a `turn.Hand`
SEATS = 15

# Indexes into a seat. The counts from `POPS` on start at 0 when the game is dealt or packed.
MARBLES = 0  # four colours
POINTS, TOKENS, STARS = range(4, 7)
POPS, CHAINS, LONGEST_CHAIN, TOKENS_WON, TIPS, MOVES_MADE = range(7, 13)
SEAT_SIZE = 13

STACKS = SEATS + 4 * SEAT_SIZE

UNDEALT = -2  # in `BitSetup.template`, for what the deal will fill in


class BitSetup(NamedTuple):
    """What games with the same rules and start have in common. Nothing writes to it."""

    rules: BitRules
    players: int
    turns: int  # for each player
    pieces: Numbers
    tiers: Numbers  # for each stack: where its teal cards end, and where its orange ones do
    template: Numbers  # the row before the deal
    shuffles: Numbers  # for each shuffle of the deal: its first index in a row, stride and length
    cards_at: int  # the index in a row of the marble cards, which lie in drawing order
    tokens_at: int  # the index of the tokens, which lie in reverse drawing order


@jit_inline
def seat_at(player: int) -> int:
    return SEATS + SEAT_SIZE * player


@jit_inline
def is_over(game: Numbers, setup: BitSetup) -> bool:
    played: int = game[TURNS_PLAYED]
    return played == setup.turns * setup.players


@jit_inline
def mover_of(game: Numbers, player: int) -> Mover:
    """For a player who is not to move, `links` and `extra_card` are the current player's."""
    seat = seat_at(player)
    marbles = game[seat], game[seat + 1], game[seat + 2], game[seat + 3]
    board = game[BOARD], game[BOARD + 1], game[BOARD + 2]
    points, tokens = game[seat + POINTS], game[seat + TOKENS]
    return Mover(
        marbles,
        points,
        tokens,
        0,
        game[TOKENS_LEFT],
        board,
        game[SOLO_LEFT],
        game[LINKS],
        game[EXTRA_CARD],
    )


@jit_inline
def score_of(game: Numbers, setup: BitSetup, player: int) -> int:
    return score(mover_of(game, player), setup.rules)


@jit_inline
def write_legal_moves(game: Numbers, setup: BitSetup, out: Numbers) -> int:
    """Write the legal moves into `out` in the engine's order, and return how many."""
    if is_over(game, setup):
        return 0
    mover = mover_of(game, game[PLAYER])
    return turn.legal_moves(mover, game[HAND], setup.pieces, setup.rules, out)


@jit_inline
def write_legal_columns(game: Numbers, setup: BitSetup, face_up: int, out: Numbers) -> int:
    """Write `turn.legal_columns` for each `turn.nth_kind`, and return the index for `TIP`.

    That one comes last, and gets 1 if no card fits.
    """
    mover, hand, grid = mover_of(game, game[PLAYER]), game[HAND], setup.rules.grid
    drops, tokens_at = 0, 4 * face_up
    for slot in range(face_up):
        for quarter_turns in range(4):
            kind = 4 * slot + quarter_turns
            out[kind] = turn.legal_columns(mover, kind, hand, setup.pieces, grid)
            drops |= out[kind]
    for color in range(4):
        out[tokens_at + color] = turn.legal_columns(mover, REDEEM + color, hand, setup.pieces, grid)
    out[tokens_at + 4] = int(drops == 0)
    return tokens_at + 4


@jit_inline
def step(game: Numbers, setup: BitSetup, move: int) -> None:
    """Play a legal move as the engine's `resolve` does: up to the next choice, or to rest."""
    rules, stacks, kind = setup.rules, game[STACKS:], kind_of(move)
    seat = seat_at(game[PLAYER])
    mover = mover_of(game, game[PLAYER])
    mover = turn.start_move(mover, move, game[HAND], setup.pieces, rules, stacks)
    unsettled = is_unsettled(mover, rules)
    if unsettled:
        mover = turn.settle(mover, rules, stacks)
        unsettled = is_unsettled(mover, rules)
    if mover.links > game[LINKS]:
        _count_pops(game, seat, mover, rules)
    if mover.links:
        mover = reveal(mover, game[setup.tokens_at :])
        game[seat + POINTS], game[TOKENS_LEFT], game[SOLO_LEFT] = (
            mover.points,
            mover.tokens_left,
            mover.solo_left,
        )
        game[BOARD], game[BOARD + 1], game[BOARD + 2] = mover.board
        game[LINKS], game[EXTRA_CARD] = mover.links if unsettled else 0, mover.extra_card
    game[seat], game[seat + 1], game[seat + 2], game[seat + 3] = mover.marbles
    game[seat + TOKENS] = mover.tokens
    game[seat + TIPS] += kind == TIP
    game[seat + MOVES_MADE] += 1
    game[MOVES] += 1
    game[CHOOSING] = int(unsettled)
    if kind < REDEEM:
        game[DROPPED_SLOT], game[HAND] = kind >> 2, turn.with_card(game[HAND], kind >> 2, -1)
    if game[DROPPED_SLOT] >= 0 and not unsettled:
        _end_turn(game, setup)


@jit_inline
def _count_pops(game: Numbers, seat: int, mover: Mover, rules: BitRules) -> None:
    """Add the pops of this move to the seat's counts."""
    chained = int(game[LINKS] < 2 <= mover.links)
    game[seat + POPS] += mover.links - game[LINKS]
    game[seat + CHAINS] += chained
    game[seat + STARS] += chained if rules.advanced else 0
    game[seat + LONGEST_CHAIN] = max(game[seat + LONGEST_CHAIN], mover.links)
    game[seat + TOKENS_WON] += mover.new_tokens


@jit_inline
def _end_turn(game: Numbers, setup: BitSetup) -> None:
    game[TURNS_PLAYED] += 1
    game[PLAYER] = game[PLAYER] + 1 if game[PLAYER] + 1 < setup.players else 0
    if not is_over(game, setup):
        card = game[setup.cards_at + game[CARDS_DRAWN]]
        game[HAND] = turn.with_card(game[HAND], game[DROPPED_SLOT], card)
        game[CARDS_DRAWN] += 1
    game[DROPPED_SLOT] = -1
