"""Save the grades: an Excel workbook, and beside it a folder with each student's feedback.

The tables are not CSV, because no CSV file opens alike everywhere. A German spreadsheet splits it
at semicolons and an English one at commas, and both take a name such as `=1+1` for a formula.
"""

import io
import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import xlsxwriter

from ...formats import files
from ...formats.hand_ins import feedback_folder
from ...locales import say
from .feedback_page import feedback_page
from .results import StudentResult
from .tables import Column, Table, notebook_table, student_table

_WIDTHS = {"lesson": 18, "notes": 100}
_TEXT_WIDTH = 32
_MAX_NAME_BYTES = 200


def unused_workbook(source: Path, language: str) -> Path:
    """The first of grades.xlsx, grades-2.xlsx and so on that is free: in a folder, or beside a zip.

    An earlier table is never replaced, because the teacher may have edited it.
    """
    stem = say("grading.file", language)
    first = source / stem if source.is_dir() else source.with_name(f"{source.stem}-{stem}")

    def is_taken(name: str) -> bool:
        return Path(name).exists() or feedback_folder(Path(name)).exists()

    return Path(files.first_free_name(str(first), ".xlsx", is_taken))


def check_output(path: files.PathLike) -> None:
    """Raise an error if the grades could not be saved there, so that no grading is wasted."""
    file = files.as_path(path)
    if file.suffix.lower() != ".xlsx":
        raise ValueError(say("grading.notXlsx", file=str(file)))
    if not file.parent.is_dir():
        raise FileNotFoundError(say("grading.noOutputFolder", folder=str(file.parent)))
    if (folder := feedback_folder(file)).exists() and not folder.is_dir():
        raise NotADirectoryError(say("grading.feedbackBlocked", file=str(folder)))
    target = files.writable(path)
    # Windows tells only on opening that Excel has locked the file, or that its folder is protected.
    existed = target.exists()
    target.open("ab").close()
    if not existed:
        target.unlink()


def save(workbook: Path, students: Sequence[StudentResult], language: str) -> None:
    """Write the workbook and the pages, all or none. Older files of the same names are replaced."""
    folder = feedback_folder(workbook)
    contents = {workbook: _workbook(students, language)}
    for name, student in zip(_page_names(students), students, strict=True):
        contents[folder / name] = feedback_page(student, language).encode(errors="replace")
    folder.mkdir(exist_ok=True)
    files.write_all(contents)


def _page_names(students: Iterable[StudentResult]) -> Iterator[str]:
    """A name for each page that every file system takes, and that differs from the others."""
    taken: set[str] = set()
    for student in students:
        wanted = student.hand_in.moodle_prefix or f"{student.hand_in.student} - "
        start = re.sub(r"^\.|[^\w .,()'-]", "_", wanted).encode()[:_MAX_NAME_BYTES]
        stem = f"{start.decode(errors='ignore')}feedback"
        yield (name := files.first_free_name(stem, ".html", lambda each: each.casefold() in taken))
        taken.add(name.casefold())


def _workbook(students: Sequence[StudentResult], language: str) -> bytes:
    with xlsxwriter.Workbook(content := io.BytesIO(), {"in_memory": True}) as book:
        _add_sheet(
            book, say("grading.sheet", language), notebook_table(students, language), language
        )
        table = student_table(students, language)
        sheet = _add_sheet(book, say("grading.studentSheet", language), table, language)
        # The last columns are out of sight, so a flag or an ungraded file colours the name.
        marked = book.add_format({"valign": "top", "num_format": "@", "bg_color": "#ffe9b8"})
        for row, student in enumerate(students):
            if student.flags(language) or any(student.file_problems(language)):
                sheet.write_string(row + 1, 0, student.hand_in.student, marked)
    return content.getvalue()


def _add_sheet(
    book: xlsxwriter.Workbook, name: str, table: Table, language: str
) -> xlsxwriter.worksheet.Worksheet:
    sheet = book.add_worksheet(str(name))
    bold = book.add_format({"bold": True, "bottom": 1})
    number = book.add_format({"valign": "top", "align": "center"})
    text = book.add_format({"valign": "top", "num_format": "@", "text_wrap": True})
    sheet.freeze_panes(1, 1)
    for column, (key, values) in enumerate(table.items()):
        title = str(say(f"grading.column.{key}", language)) if isinstance(key, Column) else key
        holds_text = isinstance(key, Column) and key.holds_text
        sheet.write_string(0, column, title, bold)
        sheet.set_column(
            column, column, _WIDTHS.get(key, _TEXT_WIDTH) if holds_text else len(title) + 2
        )
        for row, value in enumerate(values, 1):
            if isinstance(value, int):
                sheet.write_number(row, column, value, number)
            elif value:
                sheet.write_string(row, column, value.encode(errors="replace").decode(), text)
    return sheet
