"""Our exercises by lesson and by name."""

from collections.abc import Callable
from typing import Any

from ...engine.checks import one_of
from ...engine.moves import Cell
from ..exercise import Exercise
from ..feedback import Feedback
from . import combinatorics, flood_fill

LESSONS: dict[str, tuple[Exercise, ...]] = {
    "05-flood-fill": flood_fill.EXERCISES,
    "06-combinatorics": combinatorics.EXERCISES,
}
EXERCISES = {exercise.name: exercise for lesson in LESSONS.values() for exercise in lesson}


def check_exercise(exercise: str, answer: object) -> Feedback:
    """Check a number or a function that answers one of the lessons' exercises."""
    return EXERCISES[one_of("the exercise", exercise, EXERCISES)].check(answer)


def check_flood_fill(function: Callable[[list[str], Cell, str], Any]) -> Feedback:
    """Check `function(grid, start, color)`, which returns the cells of the start's group.

    `grid` is a list of rows such as "RW.", `start` is (row, column), and `color` is a letter.
    The start holds that colour or a joker. A wrong function gets the smallest runway it fails on.
    """
    return flood_fill.flood_fill.check(function)
