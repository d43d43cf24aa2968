"""All ways to reach a puzzle's goal, found by trying every move."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import count
from typing import Final, Literal

from ..engine.legal import legal_moves
from ..engine.moves import Tip
from ..engine.position import Position
from ..engine.record import Step, new_record, pops_in
from ..engine.rules import Rules
from ..engine.state import State
from ..engine.turn import resolve
from ..locales import say

CLEAR: Final = "clear"
MAX_POSITIONS = 200_000
PUZZLE_RULES = Rules(tokens=(0, 0, 0, 0))  # no token is won, so nothing is left to chance

Goal = int | Literal["clear"]
Line = tuple[Step, ...]


@lru_cache(maxsize=32)
def solving_lines(start: Position, goal: Goal) -> tuple[Line, ...]:
    """The shortest come first. None of them tips the runway out."""
    record, positions = new_record(seed=0, rules=PUZZLE_RULES, start=start), count()
    setup = record.setup

    def lines(state: State, so_far: Line) -> Iterator[Line]:
        if next(positions) > MAX_POSITIONS:
            raise ValueError(say("puzzle.tooLarge", most=MAX_POSITIONS))
        if setup.is_over(state) and _reaches(so_far, goal):
            yield so_far
        for move in legal_moves(setup, state):
            if not isinstance(move, Tip):
                after, events = resolve(setup, state, move)
                yield from lines(after, (*so_far, Step(state, move, events, after)))

    return tuple(sorted(lines(record.state, ()), key=len))


def _reaches(line: Line, goal: Goal) -> bool:
    if isinstance(goal, str):
        return not line[-1].after.seats[0].runway.marble_count
    return sum(len(list(pops_in(step))) for step in line) >= goal


def result_of(line: Line) -> Hashable:
    """Lines with equal results count as one solution."""
    seat = line[-1].after.seats[0]
    pops = sorted((pop.color, pop.size) for step in line for pop in pops_in(step))
    return seat.runway, tuple(sorted(seat.tokens)), tuple(pops)
