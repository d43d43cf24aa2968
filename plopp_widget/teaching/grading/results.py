"""The result of grading one notebook."""

from dataclasses import dataclass, field
from typing import Literal

from ..exercise import Exercise
from .assignment import Assignment

# "unanswered": the answer is still the skeleton that was handed out.
# "missing": the notebook does not define the answer, because its cell failed or was deleted.
# "borrowed": the answer is right, but only because it calls Plopp's own function for the task.
Status = Literal["right", "wrong", "unanswered", "missing", "borrowed"]


@dataclass(frozen=True)
class ExerciseResult:
    status: Status
    message: str = ""  # the feedback on a wrong answer, or the names of the borrowed functions


@dataclass
class NotebookResult:
    assignment: Assignment | None = None  # None if the notebook was not run
    results: dict[str, ExerciseResult] = field(default_factory=dict)  # by the exercise's name
    problem: str = ""  # why the notebook was not graded, or not to the end
    notes: list[str] = field(default_factory=list)

    @property
    def out_of(self) -> int:
        """The number of exercises, without the stretch tasks."""
        return sum(not exercise.stretch for exercise in self._exercises.values())

    def points(self, stretch: bool = False) -> int:
        """The number of right answers to the ordinary exercises, or else to the stretch tasks."""
        return sum(self._exercises[name].stretch == stretch for name in self.with_status("right"))

    def with_status(self, status: Status) -> dict[str, ExerciseResult]:
        """The results that have this status."""
        return {name: result for name, result in self.results.items() if result.status == status}

    @property
    def _exercises(self) -> dict[str, Exercise]:
        return self.assignment.exercises if self.assignment else {}
