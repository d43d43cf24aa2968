"""`start_lesson`, which tells the checks which exercises belong together."""

from collections.abc import Iterable

from ..engine.checks import items, one_of, shown
from ..locales import say
from .checking.cell_history import watch_for_errors
from .checking.checkers import MAX_ITEMS
from .checking.exercise import Exercise
from .checking.lesson_progress import PROGRESS
from .exercises.catalogue import LESSONS


def start_lesson(lesson: str | Iterable[Exercise]) -> None:
    """Make the feedback on each exercise of a lesson say how many of them are done.

    Call it in a notebook's first cell. It shows nothing itself, and calling it again keeps the
    count. An exercise is done if the last answer that was checked is right and not borrowed.
    Stretch tasks are counted apart. After a restart of Python the count begins at 0, and the
    feedback says that it counts from then.

    Args:
        lesson: The name of one of Plopp's lessons, such as ``"05-flood-fill"``, or a list of up
            to 100 exercises of your own.

    Raises:
        TypeError: If the list holds something that is no `Exercise`.
        ValueError: If there is no lesson of that name, if the list is empty or too long, or if
            two of its exercises have the same name.

    Example:
        >>> area, edge = Exercise("area", 20), Exercise("edge", 14)
        >>> start_lesson([area, edge])
        >>> area.check(5 * 4)
        ✓ Right.
        Since Python last started: 1 of 2 exercises done.
    """
    if isinstance(lesson, str):
        exercises = LESSONS[one_of("lesson", lesson, LESSONS)]
    else:
        exercises = items("lesson", lesson, 1, MAX_ITEMS)
    stretch_by_name: dict[str, bool] = {}
    for exercise in exercises:
        if not isinstance(exercise, Exercise):
            raise TypeError(say("check.bad_lesson", value=shown(exercise)))
        if exercise.name in stretch_by_name:
            raise ValueError(say("check.same_name", name=repr(exercise.name)))
        stretch_by_name[exercise.name] = exercise.stretch
    PROGRESS.lesson = stretch_by_name
    watch_for_errors()
