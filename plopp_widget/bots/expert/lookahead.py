"""The expert's thinking about one position: a plan for each move, and a look at what follows.

It reads the unseen cards and tokens only after sorting them, and its random numbers are fixed,
so its judgement depends on nothing but what lies open.
"""

from collections.abc import Iterable
from functools import cached_property

from ...engine.moves import Move
from ...engine.rng import SplitMix64
from ...fast.compiler import as_plain
from ...fast.games import CARDS_DRAWN, DROPPED_SLOT, TOKENS_LEFT
from ...fast.mover import Mover, is_unsettled, reveal
from ...fast.moves import MAX_MOVES, NO_MOVE, pack_move, unpack_move
from ...fast.packing import pack
from ...fast.turn import Hand, choices
from ...game import Game
from .evaluation import POINT
from .scenes import scene_of
from .search import QUICK_WIDTH, Plan, Turn, after, plan_fields, with_card
from .sight import guess_stacks, turn_of
from .weights import Knowledge

# Looking ahead, it scores this much more a turn than it did in training: basic game, advanced game.
_SEARCH_GAIN = 0.2, 0.55
_CANDIDATES = 8
_ROUNDS = 4  # each unseen card comes next in at most this many futures
_POSITIONS_A_CALL = 100  # a turn counts as at least this many, for the work of starting it

Ending = tuple[int, Mover, Hand]  # of a plan: plans that end alike are looked at once


class Lookahead:
    def __init__(self, game: Game, knowledge: Knowledge, effort: int) -> None:
        self.game, self.effort = game, effort
        self.width = 1 + min(effort // 25_000, 30) if effort else QUICK_WIDTH
        setup, row = pack(game)
        self.scene = scene_of(knowledge.weights, knowledge.rules, game.rules, setup)
        guess_stacks(*as_plain((row, setup, self.scene.stacks)))
        self.row, self.grid = as_plain(row), setup.rules.grid
        self.turn = turn_of(self.row, setup, self.scene.judge)
        self.cards = sorted(self.row[setup.cards_at + self.row[CARDS_DRAWN] : setup.tokens_at])
        self.tokens = sorted(self.row[setup.tokens_at : setup.tokens_at + self.row[TOKENS_LEFT]])

    def plan(self, turn: Turn, first: int, width: int) -> Plan:
        value, move, end, hand, positions = plan_fields(turn, first, width, self.scene)
        return Plan(value, move, Mover(*end), hand, positions)

    @cached_property
    def plans(self) -> dict[Move, Plan]:
        """The best turn that begins with each legal move."""
        moves = self.game.legal_moves()
        return {m: self.plan(self.turn, pack_move(m, self.grid), self.width) for m in moves}

    def quick_move(self) -> Move:
        """The move at effort 0, from one search for all moves together."""
        return unpack_move(self.plan(self.turn, NO_MOVE, QUICK_WIDTH).first, self.grid)

    def expected_scores(self, also: Move | None = None) -> dict[Move, float]:
        """For each legal move. It looks closely at the best ones, and at `also`."""
        values = self.values(also) if self.effort else self._quick_values()
        known, left = self.turn.later, self.game.turns - self.game.turn
        gain = _SEARCH_GAIN[self.game.advanced] * left
        if left > known:  # turns beyond its horizon are taken to go like the others
            pace = (max(values.values()) / POINT - self.turn.mover.points) / (known + 1)
            gain += pace * (left - known)
        return {move: value / POINT + gain for move, value in values.items()}

    def line(self, move: Move) -> tuple[Move, ...]:
        """The move, and those that it plans from there to the end of the turn."""
        scene, options = as_plain(self.scene), [0] * MAX_MOVES
        moves = [pack_move(move, self.grid)]
        turn = after(self.turn, moves[-1], scene)
        while (choosing := is_unsettled(turn.mover, scene.judge.rules)) or not turn.dropped:
            firsts = options[: choices(turn.mover, self.grid, options)] if choosing else [NO_MOVE]
            plans = (self.plan(turn, first, self.width) for first in firsts)
            moves.append(max(plans, key=lambda plan: plan.value).first)
            turn = after(turn, moves[-1], scene)
        return move, *(unpack_move(each, self.grid) for each in moves[1:])

    def _quick_values(self) -> dict[Move, int]:
        """A move that the one search passed over counts as no better than the one it chose."""
        chosen = self.quick_move()
        most = self.plans[chosen].value
        return {m: min(plan.value, most - (m != chosen)) for m, plan in self.plans.items()}

    def values(self, also: Move | None = None) -> dict[Move, int]:
        """Better values, from playing one more turn after the best plans in many futures."""
        endings = {move: ending_of(plan) for move, plan in self.plans.items()}
        rivals = _best(endings.values())
        gains = dict.fromkeys([*rivals, endings[also] if also else rivals[0]], 0)
        unspent = self.effort - sum(plan.positions for plan in self.plans.values())
        rng, futures, cards, tokens = SplitMix64(0), 0, self.cards.copy(), self.tokens.copy()
        rng.shuffle(cards)
        while self.turn.later and unspent > 0 and futures < _ROUNDS * len(cards):
            rng.shuffle(tokens)
            taken = [rng.integers(3) for _ in range(self.game.players - 1)]
            for ending in gains:
                value, mover, hand = ending
                for index, slot in enumerate([self.slot_of(hand), *taken]):
                    hand = with_card(hand, slot, cards[(futures + index) % len(cards)])
                turn = Turn(reveal(mover, tokens), hand, False, self.turn.later - 1)
                plan = self.plan(turn, NO_MOVE, 2)
                gains[ending] += plan.value - value
                if ending in rivals:  # so that asking about `also` changes no other value
                    unspent -= max(plan.positions, _POSITIONS_A_CALL)
            futures += 1
        usual = sum(gains[ending] for ending in rivals) // len(rivals)
        return {
            move: end[0] + gains.get(end, usual) // (futures + 2) for move, end in endings.items()
        }

    def slot_of(self, hand: Hand) -> int:
        """Where the next card will lie. A `Position` may have left other slots empty for good."""
        if self.turn.dropped:
            return int(self.row[DROPPED_SLOT])
        return next(slot for slot in range(3) if hand[slot] != self.turn.hand[slot])


def ending_of(plan: Plan) -> Ending:
    return plan.value, plan.end, plan.hand


def _best(endings: Iterable[Ending]) -> list[Ending]:
    ranked = sorted(dict.fromkeys(endings), key=lambda ending: -ending[0])[:_CANDIDATES]
    return [ending for ending in ranked if ranked[0][0] - ending[0] < 2 * POINT]
