"""Finding and reading the notebooks that students hand in."""

import ast
import codecs
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...locales import say
from ..exercise import Exercise
from ..exercises.catalogue import LESSONS

MAX_MEGABYTES = 50
# Tablets and mail programs add an ending, and a second download adds a number.
_NOTEBOOK = re.compile(r"\.ipynb( ?\(\d+\))?(\.json|\.txt)?$", re.IGNORECASE)
_ENCODINGS = {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


@dataclass(frozen=True)
class Submission:
    file: Path
    cells: tuple[str, ...]  # the code cells. Stored outputs count for nothing.
    named_lesson: str | None

    def lesson(self) -> str | None:
        """The lesson that it names, or else the one that has most of its answers in it."""
        if self.named_lesson in LESSONS:
            return self.named_lesson
        names = set(re.findall(r"\w+", "\n".join(self.cells)))
        found = {
            lesson: sum(exercise.variable in names for exercise in exercises)
            for lesson, exercises in LESSONS.items()
        }
        likeliest = max(found, key=found.__getitem__)
        return likeliest if found[likeliest] >= len(LESSONS[likeliest]) / 2 else None

    def shortcuts(self, exercise: Exercise) -> list[str]:
        """The library's functions that work out this exercise's number in the student's place."""
        statements = list(self._statements())
        own = {each.name for each in statements if isinstance(each, ast.FunctionDef)}
        called = {
            ast.unparse(node.func)
            for statement in statements
            if _gives_answer(statement, exercise)
            for node in ast.walk(statement)
            if isinstance(node, ast.Call)
        }
        return sorted({name.rpartition(".")[2] for name in called - own} & {*exercise.shortcuts})

    def plain_cells(self) -> list[str]:
        """Without the magics and shell commands that only IPython understands."""
        return [re.sub(r"(?m)^[%!].*", "", cell) for cell in self.cells]

    def _statements(self) -> Iterator[ast.stmt]:
        for cell in self.plain_cells():
            try:
                yield from ast.parse(cell).body
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue


def _gives_answer(statement: ast.stmt, exercise: Exercise) -> bool:
    """Whether it assigns the exercise's variable, or names the exercise as a check does."""
    return not isinstance(statement, ast.FunctionDef) and any(
        (isinstance(node, ast.Constant) and node.value == exercise.name)
        or (
            isinstance(node, ast.Name)
            and isinstance(node.ctx, ast.Store)
            and node.id == exercise.variable
        )
        for node in ast.walk(statement)
    )


def is_notebook(file: Path) -> bool:
    return bool(_NOTEBOOK.search(file.name))


def find_submissions(folder: Path) -> list[Path]:
    """Notebooks at any depth, without checkpoints. Archives too, so that none is overlooked."""
    found = [
        file
        for file in folder.rglob("*")
        if (is_notebook(file) or file.suffix.lower() == ".zip")
        and not file.is_dir()
        and not any(part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts)
    ]
    return sorted(found, key=lambda file: str(file).casefold())


def read_submission(file: Path) -> Submission:
    """Raises ValueError, with the reason in a teacher's words."""
    if not is_notebook(file):
        raise ValueError(say("grading.archive"))
    try:
        if file.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise ValueError(say("grading.tooLarge", megabytes=MAX_MEGABYTES))
        data = file.read_bytes()
    except OSError as error:
        raise ValueError(say("grading.unreadable", cause=error.strerror)) from None
    try:
        notebook = json.loads(_decoded(data), strict=False)
        code = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
        cells = tuple("".join(source).encode(errors="replace").decode() for source in code)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError(say("grading.damaged")) from None
    match notebook:
        case {"metadata": {"plopp": {"lesson": str(lesson)}}}:
            return Submission(file, cells, lesson)
    return Submission(file, cells, None)


def _decoded(data: bytes) -> str:
    try:
        return data.decode(_ENCODINGS.get(data[:2], "utf-8-sig"))
    except UnicodeDecodeError:
        return data.decode("cp1252", errors="replace")
