"""Turns a `Game` in any state into its row of integers and its `BitSetup`."""

from functools import lru_cache
from itertools import zip_longest

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..engine.cards import Card
from ..engine.colors import COLORS
from ..engine.deal import Deal, all_tokens
from ..engine.events import TakeWanted
from ..engine.points import stack_of
from ..engine.position import Position, gone_in, without
from ..engine.rules import Rules, deck
from ..engine.setup import Setup
from ..engine.state import State
from ..game import Game, record_of
from . import bitboard, games
from .games import STACKS, UNDEALT, BitSetup
from .mover import BitRules, pack_fields
from .rng import to_int64


def numbers(values: ArrayLike) -> NDArray[np.int64]:
    """A flat array of the type that compiled code takes."""
    return np.asarray(values, np.int64).ravel()


def cards_of(game: Game) -> tuple[Card, ...]:
    """The card behind each card number."""
    return _distinct_cards(game.rules, game.start.cards)


def setup_of(game: Game) -> BitSetup:
    """What the game has in common with those of other seeds."""
    return _setup(game.rules, game.start, game.players, game.advanced, game.solo)


def pack(game: Game) -> tuple[BitSetup, NDArray[np.int64]]:
    """The game's row, with its real piles. A game with no seed gets 0, as in `ask`."""
    record = record_of(game)
    row = _row(record.setup, record.state)
    row[games.SEED], row[games.MOVES] = to_int64(record.seed or 0), len(record.steps)
    return setup_of(game), row


def new_games(setup: BitSetup, count: int) -> NDArray[np.int64]:
    """Rows to deal games into."""
    return np.empty((count, len(setup.template)), np.int64)


@lru_cache(maxsize=64)
def _distinct_cards(rules: Rules, face_up: tuple[Card | None, ...]) -> tuple[Card, ...]:
    """Sorted as the engine sorts a pile, so that sorting their numbers gives the same order."""
    return tuple(sorted({*deck(rules), *filter(None, face_up)}, key=str))


@lru_cache(maxsize=16)
def _piece_table(cards: tuple[Card, ...], grid: bitboard.Grid) -> NDArray[np.int64]:
    return numbers(bitboard.piece_table(cards, grid))


@lru_cache(maxsize=64)
def _setup(
    rules: Rules, start: Position, players: int, advanced: bool, solo: str | None
) -> BitSetup:
    gone = gone_in(start, rules)
    stacks = [
        (*front, *without(stack_of(*values), front))
        for values, front in zip(rules.stacks, gone.stacks, strict=True)
    ]
    unshuffled = Deal(
        cards=(*gone.cards, *without(deck(rules), gone.cards)),
        stacks=tuple(stacks),
        tokens=(*gone.tokens, *without(all_tokens(rules), gone.tokens)),
        solo_order=tuple(COLORS[COLORS.index(color)] for color in start.solo_order) or COLORS,
    )
    setup = Setup(rules, unshuffled, start, players, advanced, solo)
    template = _row(setup, setup.first_state())
    if not start.cards:
        template[games.HAND] = UNDEALT
    if not start.board:
        template[games.BOARD : games.BOARD + 3] = UNDEALT
    if solo and not start.solo_order:
        template[games.SOLO_LEFT] = UNDEALT - start.solo_done

    tokens_at = len(template) - len(unshuffled.tokens)
    cards_at, pile = tokens_at - len(unshuffled.cards), int(template[games.TOKENS_LEFT])
    shuffles = [(cards_at + len(gone.cards), 1, len(unshuffled.cards) - len(gone.cards))]
    tiers = []
    for column, (stack, front) in enumerate(zip(stacks, gone.stacks, strict=True)):
        teal_end = len(front) + sum(card.tier == "teal" for card in stack[len(front) :])
        tiers += [teal_end, len(stack)]
        for begin, end in (len(front), teal_end), (teal_end, len(stack)):
            shuffles.append((STACKS + 3 * begin + column, 3, end - begin))
    shuffles.append((tokens_at + pile - 1, -1, pile))

    grid, (low, middle, high) = bitboard.grid_of(rules), rules.token_awards
    return BitSetup(
        rules=BitRules(
            grid=grid,
            awards=(low, middle, high),
            divisor=rules.divisor,
            star_points=rules.star_points,
            advanced=advanced,
            pop_together=rules.pop_together,
            face_up=rules.face_up,
        ),
        players=players,
        turns=setup.turns,
        pieces=_piece_table(_distinct_cards(rules, start.cards), grid),
        tiers=numbers(tiers),
        template=template,
        shuffles=numbers(shuffles),
        cards_at=cards_at,
        tokens_at=tokens_at,
    )


def _row(setup: Setup, state: State) -> NDArray[np.int64]:
    rules, deal, row = setup.rules, setup.deal, [0] * STACKS
    grid, number_of, piles = _constants(setup)
    row[games.TURNS_PLAYED], row[games.PLAYER] = state.played, state.current
    row[games.DROPPED_SLOT] = -1 if state.slot is None else state.slot
    row[games.CHOOSING] = int(state.wanted is not None)
    row[games.CARDS_DRAWN], row[games.LINKS] = state.cards_drawn, state.links
    row[games.EXTRA_CARD] = state.wanted.column if isinstance(state.wanted, TakeWanted) else -1
    row[games.TOKENS_LEFT] = len(deal.tokens) - state.tokens_drawn
    if setup.solo:
        to_do = deal.solo_order[state.solo_done :]
        row[games.SOLO_LEFT] = pack_fields([COLORS.index(color) + 1 for color in to_do])
    for column, (laid_out, drawn) in enumerate(state.board):
        row[games.BOARD + column] = pack_fields([card.value for card in laid_out] + [drawn])
    row[games.HAND] = pack_fields([number_of[card.rows] + 1 if card else 0 for card in state.cards])
    for player, seat in enumerate(state.seats):
        at = games.seat_at(player)
        row[at + games.MARBLES : at + games.MARBLES + 4] = bitboard.marbles_of(seat.runway, grid)
        row[at + games.POINTS] = seat.points + seat.stars * rules.star_points
        row[at + games.TOKENS] = pack_fields(list(map(seat.tokens.count, COLORS)))
        row[at + games.STARS] = seat.stars
    return np.concatenate([row, piles])


@lru_cache(maxsize=16)
def _constants(setup: Setup) -> tuple[bitboard.Grid, dict[tuple[str, ...], int], NDArray[np.int64]]:
    """What all positions of one game share: its grid, each card's number, and the row's end."""
    deal, cards = setup.deal, _distinct_cards(setup.rules, setup.start.cards)
    number_of = {card.rows: number for number, card in enumerate(cards)}
    stacks = [[card.value for card in stack] for stack in deal.stacks]
    piles = [value for three in zip_longest(*stacks, fillvalue=-1) for value in three] + [-1] * 3
    piles += [number_of[card.rows] for card in deal.cards]
    piles += map(COLORS.index, reversed(deal.tokens))
    return bitboard.grid_of(setup.rules), number_of, numbers(piles)
