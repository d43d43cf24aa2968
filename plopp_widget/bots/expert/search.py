"""The best way to finish one turn: a beam search through the tokens, then every card."""

from typing import Any, NamedTuple

import numpy as np

from ...fast.bitboard import marble_counts
from ...fast.compiler import CompileUnit, Numbers, jit, jit_inline
from ...fast.mover import Mover, is_unsettled
from ...fast.moves import NO_MOVE, REDEEM, TIP, kind_of, move_of
from ...fast.turn import Hand, choices, completions, is_jammed, legal_columns, settle, start_move
from .evaluation import Judge, Outlook, starts_of, value_but_shapes, value_of, value_of_shapes

SEARCH = CompileUnit("search", seconds=12)

MAX_TOKENS = 5  # that it plans to spend in one turn
MAX_OUTCOMES = 256  # of one drop that it looks at; only a huge chain has more
QUICK_WIDTH = 3  # of the beam at effort 0

_FOLLOWED = 3  # outcomes of a given token from which the turn is planned on
_MAX_CHOICES = 128  # more sets than this cannot stand at once
_WORST = -(1 << 60)


class Scene(NamedTuple):
    """What stays the same through a search."""

    judge: Judge
    pieces: Numbers
    stacks: Numbers  # with a guess for each point card that is not seen yet


class Turn(NamedTuple):
    """A turn at its start, or part of the way through."""

    mover: Mover
    hand: Hand
    dropped: bool  # whether its card is played, so that only choices are left
    later: int  # turns that the player has after this one, at most the judge's horizon


class Plan(NamedTuple):
    """A way to finish a turn."""

    value: int
    first: int  # move
    end: Mover
    hand: Hand  # without the card that it plays
    positions: int  # judged on the way to it


def plain_seconds_for(effort: int) -> float:
    """About how long the expert takes for a turn while its search runs as plain Python."""
    return 0.02 + 1.5e-5 * effort


@SEARCH.entry
@jit
def plan_fields(turn: Turn, first: int, width: int, scene: Scene) -> tuple[Any, ...]:
    """`best_plan` as plain tuples."""
    plan = best_plan(turn, first, width, scene)
    return plan.value, plan.first, plan.end[:], plan.hand, plan.positions


@jit
def best_plan(turn: Turn, first: int, width: int, scene: Scene) -> Plan:
    """The best plan that begins with the move `first`, or with any move if that is NO_MOVE."""
    if first == NO_MOVE:
        return any_plan(turn, width, scene)
    turn = after(turn, first, scene)
    outlook = outlook_of(turn, scene)
    if turn.dropped:
        value, end, positions = best_rest(turn.mover, outlook, scene)
        return Plan(value, first, end, turn.hand, positions)
    starts = [(0, turn.mover, first)][:0]
    for rested in completions(turn.mover, scene.judge.rules, scene.stacks, MAX_OUTCOMES):
        _keep(starts, (value_of(rested, outlook, scene.judge), rested, first), _FOLLOWED)
    best, positions = Plan(_WORST, first, turn.mover, turn.hand, 0), 0
    for _, rested, _ in starts:
        plan = _beam_search(Turn(rested, turn.hand, False, turn.later), width, scene)
        best, positions = plan if plan.value > best.value else best, positions + plan.positions
    return Plan(best.value, first, best.end, best.hand, positions)


@jit
def any_plan(turn: Turn, width: int, scene: Scene) -> Plan:
    """The best plan. While a token's drop is being settled, it goes only as far as that rests."""
    mover, rules = turn.mover, scene.judge.rules
    if not is_unsettled(mover, rules):
        return _beam_search(turn, width, scene)
    options, outlook = np.zeros(_MAX_CHOICES, np.int64), outlook_of(turn, scene)
    best = Plan(_WORST, NO_MOVE, mover, turn.hand, 0)
    for index in range(choices(mover, rules.grid, options)):
        move = int(options[index])
        value, end, positions = best_rest(after(turn, move, scene).mover, outlook, scene)
        if value > best.value:
            best = Plan(value, move, end, turn.hand, positions)
    return best


@jit
def after(turn: Turn, move: int, scene: Scene) -> Turn:
    """The turn after a move, at rest or at the next choice. Tokens that it wins stay face down."""
    mover, hand, dropped, later = turn
    rules = scene.judge.rules
    mover = settle(
        start_move(mover, move, hand, scene.pieces, rules, scene.stacks), rules, scene.stacks
    )
    if kind_of(move) < REDEEM:
        hand, dropped = with_card(hand, kind_of(move) // 4, -1), True
    return Turn(mover, hand, dropped, later)


@jit_inline
def with_card(hand: Hand, slot: int, card: int) -> Hand:
    first, second, third = hand
    return card if slot == 0 else first, card if slot == 1 else second, card if slot == 2 else third


@jit_inline
def outlook_of(turn: Turn, scene: Scene) -> Outlook:
    """Until its card is played, this turn counts as one that is left."""
    turns = turn.later if turn.dropped else min(turn.later + 1, scene.judge.horizon)
    table, (first, second, third) = scene.pieces, turn.hand
    return Outlook(
        turns,
        marble_counts(table, first) + marble_counts(table, second) + marble_counts(table, third),
    )


@jit_inline
def best_rest(mover: Mover, outlook: Outlook, scene: Scene) -> tuple[int, Mover, int]:
    """The best way for a drop to come to rest: its value, its mover, and how many ways it saw."""
    judge = scene.judge
    mover = settle(mover, judge.rules, scene.stacks)
    if not is_unsettled(mover, judge.rules):
        return value_of(mover, outlook, judge), mover, 1
    return _best_outcome(mover, outlook, scene)


@jit
def _best_outcome(mover: Mover, outlook: Outlook, scene: Scene) -> tuple[int, Mover, int]:
    judge = scene.judge
    best, ends = _WORST, completions(mover, judge.rules, scene.stacks, MAX_OUTCOMES)
    for end in ends:
        value = value_of(end, outlook, judge)
        if value > best:
            best, mover = value, end
    return best, mover, len(ends)


@jit
def _beam_search(turn: Turn, width: int, scene: Scene) -> Plan:
    """Try every card after each number of tokens, and spend on from the best `width` positions."""
    hand, rules, outlook = turn.hand, scene.judge.rules, outlook_of(turn, scene)
    best, positions = Plan(_WORST, NO_MOVE, turn.mover, hand, 0), 0
    beam = [(0, turn.mover, NO_MOVE)]  # value, mover, and the first move on the way there
    for spent in range(MAX_TOKENS + 1):
        ahead = beam[:0]
        for _, mover, first in beam:
            plan = _best_card(Turn(mover, hand, False, turn.later), scene)
            positions += plan.positions
            if plan.value > best.value:
                best = Plan(plan.value, first if spent else plan.first, plan.end, plan.hand, 0)
            for kind in range(REDEEM, TIP if spent < MAX_TOKENS else REDEEM):
                cells = legal_columns(mover, kind, hand, scene.pieces, rules.grid)
                while cells:
                    move, cells = move_of(kind, cells & -cells), cells & cells - 1
                    landed = start_move(mover, move, hand, scene.pieces, rules, scene.stacks)
                    value, rested, judged = best_rest(landed, outlook, scene)
                    _keep(ahead, (value, rested, first if spent else move), width)
                    positions += judged
        beam = ahead
    return Plan(best.value, best.first, best.end, best.hand, positions)


@jit_inline
def _best_card(turn: Turn, scene: Scene) -> Plan:
    """The best plan that spends no token."""
    mover, hand, judge, rules = turn.mover, turn.hand, scene.judge, scene.judge.rules
    jammed = is_jammed(mover, hand, scene.pieces)
    if jammed:
        mover = after(turn, move_of(TIP, 0), scene).mover
    best, positions = Plan(_WORST, NO_MOVE, mover, hand, 0), 0
    for slot in range(3):
        staying = with_card(hand, slot, -1)
        outlook = outlook_of(Turn(mover, staying, True, turn.later), scene)
        # Drops of one card that pop nothing differ only in their shapes.
        starts, common = starts_of(mover, outlook, judge), _WORST
        for kind in range(4 * slot, 4 * slot + 4):
            cells = legal_columns(mover, kind, hand, scene.pieces, rules.grid)
            while cells:
                move, cells = move_of(kind, cells & -cells), cells & cells - 1
                end = start_move(mover, move, hand, scene.pieces, rules, scene.stacks)
                if is_unsettled(end, rules):
                    value, end, judged = best_rest(end, outlook, scene)
                else:
                    if common == _WORST:
                        common = value_but_shapes(end, outlook, judge)
                    value, judged = common + value_of_shapes(end.marbles, starts, outlook, judge), 1
                positions += judged
                if value > best.value:
                    best = Plan(value, move_of(TIP, 0) if jammed else move, end, staying, 0)
    return Plan(best.value, best.first, best.end, best.hand, positions)


@jit
def _keep(beam: list[tuple[int, Mover, int]], entry: tuple[int, Mover, int], width: int) -> None:
    """Add to a list that holds the best `width` entries, in order, each position once."""
    place = 0
    for value, mover, _ in beam:
        if value == entry[0] and mover.marbles == entry[1].marbles:
            return
        place += value >= entry[0]
    if place < width:
        beam.insert(place, entry)
        if len(beam) > width:
            beam.pop()
