"""The expert's analysis of one position: a plan for each move, and samples of the next turn.

The undrawn cards and tokens are sorted before they are used, and the random numbers have a fixed
seed. So the results depend only on what the players can see.
"""

from collections.abc import Iterable
from functools import cache, cached_property
from typing import NamedTuple

from ...engine.moves import Move
from ...engine.rng import SplitMix64
from ...fast.compiler import as_plain
from ...fast.games import CARDS_DRAWN, DROPPED_SLOT, TOKENS_LEFT, mover_of
from ...fast.mover import Mover, is_unsettled, reveal
from ...fast.moves import MAX_MOVES, NO_MOVE, pack_move, unpack_move
from ...fast.packing import pack
from ...fast.turn import Hand, card_in, choices, with_card
from ...game import Game
from .evaluation import POINT, evaluator_for
from .search import (
    QUICK_BEAM_WIDTH,
    Plan,
    TurnState,
    apply_move,
    current_turn,
    estimate_stacks,
    find_plan,
    new_context,
)
from .weights import Weights

# The weights predict the scores of training games, which are played without looking ahead. With it,
# the expert scores this many more points in each turn: in the basic game, and in the advanced one.
_LOOKAHEAD_GAIN = 0.2, 0.55

_MAX_CANDIDATES = 8  # the next turn is sampled for at most this many of the best plans
_MARGIN = 2 * POINT  # a plan that is further behind the best one is not considered
_SAMPLES_PER_CARD = 4  # each undrawn card is the next one in at most this many samples
_MIN_SEARCH_COST = 100  # in positions: starting a search takes time, however small it is
_PRIOR_SAMPLES = 2  # imagined samples with no gain, which shrink a mean of few samples towards 0
_OPPONENT_SAMPLES = 6  # how many new cards are tried when the next player's turn is evaluated


class PlanEnd(NamedTuple):
    """The position at the end of a plan. Plans that end alike share their samples."""

    value: int
    mover: Mover
    hand: Hand


class Lookahead:
    """The search in one position, which evaluates about `effort` positions."""

    def __init__(self, game: Game, weights: Weights, effort: int, skill: float = 1) -> None:
        self.game, self.effort = game, effort
        self.slots = range(game.rules.face_up)
        self.beam_width = 1 + min(effort // 25_000, 30) if effort else QUICK_BEAM_WIDTH
        setup, row = pack(game)
        evaluator = evaluator_for(weights.dense, weights.rules, game.rules, setup, skill)
        self.context = new_context(evaluator, setup)
        estimate_stacks(*as_plain((row, setup, self.context.stacks)))
        self.row, self.grid = as_plain(row), setup.rules.grid
        self.turn = current_turn(self.row, setup, evaluator)
        next_card, pile = setup.cards_at + self.row[CARDS_DRAWN], self.row[TOKENS_LEFT]
        self.undrawn_cards = sorted(self.row[next_card : setup.tokens_at])
        self.undrawn_tokens = sorted(self.row[setup.tokens_at : setup.tokens_at + pile])

    def best_move(self) -> Move:
        """The move that the bot plays. Above effort 0, it takes the next player into account."""
        if not self.effort:
            return self._quick_move()
        if self.game.players > 1:
            return self._best_move_against_next_player()
        scores = self.expected_scores()
        return max(scores, key=scores.__getitem__)

    def expected_scores(self, also: Move | None = None) -> dict[Move, float]:
        """The final score after each legal move. The best moves and `also` are searched deeper."""
        values = self._sampled_values(also) if self.effort else self._quick_values()
        turns_valued, turns_left = self.turn.later_turns, self.game.turns - self.game.turn
        extra = _LOOKAHEAD_GAIN[self.game.advanced] * turns_left
        if turns_left > turns_valued:
            # The value function covers only some of the turns. Assume that the rest score alike.
            to_come = max(values.values()) / POINT - self.turn.mover.points
            extra += to_come / (turns_valued + 1) * (turns_left - turns_valued)
        return {move: value / POINT + extra for move, value in values.items()}

    def line(self, move: Move) -> tuple[Move, ...]:
        """The move, and the moves that are planned after it until the end of the turn."""
        context, options = as_plain(self.context), [0] * MAX_MOVES
        turn, line = apply_move(self.turn, pack_move(move, self.grid), context), [move]
        while (has_choice := is_unsettled(turn.mover, context.evaluator.rules)) or not turn.dropped:
            firsts = options[: choices(turn.mover, self.grid, options)] if has_choice else [NO_MOVE]
            plans = (find_plan(turn, first, self.beam_width, self.context) for first in firsts)
            best = max(plans, key=lambda plan: plan.value)
            line.append(unpack_move(best.first_move, self.grid))
            turn = apply_move(turn, best.first_move, context)
        return tuple(line)

    @cached_property
    def _plans(self) -> dict[Move, Plan]:
        """For each legal move, the best plan that begins with it."""
        return {
            move: find_plan(self.turn, pack_move(move, self.grid), self.beam_width, self.context)
            for move in self.game.legal_moves()
        }

    def _quick_move(self) -> Move:
        """The move at effort 0, from a single search in which all moves share one beam."""
        plan = find_plan(self.turn, NO_MOVE, QUICK_BEAM_WIDTH, self.context)
        return unpack_move(plan.first_move, self.grid)

    def _quick_values(self) -> dict[Move, int]:
        """The values at effort 0. They are capped so that the bot's own move ranks first."""
        chosen = self._quick_move()
        cap = self._plans[chosen].value
        return {
            move: cap if move == chosen else min(plan.value, cap - 1)
            for move, plan in self._plans.items()
        }

    def _sampled_values(self, also: Move | None = None) -> dict[Move, int]:
        """The value of each move's plan, corrected by playing the player's next turn.

        A sample draws the new cards, the colours of won tokens, and the slots that the opponents
        play. All candidates get the same samples, and the other plans get their mean correction.
        """
        ends = {move: PlanEnd(p.value, p.end, p.hand) for move, p in self._plans.items()}
        candidates = _best_candidates(ends.values())
        gains = dict.fromkeys([*candidates, ends[also]] if also else candidates, 0)
        effort_left = self.effort - sum(plan.positions for plan in self._plans.values())
        cards, tokens = self.undrawn_cards.copy(), self.undrawn_tokens.copy()
        rng, samples = SplitMix64(0), 0
        rng.shuffle(cards)
        max_samples = _SAMPLES_PER_CARD * len(cards) if self.turn.later_turns else 0
        while effort_left > 0 and samples < max_samples:
            rng.shuffle(tokens)
            opponents_slots = [rng.integers(len(self.slots)) for _ in range(self.game.players - 1)]
            for end in gains:
                hand = end.hand
                for index, slot in enumerate([self._emptied_slot(hand), *opponents_slots]):
                    hand = with_card(hand, slot, cards[(samples + index) % len(cards)])
                turn = TurnState(reveal(end.mover, tokens), hand, False, self.turn.later_turns - 1)
                plan = find_plan(turn, NO_MOVE, beam_width=2, context=self.context)
                gains[end] += plan.value - end.value
                if end in candidates:  # `also` costs no effort, so that it changes no other value
                    effort_left -= max(plan.positions, _MIN_SEARCH_COST)
            samples += 1
        mean_gain = sum(gains[end] for end in candidates) // len(candidates)
        return {
            move: end.value + gains.get(end, mean_gain) // (samples + _PRIOR_SAMPLES)
            for move, end in ends.items()
        }

    def _best_move_against_next_player(self) -> Move:
        """Of the best moves, the one that gives the greatest lead over the average opponent.

        A turn affects the next player by what it leaves: the cards, the point board and the pile.
        """
        game, values = self.game, self._sampled_values()
        opponent = (game.current + 1) % game.players
        later_turns = game.turns - game.turn - (opponent == 0)  # after the opponent's next turn
        if later_turns < 0:
            return max(values, key=values.__getitem__)
        later_turns = min(later_turns, self.context.evaluator.max_turns)
        seat, cards = mover_of(self.row, opponent), self.undrawn_cards.copy()
        SplitMix64(0).shuffle(cards)

        @cache
        def opponents_value(hand: Hand, board: tuple[int, int, int], pile: int) -> int:
            mover = seat._replace(board=board, tokens_left=pile, links=0, extra_card=-1)
            slot = self._emptied_slot(hand)
            hands = [with_card(hand, slot, card) for card in cards[:_OPPONENT_SAMPLES]]
            turns = [TurnState(mover, each, False, later_turns) for each in hands]
            plans = [find_plan(turn, NO_MOVE, beam_width=1, context=self.context) for turn in turns]
            return sum(plan.value for plan in plans) // len(plans)

        def lead(move: Move) -> int:
            plan = self._plans[move]
            theirs = opponents_value(plan.hand, plan.end.board, plan.end.tokens_left)
            return values[move] - theirs // (game.players - 1)

        best = max(values.values())
        return max((move for move, value in values.items() if best - value <= _MARGIN), key=lead)

    def _emptied_slot(self, hand: Hand) -> int:
        """The slot that this turn empties. In a game from a `Position`, others may be empty too."""
        if self.turn.dropped:
            return int(self.row[DROPPED_SLOT])
        return next(n for n in self.slots if card_in(hand, n) != card_in(self.turn.hand, n))


def _best_candidates(ends: Iterable[PlanEnd]) -> list[PlanEnd]:
    ranked = sorted(dict.fromkeys(ends), key=lambda end: -end.value)[:_MAX_CANDIDATES]
    return [end for end in ranked if ranked[0].value - end.value < _MARGIN]
