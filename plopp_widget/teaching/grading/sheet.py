"""The table of grades, and the file that holds it.

The file is a workbook, since no CSV opens alike everywhere: a German spreadsheet splits at
semicolons and an English one at commas, and both take a name such as `=1+1` for a formula.
"""

import io
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import xlsxwriter

from ...formats.spreadsheet import as_text
from ...locales import say, translated
from .marks import Marks

if TYPE_CHECKING:
    import pandas as pd

Value = str | int | None
Table = dict[str, list[Value]]  # by column
_BEFORE = "notebook", "lesson", "points", "out_of", "stretch"
_AFTER = "flagged", "problem", "notes"
_WIDTHS = {"notebook": 32, "lesson": 18, "flagged": 32, "problem": 32, "notes": 100}
_MAX_NOTE = 400


def tabulate(marked: Mapping[str, Marks], language: str) -> Table:
    """A row for each notebook. An exercise's column holds 1 or 0, or None if it was not judged."""
    rows = [_row(name, marks, language) for name, marks in marked.items()]
    papers = sorted((m.paper for m in marked.values() if m.paper), key=lambda p: p.lesson or "")
    exercises = [_column(name) for paper in papers for name in paper.exercises]
    return {name: [row.get(name) for row in rows] for name in (*_BEFORE, *exercises, *_AFTER)}


def _column(exercise: str) -> str:
    return f"{exercise} (exercise)" if exercise in (*_BEFORE, *_AFTER) else exercise


def _row(notebook: str, marks: Marks, language: str) -> dict[str, Value]:
    row: dict[str, Value] = {"notebook": notebook, "problem": translated(marks.problem, language)}
    if marks.paper is None:
        return row
    flags = (
        say("grading.borrowed", language, exercise=name, functions=verdict.message)
        for name, verdict in marks.having("borrowed").items()
    )
    return row | {
        "lesson": marks.paper.lesson,
        "points": marks.points() if marks.verdicts else None,
        "out_of": marks.out_of,
        "stretch": marks.points(stretch=True) if marks.verdicts else None,
        **{_column(name): int(each.status == "right") for name, each in marks.verdicts.items()},
        "flagged": "\n".join(flags),
        "notes": "\n".join(note[:_MAX_NOTE] for note in _notes(marks, language)),
    }


def _notes(marks: Marks, language: str) -> Iterator[str]:
    for name, verdict in marks.having("wrong").items():
        yield f"{name}: {translated(verdict.message, language)}"
    for status in "unanswered", "missing":
        if names := marks.having(status):
            yield say(f"grading.{status}", language, names=", ".join(names))
    yield from (translated(note, language) for note in marks.notes)


def as_frame(table: Table) -> "pd.DataFrame":
    """Text that a spreadsheet would take for a formula is marked as text, in case of `to_csv`."""
    import pandas as pd

    return pd.DataFrame(
        {
            name: [as_text(str(value or "")) for value in values]
            if name in _WIDTHS
            else pd.Series(values, dtype="Int64")
            for name, values in table.items()
        }
    )


def check_output(file: Path) -> None:
    """Refuse before the grading what would fail after it."""
    if file.suffix.lower() != ".xlsx":
        raise ValueError(f"the table is a workbook, so its name must end in .xlsx: {file}")
    if not file.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {file.parent} to save the table in")
    existed = file.exists()
    file.open("ab").close()
    if not existed:
        file.unlink()


def workbook(table: Table, language: str) -> bytes:
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        sheet = book.add_worksheet(str(say("grading.sheet", language)))
        bold = book.add_format({"bold": True, "bottom": 1})
        number = book.add_format({"valign": "top", "align": "center"})
        text = book.add_format({"valign": "top", "num_format": "@", "text_wrap": True})
        sheet.freeze_panes(1, 1)
        for column, (name, values) in enumerate(table.items()):
            title = heading(name, language)
            sheet.write_string(0, column, title, bold)
            sheet.set_column(column, column, _WIDTHS.get(name, len(title) + 2))
            for row, value in enumerate(values, 1):
                if isinstance(value, int):
                    sheet.write_number(row, column, value, number)
                elif value:
                    sheet.write_string(row, column, value.encode(errors="replace").decode(), text)
    return content.getvalue()


def heading(column: str, language: str) -> str:
    return str(say(f"grading.column.{column}", language)) if column in _BEFORE + _AFTER else column


def free_name(folder: Path, language: str) -> Path:
    """A teacher may have worked in an earlier table, so that one stays."""
    stem = say("grading.file", language)
    file, number = folder / f"{stem}.xlsx", 1
    while file.exists():
        file = folder / f"{stem}-{(number := number + 1)}.xlsx"
    return file
