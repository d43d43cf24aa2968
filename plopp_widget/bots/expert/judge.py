"""The expert: what each legal move is worth. docs/expert.md explains the method.

It reads the unseen cards and tokens only after sorting them, and its random numbers are fixed,
so its judgement depends on nothing but what lies open.
"""

from functools import cache
from importlib.resources import files
from statistics import median_low
from typing import NamedTuple

import numpy as np

from ...engine.checks import integer
from ...engine.colors import COLORS
from ...engine.moves import Drop, Move, Pop, Redeem, Take
from ...engine.rules import changes
from ...engine.splitmix import SplitMix64
from ...fast import bitboard, pieces, spots
from ...fast.compiler import Numbers, compiled, numbers, plain, undisturbed
from ...fast.spots import Spot
from ...game import Game, record_of
from ..basic import moves_to_choose
from . import rule_of_thumb
from .patterns import MAX_TURNS, POINT, Outlook
from .search import World, best_rest, best_turn, value_of

EFFORT = 80_000  # positions judged for a move
GRAIN = POINT // 64  # of the stored weights
# Looking ahead, it scores this much more a turn than it did in training: basic game, advanced game.
_SEARCH_GAIN = 0.2, 0.55
_CANDIDATES = 8
_ROUNDS = 4  # each unseen card comes next in at most this many futures
_POSITIONS_A_CALL = 100  # a turn counts as at least this many, for the work of starting it

Hand = tuple[int, int, int]


class _Line(NamedTuple):
    """The best turn that begins with some move."""

    value: int
    end: Spot
    hand: Hand  # with -1 for the card that it used


def expected_scores(game: Game, effort: int | None = None, also: Move | None = None) -> list[float]:
    """The mover's expected final score after each of `game.legal_moves()`.

    It looks closely at the best moves, and at `also`.
    """
    effort = EFFORT if effort is None else integer("effort", effort, 0, 10**8)
    moves = moves_to_choose(game)
    if not _is_familiar(game):
        return rule_of_thumb.expected_scores(game)
    search = _Search(game, effort)
    lines = {move: search.line(move) for move in moves}
    values = search.look_ahead(list(lines.values()), lines[also] if also else None)
    gain = _SEARCH_GAIN[game.advanced] * search.turns
    return [value / POINT + gain for value in values]


def _is_familiar(game: Game) -> bool:
    """Whether this is a game that the weights were trained on."""
    return (
        set(changes(game.rules)) <= {"solo_targets", "turns"}
        and game.turns - game.turn < MAX_TURNS
        and pieces.are_small(filter(None, game.cards))
    )


@cache
def _weights(advanced: bool) -> Numbers:
    with files(__package__).joinpath("weights.npz").open("rb") as file, np.load(file) as stored:
        return numbers(stored["advanced" if advanced else "basic"].astype(np.int64) * GRAIN)


class _Search:
    @undisturbed()
    def __init__(self, game: Game, effort: int) -> None:
        setup, state = record_of(game).setup, record_of(game).state
        deal, laws = setup.deal, spots.laws_of(setup)
        self.unspent, self.turns = effort, game.turns - game.turn
        self.width = 1 + min(effort // 25_000, 30)
        self.settling_card = state.slot is not None
        self.start = spots.spot_of(setup, state, game.current)
        face_up = list(filter(None, state.cards))
        cards = face_up + sorted(deal.cards[state.cards_drawn :], key=str)
        first, second, third = (cards.index(card) if card else -1 for card in state.cards)
        self.hand: Hand = first, second, third
        self.unseen_cards = list(range(len(face_up), len(cards)))
        self.unseen_tokens = sorted(map(COLORS.index, deal.tokens[state.tokens_drawn :]))
        typical = [
            [card.value for card in stack[: column.drawn]]
            + [
                median_low(
                    other.value for other in stack[column.drawn :] if other.tier == card.tier
                )
                for card in stack[column.drawn :]
            ]
            for stack, column in zip(deal.stacks, state.board, strict=True)
        ]
        table, weights = pieces.table_of(cards, laws.grid), _weights(game.advanced)
        self.world = World(laws, game.players, table, spots.stacks_of(typical), weights)
        self.tallies = [int(pieces.tally(table, card)) for card in range(len(cards))] + [0]

    @undisturbed()
    def line(self, move: Move) -> _Line:
        spot, world = self._begun(move), self.world
        if self.settling_card or isinstance(move, Drop):
            hand = _swapped(self.hand, move.card, -1) if isinstance(move, Drop) else self.hand
            value, end, positions = compiled(best_rest)(
                spot, self._outlook(self.turns, hand), world
            )
            self.unspent -= positions
            return _Line(value, end, hand)
        outlook = self._outlook(self.turns + 1, self.hand)
        rested = list(dict.fromkeys(compiled(spots.outcomes)(spot, world.laws, world.stacks)))
        rested.sort(key=lambda each: -compiled(value_of)(each, outlook, world.laws, world.weights))
        lines = (self._turn(each, self.hand, self.turns, self.width) for each in rested[:3])
        return max(lines, key=lambda line: line.value)

    def look_ahead(self, lines: list[_Line], also: _Line | None) -> list[int]:
        """Better values, from playing one more turn after the best lines in many futures."""
        rivals = sorted(dict.fromkeys(lines), key=lambda line: -line.value)[:_CANDIDATES]
        rivals = [line for line in rivals if rivals[0].value - line.value < 2 * POINT]
        rng, futures = SplitMix64(0), 0
        gains = dict.fromkeys([*rivals, also or rivals[0]], 0)
        cards, tokens = self.unseen_cards, self.unseen_tokens
        rng.shuffle(cards)
        while self.turns and self.unspent > 0 and futures < _ROUNDS * len(cards):
            rng.shuffle(tokens)
            pile = numbers(tokens)
            taken = [rng.integers(3) for _ in range(self.world.players - 1)]
            for line in gains:
                hand, unspent = line.hand, self.unspent
                for index, slot in enumerate([hand.index(-1), *taken]):
                    hand = _swapped(hand, slot, cards[(futures + index) % len(cards)])
                after = self._turn(line.end, hand, self.turns - 1, 2, pile)
                gains[line] += after.value - line.value
                if line not in rivals:  # so that asking about it changes no other value
                    self.unspent = unspent
            futures += 1
        usual = sum(gains[line] for line in rivals) // len(rivals)
        return [line.value + gains.get(line, usual) // (futures + 2) for line in lines]

    @undisturbed()
    def _turn(self, spot: Spot, hand: Hand, turns: int, width: int, pile: Numbers = None) -> _Line:
        spot = spot if pile is None else plain(spots.reveal)(spot, pile)
        plan = compiled(best_turn)(spot, hand, turns, width, self.world)
        self.unspent -= max(plan.positions, _POSITIONS_A_CALL)
        return _Line(plan.value, plan.end, _swapped(hand, plan.slot, -1))

    def _outlook(self, turns: int, hand: Hand) -> Outlook:
        return Outlook(turns, self.world.players, sum(self.tallies[card] for card in hand))

    def _begun(self, move: Move) -> Spot:
        """The spot straight after the move, with its sets still standing."""
        spot, laws, stacks, grid = (
            self.start,
            self.world.laws,
            self.world.stacks.data,
            self.world.laws.grid,
        )
        match move:
            case Drop(slot, rotation, column):
                piece = pieces.piece(self.world.pieces.data, 4 * self.hand[slot] + rotation // 90)
                marbles = bitboard.drop(spot.marbles, piece, 1 << column * grid.stride, grid)
                return spots.with_marbles(spot, marbles, spot.tokens)
            case Redeem(color, column):
                return spots.redeem(spot, COLORS.index(color), 1 << column * grid.stride, grid)
            case Pop(color, (row, column)):
                cell, index = 1 << column * grid.stride + grid.height - 1 - row, COLORS.index(color)
                found = bitboard.group(cell, spot.marbles[index], grid)
                return spots.pop(spot, index, found, laws, stacks)
            case Take(color):
                return spots.take(spot, COLORS.index(color), spot.owed, stacks)
        return spots.tip(spot, grid)


def _swapped(hand: Hand, slot: int, card: int) -> Hand:
    first, second, third = (card if index == slot else old for index, old in enumerate(hand))
    return first, second, third
