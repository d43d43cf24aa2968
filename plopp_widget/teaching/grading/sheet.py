"""The table of grades, as a DataFrame and as an Excel workbook.

The file is not CSV, because no CSV file opens alike everywhere. A German spreadsheet splits it at
semicolons and an English one at commas, and both take a name such as `=1+1` for a formula.
"""

import io
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import xlsxwriter

from ...formats import files
from ...formats.spreadsheet import as_text
from ...locales import say, translated
from .results import NotebookResult

if TYPE_CHECKING:
    import pandas as pd

Value = str | int | None
Columns = dict[str, list[Value]]

# The exercises' columns stand between these two groups.
_FIRST_COLUMNS = "notebook", "lesson", "points", "out_of", "stretch"
_LAST_COLUMNS = "flagged", "problem", "notes"
_FIXED_COLUMNS = _FIRST_COLUMNS + _LAST_COLUMNS
_TEXT_COLUMN_WIDTHS = {"notebook": 32, "lesson": 18, "flagged": 32, "problem": 32, "notes": 100}
_MAX_NOTE_LENGTH = 400


def tabulate(results_by_notebook: Mapping[str, NotebookResult], language: str) -> Columns:
    """A row for each notebook. An exercise's column holds 1 or 0, or None if it was not checked."""
    rows = [_row(name, graded, language) for name, graded in results_by_notebook.items()]
    assignments = [each.assignment for each in results_by_notebook.values() if each.assignment]
    assignments.sort(key=lambda assignment: assignment.lesson or "")
    exercises = [_exercise_column(name) for each in assignments for name in each.exercises]
    columns = *_FIRST_COLUMNS, *exercises, *_LAST_COLUMNS
    return {column: [row.get(column) for row in rows] for column in columns}


def _exercise_column(name: str) -> str:
    return f"{name} (exercise)" if name in _FIXED_COLUMNS else name


def _row(notebook: str, graded: NotebookResult, language: str) -> dict[str, Value]:
    row: dict[str, Value] = {"notebook": notebook, "problem": translated(graded.problem, language)}
    if graded.assignment is None:
        return row
    for name, result in graded.results.items():
        row[_exercise_column(name)] = int(result.status == "right")
    flags = (
        say("grading.borrowed", language, exercise=name, functions=result.message)
        for name, result in graded.with_status("borrowed").items()
    )
    return row | {
        "lesson": graded.assignment.lesson,
        "points": graded.points() if graded.results else None,
        "out_of": graded.out_of,
        "stretch": graded.points(stretch=True) if graded.results else None,
        "flagged": "\n".join(flags),
        "notes": "\n".join(note[:_MAX_NOTE_LENGTH] for note in _notes(graded, language)),
    }


def _notes(graded: NotebookResult, language: str) -> Iterator[str]:
    for name, result in graded.with_status("wrong").items():
        yield f"{name}: {translated(result.message, language)}"
    if unanswered := graded.with_status("unanswered"):
        yield say("grading.unanswered", language, names=", ".join(unanswered))
    if missing := graded.with_status("missing"):
        yield say("grading.missing", language, names=", ".join(missing))
    yield from (translated(note, language) for note in graded.notes)


def as_frame(table: Columns) -> "pd.DataFrame":
    """Text that looks like a formula gets an apostrophe in front, so that `to_csv` is safe."""
    import pandas as pd

    return pd.DataFrame(
        {
            name: [as_text(str(value or "")) for value in values]
            if name in _TEXT_COLUMN_WIDTHS
            else pd.Series(values, dtype="Int64")
            for name, values in table.items()
        }
    )


def check_output(path: files.PathLike) -> None:
    """Raise an error if the workbook could not be saved there, so that no grading is wasted."""
    file = files.as_path(path)
    if file.suffix.lower() != ".xlsx":
        raise ValueError(say("grading.notXlsx", file=str(file)))
    if not file.parent.is_dir():
        raise FileNotFoundError(say("grading.noOutputFolder", folder=str(file.parent)))
    target = files.writable(path)
    # Windows tells only on opening that Excel has locked the file, or that its folder is protected.
    existed = target.exists()
    target.open("ab").close()
    if not existed:
        target.unlink()


def workbook(table: Columns, language: str) -> bytes:
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet(str(say("grading.sheet", language)))
        bold = book.add_format({"bold": True, "bottom": 1})
        number = book.add_format({"valign": "top", "align": "center"})
        text = book.add_format({"valign": "top", "num_format": "@", "text_wrap": True})
        sheet.freeze_panes(1, 1)
        for column, (name, values) in enumerate(table.items()):
            title = _heading(name, language)
            sheet.write_string(0, column, title, bold)
            sheet.set_column(column, column, _TEXT_COLUMN_WIDTHS.get(name, len(title) + 2))
            for row, value in enumerate(values, 1):
                if isinstance(value, int):
                    sheet.write_number(row, column, value, number)
                elif value:
                    sheet.write_string(row, column, value.encode(errors="replace").decode(), text)
    return content.getvalue()


def _heading(column: str, language: str) -> str:
    return str(say(f"grading.column.{column}", language)) if column in _FIXED_COLUMNS else column


def unused_output_file(folder: Path, language: str) -> Path:
    """The first of grades.xlsx, grades-2.xlsx and so on that does not exist yet.

    An earlier table is never replaced, because the teacher may have edited it.
    """
    stem = say("grading.file", language)
    file, number = folder / f"{stem}.xlsx", 1
    while file.exists():
        number += 1
        file = folder / f"{stem}-{number}.xlsx"
    return file
