"""Find all ways to reach a puzzle's goal, by trying every move."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from itertools import count
from typing import Final, Literal

from ..engine.legal import legal_moves
from ..engine.moves import Tip
from ..engine.position import Position
from ..engine.record import Step, completions, new_record, pops_in
from ..engine.rules import Rules
from ..engine.state import State
from ..locales import say

CLEAR: Final = "clear"
MAX_POSITIONS = 200_000
PUZZLE_RULES = Rules(tokens=(0, 0, 0, 0))  # no token is won, so nothing is left to chance

Goal = int | Literal["clear"]
Line = tuple[Step, ...]  # one way to play the turn


@lru_cache(maxsize=32)
def solving_lines(start: Position, goal: Goal) -> tuple[Line, ...]:
    """Return the lines that reach the goal without tipping the runway out, the shortest first."""
    record, visited = new_record(seed=0, rules=PUZZLE_RULES, start=start), count()
    setup = record.setup

    def search(state: State, so_far: Line) -> Iterator[Line]:
        if next(visited) > MAX_POSITIONS:
            raise ValueError(say("puzzle.tooLarge", most=MAX_POSITIONS))
        if setup.is_over(state) and _reaches_goal(so_far, goal):
            yield so_far
        for move in legal_moves(setup, state):
            if not isinstance(move, Tip):
                for steps in completions(setup, state, move):
                    yield from search(steps[-1].after, so_far + steps)

    return tuple(sorted(search(record.state, ()), key=len))


def _reaches_goal(line: Line, goal: Goal) -> bool:
    if isinstance(goal, str):
        return not line[-1].after.seats[0].runway.marble_count
    return sum(len(list(pops_in(step))) for step in line) >= goal


def solution_key(line: Line) -> Hashable:
    """Return what a line leaves and pops. Lines with equal keys count as one solution."""
    seat = line[-1].after.seats[0]
    pops = sorted((pop.color, pop.size) for step in line for pop in pops_in(step))
    return seat.runway, tuple(sorted(seat.tokens)), tuple(pops)
