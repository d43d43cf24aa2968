"""What can be told from a student's notebook without running it."""

import inspect
import re
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from ...formats import files
from ...formats.code_cells import NOT_PYTHON, names_read, statement_texts, syntax_tree
from ...formats.handed_files import HandedFile, Notebook, read_notebook
from ..checking.exercise import Exercise
from ..notebooks.writing import LESSON_EDITION
from .assignment import ALL_LESSONS, Lesson

OWN_SHARE = 1 / 3  # of a lesson's functions, up to which a notebook counts as the solution
_CHECK = re.compile(r"[\w.]*check(_exercise|_flood_fill)?\(")


@dataclass(frozen=True)
class Submission:
    notebook: Notebook

    @cached_property
    def statements(self) -> list[list[str]]:
        """The top-level statements of each code cell, with IPython's magics turned into Python."""
        return list(map(statement_texts, self.notebook.cells))

    @property
    def is_too_new(self) -> bool:
        edition = self.notebook.plopp.get("edition")
        return isinstance(edition, int) and edition > LESSON_EDITION

    def lesson(self) -> Lesson | None:
        """The lesson that the metadata names.

        Without that, it is the lesson with the most answer variables in the code, provided that at
        least half of them are there.
        """
        plopp = self.notebook.plopp
        for lesson in ALL_LESSONS:
            if lesson.name == plopp.get("lesson") and lesson.edition == plopp.get("edition", 1):
                return lesson
        found = {lesson: len(self.mentioned(lesson.exercises)) for lesson in ALL_LESSONS}
        likely = [lesson for lesson in found if found[lesson] >= len(lesson.exercises) / 2]
        return max(likely, key=lambda each: (found[each], -len(each.exercises)), default=None)

    def mentioned(self, exercises: Iterable[Exercise]) -> list[Exercise]:
        """The exercises whose variable is a word of the code."""
        words = set(re.findall(r"\w+", "\n".join(self.notebook.cells)))
        return [exercise for exercise in exercises if exercise.variable in words]

    def computes_with(self, exercises: Iterable[Exercise]) -> bool:
        """Whether the code reads one of these exercises' variables, other than to check it."""
        read: set[str] = set()
        for code in (code for cell in self.statements for code in cell if not _CHECK.match(code)):
            with suppress(*NOT_PYTHON):
                read |= names_read(syntax_tree(code))
        return any(exercise.variable in read for exercise in exercises)

    def saved_as_right(self, exercises: Iterable[Exercise]) -> list[str]:
        """The exercises whose check was saved with the result "Right"."""
        cells = zip(self.statements, self.notebook.results, strict=True)
        checks = [cell[-1] for cell, result in cells if cell and result.startswith("✓")]
        words = set(re.findall(r"\w+", "\n".join(checks)))
        return [each.name for each in exercises if words & {each.name, each.variable}]

    def is_the_solution(self, lesson: Lesson) -> bool:
        """Whether most functions, or all that earn points, are Plopp's solutions word for word.

        The solutions lack the comments of the skeletons, so an honest answer differs from them.
        """
        written = {code.strip() for cell in self.statements for code in cell}
        functions = [each for each in lesson.exercises if callable(each.reference)]
        own = [
            each for each in functions if inspect.getsource(each.reference).strip() not in written
        ]
        return len(own) <= OWN_SHARE * len(functions) or all(each.stretch for each in own)


def read_submission(file: HandedFile) -> Submission:
    """Read a notebook, or a Python file as a notebook of one cell. A ValueError says why not."""
    if file.path.suffix.lower() == ".py" and not file.is_notebook:
        return Submission(Notebook((files.decode(file.read()),), ("",), {}))
    return Submission(read_notebook(file))
