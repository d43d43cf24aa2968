"""The two tables of grades: a row for each notebook, and a row for each student."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

from ...formats.handed_files import HandedFile
from ...formats.spreadsheet import as_text
from ...locales import say, translated
from .results import Marks, NotebookResult, StudentResult

if TYPE_CHECKING:
    import pandas as pd

Value = str | int | None
Row = dict[str, Value]
Table = dict[str, list[Value]]  # the values of each column

# The columns before and after those of the exercises.
_NOTEBOOK_COLUMNS = (
    ("notebook", "lesson", "points", "out_of", "stretch"),
    ("flagged", "problem", "notes"),
)
_STUDENT_COLUMNS = ("student", "points", "out_of", "stretch"), ("files", "flagged", "problem")
_MAX_NOTE_LENGTH = 400


class Column(str):
    """The name of one of a table's own columns, which are translated. The others hold points."""

    @property
    def holds_text(self) -> bool:
        return self not in ("points", "out_of", "stretch")


def has_a_row(file: HandedFile) -> bool:
    """The table of notebooks also lists a zip file that cannot be opened."""
    return file.is_notebook or bool(file.problem)


def notebook_table(students: Sequence[StudentResult], language: str) -> Table:
    results = (each for student in students for each in student.notebooks)
    notebooks = [each for each in results if has_a_row(each.file)]
    notebooks.sort(key=lambda notebook: notebook.file.name.casefold())
    assignments = [each.assignment for each in notebooks if each.assignment]
    assignments.sort(key=lambda assignment: assignment.lesson or ())
    exercises = [name for assignment in assignments for name in assignment.exercises]
    rows = [(_notebook_row(each, language), _points_by_name(each.marks)) for each in notebooks]
    return _table(_NOTEBOOK_COLUMNS, exercises, rows)


def student_table(students: Sequence[StudentResult], language: str) -> Table:
    """Each lesson has a column with its points, before those of the exercises."""
    lessons = sorted({lesson for student in students for lesson in student.lessons})
    exercises = [exercise for lesson in lessons for exercise in lesson.exercises]
    names = [lesson.name for lesson in lessons]
    names += [exercise.name for exercise in (*exercises, *students[0].teacher_exercises)]
    rows = []
    for student in students:
        row: Row = {
            "student": student.hand_in.student,
            **_totals(student.total),
            "files": "\n".join(file.path.name for file in student.hand_in.files),
            "flagged": "\n".join(student.flags(language)),
            "problem": "\n".join(student.problems(language)),
        }
        by_lesson = {
            name: _totals(marks)["points"] for name, marks in student.lesson_marks().items()
        }
        rows.append((row, by_lesson | _points_by_name(student.marks)))
    return _table(_STUDENT_COLUMNS, names, rows)


def _table(
    own: tuple[Sequence[str], Sequence[str]], names: Iterable[str], rows: Sequence[tuple[Row, Row]]
) -> Table:
    """Each row has the values of the table's `own` columns, and the points under `names`."""
    first, last = ({Column(key): [row.get(key) for row, _ in rows] for key in keys} for keys in own)
    between = {
        f"{name} (exercise)" if name in first | last else name: [row.get(name) for _, row in rows]
        for name in names
    }
    return {**first, **between, **last}  # type: ignore[dict-item]


def _totals(marks: Marks) -> Row:
    if not marks.was_checked:
        return {"points": None, "out_of": marks.out_of}
    return {"points": marks.points(), "out_of": marks.out_of, "stretch": marks.points(stretch=True)}


def _points_by_name(marks: Marks) -> Row:
    return {name: int(result.status == "right") for name, result in marks.results.items()}


def _notebook_row(graded: NotebookResult, language: str) -> Row:
    row: Row = {"notebook": graded.file.name, "problem": translated(graded.problem, language)}
    if graded.assignment is None:
        return row
    return row | {
        "lesson": graded.lesson.name if graded.lesson else None,
        **_totals(graded.marks),
        "flagged": "\n".join(graded.flags(graded.marks, language)),
        "notes": "\n".join(note[:_MAX_NOTE_LENGTH] for note in _notes(graded, language)),
    }


def _notes(graded: NotebookResult, language: str) -> Iterator[str]:
    for name, result in graded.marks.with_status("wrong").items():
        yield f"{name}: {result.message[language]}"
    if unanswered := graded.marks.with_status("unanswered"):
        yield say("grading.unanswered", language, names=", ".join(unanswered))
    if missing := graded.marks.with_status("missing"):
        yield say("grading.missing", language, names=", ".join(missing))
    yield from (translated(note, language) for note in graded.failed_cells)
    if unknown := dict.fromkeys(graded.unknown_exercises):
        yield say("grading.unknownExercises", language, names=tuple(unknown))


def as_frame(table: Table) -> "pd.DataFrame":
    """Text that looks like a formula gets an apostrophe in front, so that `to_csv` is safe."""
    import pandas as pd

    return pd.DataFrame(
        {
            str(name): [as_text(str(value or "")) for value in values]
            if isinstance(name, Column) and name.holds_text
            else pd.Series(values, dtype="Int64")
            for name, values in table.items()
        }
    )
