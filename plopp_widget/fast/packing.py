"""From a `Game` in any state to its row of integers."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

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
from . import bitboard, games, pieces
from .compiler import numbers
from .games import STACKS, UNDEALT, BitSetup
from .mover import BitRules, packed, stacks_of
from .rng import signed

LIMITS = "width × (height + 1) ≤ 62 and cards of at most 4×4"


def can_pack(game: Game) -> bool:
    """Whether the game is within `LIMITS`."""
    return _fits(game.rules, game.start.cards)


def cards_of(game: Game) -> tuple[Card, ...]:
    """The card behind each card number."""
    return _distinct_cards(game.rules, game.start.cards)


def bit_rules(rules: Rules, advanced: bool) -> BitRules:
    grid, awards = bitboard.grid_of(rules), tuple(rules.token_awards)
    return BitRules(grid, awards, rules.divisor, rules.star_points, advanced)


def setup_of(game: Game) -> BitSetup:
    """What the game has in common with those of other seeds."""
    return _setup(game.rules, game.start, game.players, game.advanced, game.solo)


def pack(game: Game) -> tuple[BitSetup, NDArray[np.int64]]:
    """The game's row, with its real piles. Without a seed it gets 0, as its bots do."""
    record = record_of(game)
    row = _row(record.setup, record.state)
    row[games.SEED], row[games.MOVES] = signed(record.seed or 0), len(record.steps)
    return setup_of(game), row


def new_games(setup: BitSetup, count: int) -> NDArray[np.int64]:
    """Rows to deal games into."""
    return np.zeros((count, len(setup.first)), np.int64)


@lru_cache(maxsize=64)
def _fits(rules: Rules, face_up: tuple[Card | None, ...]) -> bool:
    return bitboard.has_grid(rules) and pieces.are_small(_distinct_cards(rules, face_up))


@lru_cache(maxsize=64)
def _distinct_cards(rules: Rules, face_up: tuple[Card | None, ...]) -> tuple[Card, ...]:
    """In the order in which the engine sorts a pile, so that sorting the numbers does the same."""
    return tuple(sorted({*deck(rules), *filter(None, face_up)}, key=str))


@lru_cache(maxsize=64)
def _card_numbers(rules: Rules, face_up: tuple[Card | None, ...]) -> dict[tuple[str, ...], int]:
    return {card.rows: number for number, card in enumerate(_distinct_cards(rules, face_up))}


_pieces = lru_cache(maxsize=16)(pieces.table_of)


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
    first = _row(setup, setup.first_state())
    if not start.cards:
        first[games.HAND] = UNDEALT
    if not start.board:
        first[games.BOARD : games.BOARD + 3] = UNDEALT
    if solo and not start.solo_order:
        first[games.SOLO_LEFT] = UNDEALT - start.solo_done

    tokens_at = len(first) - len(unshuffled.tokens)
    cards_at, pile = tokens_at - len(unshuffled.cards), int(first[games.PILE])
    shuffles = [(cards_at + len(gone.cards), 1, len(unshuffled.cards) - len(gone.cards))]
    tiers = []
    for column, (stack, front) in enumerate(zip(stacks, gone.stacks, strict=True)):
        teal_end = len(front) + sum(card.tier == "teal" for card in stack[len(front) :])
        tiers += [teal_end, len(stack)]
        for begin, end in (len(front), teal_end), (teal_end, len(stack)):
            shuffles.append((STACKS + 3 * begin + column, 3, end - begin))
    shuffles.append((tokens_at + pile - 1, -1, pile))

    bits = bit_rules(rules, advanced)
    return BitSetup(
        rules=bits,
        players=players,
        turns=setup.turns,
        target=-1 if setup.target is None else setup.target,
        pieces=_pieces(_distinct_cards(rules, start.cards), bits.grid),
        tiers=numbers(tiers),
        first=first,
        shuffles=numbers(shuffles),
        cards_at=cards_at,
        tokens_at=tokens_at,
    )


def _row(setup: Setup, state: State) -> NDArray[np.int64]:
    rules, deal, row = setup.rules, setup.deal, [0] * STACKS
    number_of, grid = _card_numbers(rules, setup.start.cards), bitboard.grid_of(rules)
    row[games.PLAYED], row[games.PLAYER] = state.played, state.current
    row[games.SLOT] = -1 if state.slot is None else state.slot
    row[games.CARDS_DRAWN], row[games.LINKS] = state.cards_drawn, state.links
    row[games.OWED] = state.wanted.column if isinstance(state.wanted, TakeWanted) else -1
    row[games.PILE] = len(deal.tokens) - state.tokens_drawn
    if setup.solo:
        to_do = deal.solo_order[state.solo_done :]
        row[games.SOLO_LEFT] = packed([COLORS.index(color) + 1 for color in to_do])
    for column, (laid_out, drawn) in enumerate(state.board):
        row[games.BOARD + column] = packed([*(card.value for card in laid_out), drawn])
    for slot, card in enumerate(state.cards):
        row[games.HAND + slot] = number_of[card.rows] if card else -1
    for player, seat in enumerate(state.seats):
        at = games.seat_at(player)
        row[at + games.MARBLES : at + games.MARBLES + 4] = bitboard.marbles_of(seat.runway, grid)
        row[at + games.POINTS] = seat.points + seat.stars * rules.star_points
        row[at + games.TOKENS] = packed([seat.tokens.count(color) for color in COLORS])
        row[at + games.STARS] = seat.stars
    stacks = stacks_of([[card.value for card in stack] for stack in deal.stacks])
    piles = [number_of[card.rows] for card in deal.cards]
    piles += map(COLORS.index, reversed(deal.tokens))
    return np.concatenate([numbers(row), stacks, numbers(piles)])
