"""The search for the best way to finish one turn: a beam search over tokens, and then one card.

The search uses only what the players can see. A token that it wins has no colour yet, and a point
card that slides onto the board has an estimated value.
"""

from typing import Any, NamedTuple

import numpy as np

from ...fast.bitboard import marble_counts
from ...fast.compiler import CompileUnit, Matrix, Numbers, jit, jit_inline
from ...fast.games import (
    BOARD,
    DROPPED_SLOT,
    HAND,
    PLAYER,
    STACKS,
    TURNS_PLAYED,
    BitSetup,
    mover_of,
)
from ...fast.mover import BITS, DRAWN, FIELD, Mover, field, is_unsettled
from ...fast.moves import NO_MOVE, REDEEM, TIP, kind_of, move_of
from ...fast.turn import (
    Hand,
    card_in,
    choices,
    completions,
    is_jammed,
    legal_columns,
    settle,
    start_move,
    with_card,
)
from ...game import Game
from .compatibility import weights_for
from .evaluation import (
    Evaluator,
    Upcoming,
    evaluate,
    evaluator_for,
    pattern_offsets,
    pattern_value,
    value_without_patterns,
)
from .skill import FULL, attention_needed

SEARCH = CompileUnit("search", seconds=13)  # for one position at a time
QUICK_SEARCH = CompileUnit("quick_search", seconds=14)  # for a batch of games at effort 0

QUICK_BEAM_WIDTH = 3  # at effort 0

_MAX_TOKENS = 5  # the most that a plan spends
_MAX_COMPLETIONS = 256  # the most ways to settle one drop that are tried; a huge chain has more
_COMPLETIONS_FOLLOWED = 3  # after a given first move, the turn is planned on from this many
_MAX_CHOICES = 128  # more sets than this cannot stand at once
_WORST = -(1 << 60)  # less than any value

BeamEntry = tuple[int, Mover, int]  # a value, a position, and the first move on the way there


class SearchContext(NamedTuple):
    """What stays the same throughout a search."""

    evaluator: Evaluator
    pieces: Numbers
    stacks: Numbers  # the point cards, as `estimate_stacks` writes them


class TurnState(NamedTuple):
    """A turn at its start, or part of the way through."""

    mover: Mover
    hand: Hand
    dropped: bool  # whether the turn's card is played, so that only choices are left
    later_turns: int  # the player's turns after this one, at most `Evaluator.max_turns`


class Plan(NamedTuple):
    """A way to finish a turn."""

    value: int  # of the position at its end
    first_move: int
    end: Mover
    hand: Hand  # without the card that the plan plays
    positions: int  # how many positions the search evaluated to find the plan


def plain_seconds_for(effort: int) -> float:
    """About how long the expert takes for a turn while its search runs as plain Python."""
    return 0.05 + 3e-5 * effort


# Setting up a search


def new_context(evaluator: Evaluator, setup: BitSetup) -> SearchContext:
    """The caller fills the context's `stacks` for each position, with `estimate_stacks`."""
    return SearchContext(evaluator, setup.pieces, np.zeros(setup.cards_at - STACKS, np.int64))


@jit_inline
def current_turn(game: Numbers, setup: BitSetup, evaluator: Evaluator) -> TurnState:
    later_turns = setup.turns - 1 - game[TURNS_PLAYED] // setup.players
    mover, max_turns = mover_of(game, game[PLAYER]), evaluator.max_turns
    if evaluator.trained_pile:
        # Training saw small token piles only late in a game, so evaluate this as a late position.
        later_turns = min(later_turns, 1 + max_turns * mover.tokens_left // evaluator.trained_pile)
    return TurnState(mover, game[HAND], game[DROPPED_SLOT] >= 0, min(later_turns, max_turns))


@jit
def estimate_stacks(game: Numbers, setup: BitSetup, out: Numbers) -> None:
    """Write stacks in which each undrawn point card is the median of the undrawn in its tier."""
    for column in range(3):
        start = field(game[BOARD + column], DRAWN)
        for tier in range(2):
            stop = max(setup.tiers[2 * column + tier], start)
            median = _median(game, STACKS + 3 * start + column, STACKS + 3 * stop + column)
            for index in range(start, stop):
                out[3 * index + column] = median
            start = stop
        out[3 * start + column] = -1


@jit_inline
def _median(game: Numbers, start: int, stop: int) -> int:
    """The lower median of `game[start:stop:3]`, without making an array to sort.

    It visits the distinct values in rising order, until it has counted half of the numbers.
    """
    median, counted = -1, 0
    while 6 * counted < stop - start:
        next_value, copies = FIELD, 0
        for at in range(start, stop, 3):
            if median < game[at] < next_value:
                next_value, copies = game[at], 0
            copies += game[at] == next_value
        median, counted = next_value, counted + copies
    return median


# Entry points


def quick_moves(
    games: Matrix, rows: Numbers, setup: BitSetup, model: Game, expert: object, skill: float
) -> Numbers:
    """The expert's packed move at effort 0, for each of `games[rows]`. They are like `model`."""
    weights = weights_for(model, expert)
    assert weights is not None
    evaluator = evaluator_for(weights.dense, weights.rules, model.rules, setup, skill)
    moves = np.zeros(len(rows), np.int64)
    _write_quick_moves(games, rows, setup, new_context(evaluator, setup), moves)
    return moves


@QUICK_SEARCH.entry
@jit
def _write_quick_moves(
    games: Matrix, rows: Numbers, setup: BitSetup, context: SearchContext, out: Numbers
) -> None:
    for index in range(len(rows)):
        game = games[rows[index]]
        estimate_stacks(game, setup, context.stacks)
        turn = current_turn(game, setup, context.evaluator)
        out[index] = best_plan(turn, QUICK_BEAM_WIDTH, context).first_move


def find_plan(turn: TurnState, first_move: int, beam_width: int, context: SearchContext) -> Plan:
    """The best plan that begins with `first_move`, or with any move if that is `NO_MOVE`."""
    value, move, end, hand, positions = _find_plan_as_tuple(turn, first_move, beam_width, context)
    return Plan(value, move, Mover(*end), hand, positions)


@SEARCH.entry
@jit
def _find_plan_as_tuple(
    turn: TurnState, first_move: int, beam_width: int, context: SearchContext
) -> tuple[Any, ...]:
    """An entry point may not return named tuples. The slice makes a plain tuple of the mover."""
    if first_move == NO_MOVE:
        plan = best_plan(turn, beam_width, context)
    else:
        plan = _best_plan_after(turn, first_move, beam_width, context)
    return plan.value, plan.first_move, plan.end[:], plan.hand, plan.positions


# The search


@jit
def best_plan(turn: TurnState, beam_width: int, context: SearchContext) -> Plan:
    """The best plan. If a drop is waiting for a choice, the plan ends when that drop is settled."""
    mover, rules = turn.mover, context.evaluator.rules
    if not is_unsettled(mover, rules):
        return _beam_search(turn, beam_width, context)
    options, upcoming = np.zeros(_MAX_CHOICES, np.int64), upcoming_of(turn, context)
    best = Plan(_WORST, NO_MOVE, mover, turn.hand, 0)
    for index in range(choices(mover, rules.grid, options)):
        move = int(options[index])
        chosen = apply_move(turn, move, context).mover
        value, end, positions = best_completion(chosen, upcoming, context)
        if value > best.value:
            best = Plan(value, move, end, turn.hand, positions)
    return best


@jit
def _best_plan_after(turn: TurnState, move: int, beam_width: int, context: SearchContext) -> Plan:
    """The best plan that begins with this move."""
    turn, evaluator = apply_move(turn, move, context), context.evaluator
    upcoming = upcoming_of(turn, context)
    if turn.dropped:
        value, end, positions = best_completion(turn.mover, upcoming, context)
        return Plan(value, move, end, turn.hand, positions)
    starts = [(0, turn.mover, move)][:0]  # an empty list whose type Numba can infer
    for settled in completions(turn.mover, evaluator.rules, context.stacks, _MAX_COMPLETIONS):
        entry = evaluate(settled, upcoming, evaluator), settled, move
        _add_to_beam(starts, entry, _COMPLETIONS_FOLLOWED)
    best, positions = Plan(_WORST, move, turn.mover, turn.hand, 0), 0
    for _, settled, _ in starts:
        start = TurnState(settled, turn.hand, False, turn.later_turns)
        plan = _beam_search(start, beam_width, context)
        positions += plan.positions
        if plan.value > best.value:
            best = plan
    return Plan(best.value, move, best.end, best.hand, positions)


@jit
def _beam_search(turn: TurnState, beam_width: int, context: SearchContext) -> Plan:
    """Find the best plan that spends up to `_MAX_TOKENS` tokens, and then drops a card.

    Each round tries to end the turn with a card, from every position in the beam. It also tries
    every token there, and the best `beam_width` results make the beam of the next round.
    """
    hand, rules, upcoming = turn.hand, context.evaluator.rules, upcoming_of(turn, context)
    best, positions = Plan(_WORST, NO_MOVE, turn.mover, hand, 0), 0
    beam = [(0, turn.mover, NO_MOVE)]
    for spent in range(_MAX_TOKENS + 1):
        next_beam = beam[:0]  # an empty list whose type Numba can infer
        for _, mover, first in beam:
            plan = _best_card(TurnState(mover, hand, False, turn.later_turns), context)
            positions += plan.positions
            if plan.value > best.value:
                best = Plan(plan.value, first if spent else plan.first_move, plan.end, plan.hand, 0)
            if spent == _MAX_TOKENS:
                continue
            for kind in range(REDEEM, TIP):  # a token of each colour
                cells = legal_columns(mover, kind, hand, context.pieces, rules.grid)
                while cells:
                    move, cells = move_of(kind, cells & -cells), cells & cells - 1
                    if _overlooks(move, turn, context.evaluator.attention):
                        continue
                    landed = start_move(mover, move, hand, context.pieces, rules, context.stacks)
                    value, settled, evaluated = best_completion(landed, upcoming, context)
                    _add_to_beam(next_beam, (value, settled, first if spent else move), beam_width)
                    positions += evaluated
        beam = next_beam
    return Plan(best.value, best.first_move, best.end, best.hand, positions)


@jit
def _add_to_beam(beam: list[BeamEntry], entry: BeamEntry, beam_width: int) -> None:
    """Keep the best `beam_width` entries, with the best first and with no position twice."""
    rank = 0
    for value, mover, _ in beam:
        if value == entry[0] and mover.marbles == entry[1].marbles:
            return
        rank += value >= entry[0]
    if rank < beam_width:
        beam.insert(rank, entry)
        if len(beam) > beam_width:
            beam.pop()


@jit_inline
def _best_card(turn: TurnState, context: SearchContext) -> Plan:
    """The best plan that spends no token. If no card fits, it first tips the runway."""
    mover, hand, evaluator, pieces = turn.mover, turn.hand, context.evaluator, context.pieces
    jammed, rules = is_jammed(mover, hand, pieces), evaluator.rules
    if jammed:
        mover = apply_move(turn, move_of(TIP, 0), context).mover
    attention = evaluator.attention
    if attention < FULL:
        attention = max(attention, _attention_for_a_drop(mover, turn, context))
    best, positions = Plan(_WORST, NO_MOVE, mover, hand, 0), 0
    for slot in range(rules.face_up):
        hand_left = with_card(hand, slot, -1)
        upcoming = upcoming_of(TurnState(mover, hand_left, True, turn.later_turns), context)
        # The drops of one card that pop nothing differ only in their patterns. So the rest of their
        # value is computed once, for the first of them.
        offsets, shared_value = pattern_offsets(mover, upcoming, evaluator), _WORST
        for kind in range(4 * slot, 4 * slot + 4):  # the card in each rotation
            cells = legal_columns(mover, kind, hand, pieces, rules.grid)
            while cells:
                move, cells = move_of(kind, cells & -cells), cells & cells - 1
                if _overlooks(move, turn, attention):
                    continue
                end = start_move(mover, move, hand, pieces, rules, context.stacks)
                if is_unsettled(end, rules):
                    value, end, evaluated = best_completion(end, upcoming, context)
                    positions += evaluated
                else:
                    if shared_value == _WORST:
                        shared_value = value_without_patterns(end, upcoming, evaluator)
                    value = shared_value + pattern_value(end.marbles, offsets, upcoming, evaluator)
                    positions += 1
                if value > best.value:
                    best = Plan(value, move_of(TIP, 0) if jammed else move, end, hand_left, 0)
    return Plan(best.value, best.first_move, best.end, best.hand, positions)


@jit_inline
def _overlooks(move: int, turn: TurnState, attention: int) -> bool:
    return attention < FULL and attention < attention_needed(move, turn.hand + turn.later_turns)


@jit
def _attention_for_a_drop(mover: Mover, turn: TurnState, context: SearchContext) -> int:
    """The least attention at which the player notices a legal drop."""
    rules, least = context.evaluator.rules, FULL
    for kind in range(4 * rules.face_up):
        cells = legal_columns(mover, kind, turn.hand, context.pieces, rules.grid)
        while cells:
            move, cells = move_of(kind, cells & -cells), cells & cells - 1
            least = min(least, attention_needed(move, turn.hand + turn.later_turns))
    return least


@jit_inline
def best_completion(
    mover: Mover, upcoming: Upcoming, context: SearchContext
) -> tuple[int, Mover, int]:
    """Settle a drop with the best choices. Returns the value, the mover, and the ways compared."""
    evaluator = context.evaluator
    mover = settle(mover, evaluator.rules, context.stacks)
    if not is_unsettled(mover, evaluator.rules):
        return evaluate(mover, upcoming, evaluator), mover, 1
    return _compare_completions(mover, upcoming, context)


@jit
def _compare_completions(
    mover: Mover, upcoming: Upcoming, context: SearchContext
) -> tuple[int, Mover, int]:
    """The part of `best_completion` that makes a list, which an inlined function may not do."""
    ends = completions(mover, context.evaluator.rules, context.stacks, _MAX_COMPLETIONS)
    best_value, best_end = _WORST, mover
    for end in ends:
        value = evaluate(end, upcoming, context.evaluator)
        if value > best_value:
            best_value, best_end = value, end
    return best_value, best_end, len(ends)


@jit
def apply_move(turn: TurnState, move: int, context: SearchContext) -> TurnState:
    """The turn after a move, when its drop is settled or has reached the next choice."""
    mover, hand, dropped, later_turns = turn
    rules, stacks = context.evaluator.rules, context.stacks
    mover = settle(start_move(mover, move, hand, context.pieces, rules, stacks), rules, stacks)
    if kind_of(move) < REDEEM:
        hand, dropped = with_card(hand, kind_of(move) // 4, -1), True
    return TurnState(mover, hand, dropped, later_turns)


@jit_inline
def upcoming_of(turn: TurnState, context: SearchContext) -> Upcoming:
    """Until its card is played, the current turn counts as one of those that are left."""
    turns, hand, counts = turn.later_turns, turn.hand, 0
    if not turn.dropped:
        turns = min(turns + 1, context.evaluator.max_turns)
    while hand:
        counts, hand = counts + marble_counts(context.pieces, card_in(hand, 0)), hand >> BITS
    return Upcoming(turns, counts)
