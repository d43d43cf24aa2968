"""Whole games of the random and the greedy bot in compiled code, move for move as in `Game`."""

import numpy as np
from numpy.typing import NDArray

from ..engine.colors import COLORS
from ..engine.deal import all_tokens
from ..engine.rules import Rules, deck
from ..game import Game, record_of
from . import bitboard, pieces, spots
from .compiler import count, jit, numbers
from .kernel_deal import U64, Match, below, deal, dice_for, make_blind
from .kernel_moves import (
    TIP,
    TOKEN,
    chosen,
    greedy_choices,
    greedy_move,
    moved,
    open_choices,
    random_move,
)
from .spots import Spot

MOVE, CHOICE, POP = range(3)  # the first number in a row of the log
_SCORE, _WON, _POPS, _CHAINS, _LONGEST_CHAIN = range(5)
_TOKENS_WON, _STARS, _TIPS, _SOLO_DONE, _MOVES = range(5, 10)


def can_play(rules: Rules) -> bool:
    return bitboard.has_grid(rules) and pieces.are_small(deck(rules))


def match_of(game: Game, greedy: list[bool]) -> Match:
    """Games like this one, with other seeds."""
    rules, laws = game.rules, spots.laws_of(record_of(game).setup)
    return Match(
        laws,
        numbers(greedy),
        game.turns,
        spots.spot_of(record_of(game).setup, record_of(game).state, 0),
        pieces.table_of(deck(rules), laws.grid),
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
    tallies = np.zeros((_MOVES + 1, len(seeds) * players), np.int32)
    log = [(0, 0, 0, 0, 0, 0, 0, 0)]  # a first row gives the list its type
    cards, tokens, order = np.arange(match.deck), match.tokens.copy(), np.arange(4)
    stacks, blind = match.stacks.copy(), match.stacks.copy()
    options, seats = np.zeros(1024, np.int64), [match.start] * players
    for game in range(len(seeds)):
        laws, shared = deal(U64(seeds[game]), match, cards, stacks, tokens, order)
        for player in range(players):
            seats[player] = shared
        moves, player, turn = 0, 0, 1
        for played in range(match.turns * players):
            row, greedy = game * players + player, match.greedy[player]
            marbles, points, held, _, _, _, solo_done, _, _ = seats[player]
            spot = Spot(marbles, points, held, 0, shared.pile, shared.board, solo_done, 0, -1)
            slot, began = -1, moves
            while slot < 0:
                dice = dice_for(seeds[game], moves)
                if greedy:
                    make_blind(blind, stacks, spot, match.tiers)
                    kind, mask = greedy_move(spot, cards, table, laws, blind, options, dice)
                else:
                    kind, mask = random_move(spot, cards, table, grid, options, dice)
                if logging:
                    log.append((MOVE, game, player, turn, kind, mask, 0, 0))
                spot, moves = moved(spot, kind, mask, cards, table, grid), moves + 1
                if kind < TOKEN:
                    slot = kind >> 2
                tallies[_TIPS, row] += kind == TIP
                while spot.owed >= 0 or bitboard.has_set(spot.marbles, grid):
                    choices, index = open_choices(spot, grid, options), 0
                    if choices > 1:
                        if greedy:
                            make_blind(blind, stacks, spot, match.tiers)
                            choices = greedy_choices(spot, choices, laws, blind, options)
                        index, moves = 2 * below(dice_for(seeds[game], moves), choices), moves + 1
                        if logging:
                            kind, mask = options[index], options[index + 1]
                            log.append((CHOICE, game, player, turn, kind, mask, 0, 0))
                    color, found, before = options[index], options[index + 1], spot.points
                    spot = chosen(spot, color, found, laws, stacks)
                    if found:
                        tallies[_POPS, row] += 1
                        tallies[_CHAINS, row] += spot.links == 2
                        tallies[_LONGEST_CHAIN, row] = max(tallies[_LONGEST_CHAIN, row], spot.links)
                        tallies[_TOKENS_WON, row] += spot.fresh
                        if logging:
                            won = spot.points - before - (spot.owed >= 0) * laws.star_points
                            log.append(
                                (POP, game, player, turn, color, count(found), won, spot.links)
                            )
                        spot = spots.reveal(spot, tokens)
            tallies[_MOVES, row] += moves - began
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
            tallies[_SCORE, row] = spots.score(spot, laws)
            tallies[_WON, row] = (
                tallies[_SCORE, row] == best and laws.solo_order[spot.solo_done] < 0
            )
            tallies[_STARS, row] = tallies[_CHAINS, row] * laws.advanced
            tallies[_SOLO_DONE, row] = spot.solo_done
    return tallies, np.array(log)[1:]
