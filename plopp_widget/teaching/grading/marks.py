"""What a notebook is graded on, and what comes of it."""

from dataclasses import dataclass, field
from typing import Literal

from ..exercise import Exercise
from ..exercises.catalogue import LESSONS


@dataclass(frozen=True)
class Verdict:
    # "missing": the notebook has no such name, because its cell failed or has gone.
    status: Literal["right", "wrong", "unanswered", "missing", "borrowed"]
    message: str = ""  # the feedback, or the names of the borrowed functions


@dataclass(frozen=True)
class Paper:
    """What a notebook is graded on."""

    lesson: str | None
    own: tuple[Exercise, ...]  # the teacher's, which replace a lesson's of the same name
    language: str

    @property
    def exercises(self) -> dict[str, Exercise]:
        ours = LESSONS[self.lesson] if self.lesson else ()
        return {exercise.name: exercise for exercise in (*ours, *self.own)}


@dataclass
class Marks:
    paper: Paper | None = None  # None if the notebook was not run
    verdicts: dict[str, Verdict] = field(default_factory=dict)
    problem: str = ""  # why it was not graded, or not to the end
    notes: list[str] = field(default_factory=list)

    @property
    def out_of(self) -> int:
        """The number of exercises, without the stretch tasks."""
        return sum(not each.stretch for each in self._exercises.values())

    def points(self, stretch: bool = False) -> int:
        return sum(
            verdict.status == "right" and self._exercises[name].stretch == stretch
            for name, verdict in self.verdicts.items()
        )

    def having(self, status: str) -> dict[str, Verdict]:
        return {name: each for name, each in self.verdicts.items() if each.status == status}

    @property
    def _exercises(self) -> dict[str, Exercise]:
        return self.paper.exercises if self.paper else {}
