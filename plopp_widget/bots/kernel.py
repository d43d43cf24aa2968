"""Whole games of the random and the greedy bot in compiled code, move for move as in `Game`.

This module needs Numba. A move is a kind and a mask. Kinds 0 to 11 are a slot's four rotations
and 12 to 15 the tokens, each with the lowest cell of its column; 16 is the tip. In a choice the
kind is a colour, and the mask is the set to pop, or 0 for the extra point card.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..engine.colors import COLORS
from ..engine.deal import all_tokens
from ..engine.game import Game
from ..engine.rules import Rules
from ..engine.splitmix import GAMMA
from . import bitboard, pieces, spots
from .compiler import Numbers, count, jit, jit_inline, numbers
from .roster import BOT_STREAM
from .spots import BITS, Laws, Spot

_TOKEN, _TIP = 12, 16
MOVE, CHOICE, POP = range(3)  # the first number in a row of the log
U64 = np.uint64


class Match(NamedTuple):
    laws: Laws
    greedy: Numbers  # for each seat, 1 or 0
    turns: int
    start: Spot
    pieces: Numbers
    stacks: Numbers
    tiers: Numbers  # for each stack: how many cards are teal, and how many there are
    tokens: Numbers
    deck: int
    target: int  # -1 unless solo


def can_play(rules: Rules) -> bool:
    return bitboard.has_grid(rules) and pieces.are_small(rules._deck)


def match_of(game: Game, greedy: list[bool]) -> Match:
    """Games like this one, with other seeds."""
    rules, laws = game.rules, spots.laws_of(game._setup)
    return Match(
        laws,
        numbers(greedy),
        game.turns,
        spots.spot_of(game._setup, game._state, 0),
        pieces.table_of(rules._deck, laws.grid),
        spots.stacks_of([[*teal, *orange] for teal, orange in rules.stacks]),
        numbers([(len(teal), len(teal) + len(orange)) for teal, orange in rules.stacks]),
        numbers([COLORS.index(color) for color in all_tokens(rules)]),
        len(rules.cards),
        -1 if game.target is None else game.target,
    )


@jit
def play(
    seeds: NDArray[np.int64], match: Match, logging: bool
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """The tallies of `lab.batches.TALLIES` for each game and player, and a log if it is wanted.

    Its rows are (MOVE or CHOICE, game, player, turn, kind, mask, 0, 0) and
    (POP, game, player, turn, colour, size, points, link).
    """
    players, table, grid = len(match.greedy), match.pieces, match.laws.grid
    tallies = np.zeros((10, len(seeds) * players), np.int32)
    log = [(0, 0, 0, 0, 0, 0, 0, 0)]  # a first row gives the list its type
    cards, tokens, order = np.arange(match.deck), match.tokens.copy(), np.arange(4)
    stacks, blind = match.stacks.copy(), match.stacks.copy()
    options, seats = np.zeros(1024, np.int64), [match.start] * players
    for game in range(len(seeds)):
        laws, shared = _deal(U64(seeds[game]), match, cards, stacks, tokens, order)
        for player in range(players):
            seats[player] = shared
        moves, player, turn = 0, 0, 1
        for played in range(match.turns * players):
            row, greedy, mine = game * players + player, match.greedy[player], seats[player]
            spot = Spot(
                mine.marbles, mine.points, mine.tokens, 0, shared.pile, shared.board,
                mine.solo_done, 0, -1,
            )  # fmt: skip
            slot, began = -1, moves
            while slot < 0:
                dice = _dice(seeds[game], moves)
                if greedy:
                    _blind(blind, stacks, spot, match.tiers)
                    kind, mask = _greedy_move(spot, cards, table, laws, blind, options, dice)
                else:
                    kind, mask = _random_move(spot, cards, table, grid, options, dice)
                if logging:
                    log.append((MOVE, game, player, turn, kind, mask, 0, 0))
                spot, moves = _moved(spot, kind, mask, cards, table, grid), moves + 1
                if kind < _TOKEN:
                    slot = kind >> 2
                tallies[7, row] += kind == _TIP
                while spot.owed >= 0 or bitboard.has_set(spot.marbles, grid):
                    choices, index = _choices(spot, grid, options), 0
                    if choices > 1:
                        if greedy:
                            _blind(blind, stacks, spot, match.tiers)
                            choices = _greedy_choices(spot, choices, laws, blind, options)
                        index, moves = 2 * _below(_dice(seeds[game], moves), choices), moves + 1
                        if logging:
                            kind, mask = options[index], options[index + 1]
                            log.append((CHOICE, game, player, turn, kind, mask, 0, 0))
                    color, found, before = options[index], options[index + 1], spot.points
                    spot = _chosen(spot, color, found, laws, stacks)
                    if found:
                        tallies[2, row] += 1
                        tallies[3, row] += spot.links == 2
                        tallies[4, row] = max(tallies[4, row], spot.links)
                        tallies[5, row] += spot.fresh
                        if logging:
                            won = spot.points - before - (spot.owed >= 0) * laws.star_points
                            log.append(
                                (POP, game, player, turn, color, count(found), won, spot.links)
                            )
                        spot = spots.reveal(spot, tokens)
            tallies[9, row] += moves - began
            shared = seats[player] = spot
            cards[slot] = cards[min(3 + played, match.deck - 1)]
            player += 1
            if player == players:
                player, turn = 0, turn + 1
        best = match.target
        for spot in seats:
            best = max(best, spots.score(spot, laws))
        for player in range(players):
            row, spot = game * players + player, seats[player]
            tallies[0, row] = spots.score(spot, laws)
            tallies[1, row] = tallies[0, row] == best and laws.solo_order[spot.solo_done] < 0
            tallies[6, row] = tallies[3, row] * laws.advanced
            tallies[8, row] = spot.solo_done
    return tallies, np.array(log)[1:]


@jit_inline
def _mix(z: U64) -> U64:
    z = (z ^ z >> U64(30)) * U64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> U64(27)) * U64(0x94D049BB133111EB)
    return z ^ z >> U64(31)


@jit_inline
def _dice(seed: int, moves: int) -> U64:
    """The first number that `roster.ask` gives a bot."""
    return _mix(_mix((U64(seed) ^ U64(BOT_STREAM)) + U64(moves) * U64(GAMMA)) + U64(GAMMA))


@jit_inline
def _below(dice: U64, stop: int) -> int:
    return int(np.int64(dice >> U64(32))) * stop >> 32


@jit_inline
def _shuffle(pile: Numbers, start: int, step: int, length: int, state: U64) -> U64:
    for last in range(length - 1, 0, -1):
        state += U64(GAMMA)
        one, other = start + step * last, start + step * _below(_mix(state), last + 1)
        pile[one], pile[other] = pile[other], pile[one]
    return state


@jit_inline
def _deal(
    state: U64, match: Match, cards: Numbers, stacks: Numbers, tokens: Numbers, order: Numbers
) -> tuple[Laws, Spot]:
    """Shuffle the piles as `deal_from` does. The tokens lie in reverse, as `reveal` wants them."""
    for index in range(len(cards)):
        cards[index] = index
    for index in range(len(stacks)):
        stacks[index] = match.stacks[index]
    for index in range(len(tokens)):
        tokens[len(tokens) - 1 - index] = match.tokens[index]
    state = _shuffle(cards, 0, 1, len(cards), state)
    for column in range(3):
        teal, total = match.tiers[2 * column], match.tiers[2 * column + 1]
        state = _shuffle(stacks, column, 3, teal, state)
        state = _shuffle(stacks, 3 * teal + column, 3, total - teal, state)
    state = _shuffle(tokens, len(tokens) - 1, -1, len(tokens), state)
    for index in range(4):
        order[index] = index if match.target >= 0 else -1
    _shuffle(order, 0, 1, 4, state)
    grid, awards, divisor, star_points, advanced, _ = match.laws
    solo_order = order[0], order[1], order[2], order[3], -1
    board = _laid_out(stacks, 0), _laid_out(stacks, 1), _laid_out(stacks, 2)
    start = Spot(match.start.marbles, 0, 0, 0, len(tokens), board, 0, 0, -1)
    return Laws(grid, awards, divisor, star_points, advanced, solo_order), start


@jit_inline
def _laid_out(stacks: Numbers, column: int) -> int:
    cards = 4
    for drawn in range(4):
        cards = cards << BITS | stacks[3 * drawn + column]
    return cards


@jit_inline
def _blind(blind: Numbers, stacks: Numbers, spot: Spot, tiers: Numbers) -> None:
    """Make each unseen point card the least that it can be, as `blinded` does."""
    for column in range(3):
        drawn, teal = spots.field(spot.board[column], 4), tiers[2 * column]
        for start, stop in (drawn, teal), (max(drawn, teal), tiers[2 * column + 1]):
            least = spots.FIELD
            for index in range(start, stop):
                least = min(least, stacks[3 * index + column])
            for index in range(start, stop):
                blind[3 * index + column] = least


@jit_inline
def _masks(spot: Spot, cards: Numbers, table: Numbers, grid: bitboard.Grid, masks: Numbers) -> int:
    """Write the legal columns of each kind of move into `masks`, and count them."""
    taken, total = bitboard.occupied(spot.marbles), 0
    for kind in range(_TOKEN):
        masks[kind] = pieces.fitting(table, 4 * cards[kind >> 2] + (kind & 3), taken)
        total += count(masks[kind])
    masks[_TIP] = total == 0
    free = grid.floor & ~(taken >> grid.height - 1)
    for color in range(4):
        masks[_TOKEN + color] = free if spots.field(spot.tokens, color) else 0
        total += count(masks[_TOKEN + color])
    return total + int(masks[_TIP])


@jit_inline
def _moved(
    spot: Spot, kind: int, base: int, cards: Numbers, table: Numbers, grid: bitboard.Grid
) -> Spot:
    if kind < _TOKEN:
        piece = pieces.piece(table, 4 * cards[kind >> 2] + (kind & 3))
        return spots.with_marbles(spot, bitboard.drop(spot.marbles, piece, base, grid), spot.tokens)
    return spots.tip(spot, grid) if kind == _TIP else spots.redeem(spot, kind - _TOKEN, base, grid)


@jit_inline
def _random_move(
    spot: Spot, cards: Numbers, table: Numbers, grid: bitboard.Grid, masks: Numbers, dice: U64
) -> tuple[int, int]:
    index, kind = _below(dice, _masks(spot, cards, table, grid, masks)), 0
    while index >= count(masks[kind]):
        index, kind = index - count(masks[kind]), kind + 1
    bases = masks[kind]
    for _ in range(index):
        bases &= bases - 1
    return kind, bases & -bases


@jit
def _greedy_move(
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
    for kind in range(_TIP + 1):
        bases = options[kind]
        while bases:
            base, bases = bases & -bases, bases & bases - 1
            after = _moved(spot, kind, base, cards, table, laws.grid)
            pops = bitboard.has_set(after.marbles, laws.grid)
            value = _best_score(after, laws, blind) if pops else spots.score(after, laws)
            if _TOKEN <= kind < _TIP:
                value = value + (1 << 40) if pops else -2
            if value > best:
                best, ties = value, 0
            if value == best:
                options[20 + 2 * ties], options[21 + 2 * ties] = kind, base
                ties += 1
    index = 20 + 2 * _below(dice, ties)
    return options[index], options[index + 1]


@jit_inline
def _choices(spot: Spot, grid: bitboard.Grid, options: Numbers) -> int:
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
def _chosen(spot: Spot, color: int, found: int, laws: Laws, stacks: Numbers) -> Spot:
    if found:
        return spots.pop(spot, color, found, laws, stacks)
    return spots.take(spot, color, spot.owed, stacks)


@jit
def _greedy_choices(spot: Spot, total: int, laws: Laws, blind: Numbers, options: Numbers) -> int:
    """Keep only the best choices in `options`, and count them."""
    best, ties = -1, 0
    for index in range(total):
        color, found = options[2 * index], options[2 * index + 1]
        value = _best_score(_chosen(spot, color, found, laws, blind), laws, blind)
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
