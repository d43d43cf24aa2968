"""The lessons' exercises by lesson and by name, and the functions that check answers to them."""

from collections.abc import Callable
from typing import Any

from ...engine.checks import one_of
from ...engine.moves import Cell
from ..checking.exercise import Exercise
from ..checking.feedback import Feedback
from . import combinatorics, flood_fill, more_combinatorics, own_bot

LESSONS: dict[str, tuple[Exercise, ...]] = {
    "05-flood-fill": flood_fill.EXERCISES,
    "06-combinatorics": combinatorics.EXERCISES,
    "11-own-bot": own_bot.EXERCISES,
    "12-more-combinatorics": more_combinatorics.EXERCISES,
}
EXERCISES = {exercise.name: exercise for lesson in LESSONS.values() for exercise in lesson}


def check_exercise(exercise: str, answer: object) -> Feedback:
    """Check an answer to one of the lessons' exercises.

    A wrong answer raises no error, so that a student can run a whole notebook. As a test in
    nbgrader or otter, write ``check_exercise(name, answer).require()``.

    Args:
        exercise: The exercise's name, as its lesson gives it, such as ``"group_size"``.
        answer: A number or a function. ``...`` means "not answered yet".

    Returns:
        The feedback, in the language chosen with `set_language`. A notebook shows it with
        pictures and hints.

    Raises:
        ValueError: If there is no exercise of that name. The message lists the names.

    Example:
        >>> check_exercise("matches", lambda marble, color: marble in (color, "W"))
        ✓ Right in all 24 cases.
        >>> check_exercise("placements", 15).ok
        False
    """
    return EXERCISES[one_of("the exercise", exercise, EXERCISES)].check(answer)


def check_flood_fill(function: Callable[[list[str], Cell, str], Any]) -> Feedback:
    """Check a flood fill. This is the same as ``check_exercise("flood_fill", function)``.

    The function is tried on every runway of red, blue and jokers up to 3×1, 1×3 and 2×2, the
    smallest first, and then on winding and larger ones. A runway on which it fails is shrunk
    until no row, column or marble can be removed.

    Args:
        function: Is called as ``function(grid, start, color)``. ``grid`` is a list of rows such
            as ``"RW."``, ``start`` is ``(row, column)``, and ``color`` is a letter. The start
            holds that colour or a joker. The function must return each cell of the start's group
            once, and must leave the grid as it was.

    Returns:
        The feedback. For a wrong function it has the runway, the expected cells and the
        returned cells.

    Example:
        >>> feedback = check_flood_fill(lambda grid, start, color: {start})
        >>> feedback.rows, sorted(feedback.expected), sorted(feedback.returned)
        (('RR',), [(0, 0), (0, 1)], [(0, 0)])
    """
    return flood_fill.flood_fill.check(function)
