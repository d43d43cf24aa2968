"""The results of grading: for one notebook, and merged for one student."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal, get_args

from ...formats.hand_ins import HandIn
from ...formats.handed_files import HandedFile
from ...locales import say, translated
from ..checking.exercise import Exercise
from .assignment import Assignment, Lesson

# From the worst to the best:
# "missing": the notebook does not define the answer, because its cell failed or was deleted.
# "unanswered": the answer is still the skeleton that was handed out.
# "undecided": the answer was stopped by the clock, or ended Python, so it may be right or wrong.
# "borrowed": the answer is right, but only because it calls Plopp's own function for the task.
Status = Literal["missing", "unanswered", "wrong", "undecided", "borrowed", "right"]
_USED_BY_NOTEBOOKS = ".py", ".json", ".csv", ".toml"


@dataclass(frozen=True)
class ExerciseResult:
    status: Status
    # By language: the feedback on a wrong answer, or the names of the borrowed functions.
    message: Mapping[str, str] = field(default_factory=dict)


def best(results: Iterable[ExerciseResult]) -> ExerciseResult:
    """Of equally good results, the first is taken."""
    return max(results, key=lambda result: get_args(Status).index(result.status))


@dataclass
class Marks:
    """Exercises by name, and the results of those that were checked."""

    exercises: Mapping[str, Exercise] = field(default_factory=dict)
    results: dict[str, ExerciseResult] = field(default_factory=dict)

    @property
    def out_of(self) -> int:
        """The number of exercises, without the stretch tasks."""
        return sum(not exercise.stretch for exercise in self.exercises.values())

    @property
    def was_checked(self) -> bool:
        return any(name in self.results for name in self.exercises)

    def is_answered(self, name: str) -> bool:
        return name in self.results and self.results[name].status not in ("missing", "unanswered")

    def points(self, stretch: bool = False) -> int:
        """The number of right answers to the ordinary exercises, or else to the stretch tasks."""
        return sum(self.exercises[name].stretch == stretch for name in self.with_status("right"))

    def with_status(self, status: Status) -> dict[str, ExerciseResult]:
        """The results that have this status, in the order of the exercises."""
        results = ((name, self.results.get(name)) for name in self.exercises)
        return {name: result for name, result in results if result and result.status == status}

    def only(self, exercises: Iterable[Exercise]) -> "Marks":
        return Marks({each.name: self.exercises[each.name] for each in exercises}, self.results)


@dataclass
class NotebookResult:
    file: HandedFile
    assignment: Assignment | None = None  # None if the notebook was not run
    marks: Marks = field(default_factory=Marks)
    problem: str = ""  # why the notebook was not graded, or not to the end
    failed_cells: list[str] = field(default_factory=list)  # a sentence for each
    unknown_exercises: list[str] = field(default_factory=list)  # checked, but not assigned
    language: str | None = None  # that the notebook is written in
    saved_as_right: Sequence[str] = ()  # the exercises whose saved check says "Right"
    is_the_solution: bool = False

    @property
    def lesson(self) -> Lesson | None:
        return self.assignment.lesson if self.assignment else None

    def flags(self, marks: Marks, language: str) -> Iterator[str]:
        """What the teacher should look at, if these are the marks that count."""
        if self.is_the_solution:
            yield say("grading.isTheSolution", language, file=self.file.path.name)
        for name in self.saved_as_right:
            if name in marks.results and marks.results[name].status not in ("right", "borrowed"):
                yield say("grading.savedAsRight", language, exercise=name)
        for name in self.marks.with_status("undecided"):
            if marks.results[name].status == "undecided":
                yield say("grading.undecided", language, exercise=name)
        for name in self.marks.with_status("borrowed"):
            if (result := marks.results[name]).status == "borrowed":
                functions = result.message[language]
                yield say("grading.borrowed", language, exercise=name, functions=functions)


@dataclass
class StudentResult:
    """`notebooks` has a result for each of the student's files that was graded, or tried."""

    hand_in: HandIn
    notebooks: Sequence[NotebookResult]
    set_lessons: Sequence[Lesson]  # those that count towards everybody's total
    teacher_exercises: Sequence[Exercise]

    @cached_property
    def lessons(self) -> list[Lesson]:
        """The lessons that the student has sent, and those that were set but not sent."""
        sent = {notebook.lesson for notebook in self.notebooks if notebook.lesson}
        names = {lesson.name for lesson in sent}
        return sorted({*sent, *(each for each in self.set_lessons if each.name not in names)})

    @cached_property
    def marks(self) -> Marks:
        """The best attempt at each exercise."""
        of_lessons = [exercise for lesson in self.lessons for exercise in lesson.exercises]
        exercises = {each.name: each for each in (*of_lessons, *self.teacher_exercises)}
        results = [notebook.marks.results for notebook in self.notebooks]
        attempts = {name: [each[name] for each in results if name in each] for name in exercises}
        return Marks(exercises, {name: best(each) for name, each in attempts.items() if each})

    @cached_property
    def total(self) -> Marks:
        """The marks in the lessons that were set, and in the teacher's exercises."""
        counted = (each for each in self.lessons if each.name not in self.extra_lessons)
        of_lessons = [exercise for lesson in counted for exercise in lesson.exercises]
        return self.marks.only([*of_lessons, *self.teacher_exercises])

    @property
    def extra_lessons(self) -> list[str]:
        """The names of the lessons that the student has sent, but that were not set."""
        names = {lesson.name for lesson in self.lessons}
        return sorted(names - {lesson.name for lesson in self.set_lessons})

    def lesson_marks(self) -> dict[str, Marks]:
        """The marks in each lesson, by its name."""
        exercises: dict[str, list[Exercise]] = {}
        for lesson in self.lessons:
            exercises.setdefault(lesson.name, []).extend(lesson.exercises)
        return {name: self.marks.only(each) for name, each in exercises.items()}

    def flags(self, language: str) -> list[str]:
        flags = [flag for each in self.notebooks for flag in each.flags(self.marks, language)]
        for name in self.marks.exercises:
            attempts = [each.file for each in self.notebooks if each.marks.is_answered(name)]
            if self.hand_in.may_be_mixed(attempts):
                flags.insert(0, say("grading.manyAttempts", language))
        return list(dict.fromkeys(flags))

    def problems(self, language: str) -> Iterator[str]:
        """Each file that could not be graded, and the lessons that are missing or extra."""
        yield from self.file_problems(language)
        missed = [name for name, marks in self.lesson_marks().items() if not marks.was_checked]
        if missed and self.marks.was_checked:
            yield say("grading.lessonsMissed", language, names=tuple(missed))
        if self.extra_lessons:
            yield say("grading.lessonsExtra", language, names=tuple(self.extra_lessons))

    def file_problems(self, language: str) -> Iterator[str]:
        if not self.hand_in.files:
            yield say("grading.noFiles", language)
        problems = {notebook.file: notebook.problem for notebook in self.notebooks}
        for file in self.hand_in.files:
            # A notebook may import a module or read data, so those are no problem beside one.
            is_used = self.marks.was_checked and file.path.suffix.lower() in _USED_BY_NOTEBOOKS
            if problem := problems.get(file, "" if is_used else say("grading.notANotebook")):
                yield f"{file.path.name}: {translated(problem, language)}"
