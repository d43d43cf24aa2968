"""Finding and reading the notebooks that students hand in."""

import ast
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ...formats import files
from ...locales import say
from ..exercise import Exercise
from ..exercises.catalogue import LESSONS

MAX_MEGABYTES = 50
# Tablets and mail programs add ".json" or ".txt" to the name, and a second download adds " (1)".
_NOTEBOOK_ENDING = re.compile(r"\.ipynb( ?\(\d+\))?(\.json|\.txt)?$", re.IGNORECASE)


@dataclass(frozen=True)
class Submission:
    file: Path
    cells: tuple[str, ...]  # the source of each code cell
    named_lesson: str | None  # from the notebook's metadata

    def lesson(self) -> str | None:
        """The lesson that the metadata names.

        Without that, it is the lesson with the most answer variables in the code, provided that at
        least half of them are there.
        """
        if self.named_lesson in LESSONS:
            return self.named_lesson
        names = set(re.findall(r"\w+", "\n".join(self.cells)))
        counts = {
            lesson: sum(exercise.variable in names for exercise in exercises)
            for lesson, exercises in LESSONS.items()
        }
        likeliest = max(counts, key=counts.__getitem__)
        return likeliest if counts[likeliest] >= len(LESSONS[likeliest]) / 2 else None

    def shortcuts_used(self, exercise: Exercise) -> list[str]:
        """Those of Plopp's functions in `exercise.shortcuts` that the answer's statement calls."""
        statements = list(self._statements())
        defined = {each.name for each in statements if isinstance(each, ast.FunctionDef)}
        called = {
            ast.unparse(node.func)
            for statement in statements
            if _gives_answer(statement, exercise)
            for node in ast.walk(statement)
            if isinstance(node, ast.Call)
        }
        imported = {name.rpartition(".")[2] for name in called - defined}
        return sorted(imported & set(exercise.shortcuts))

    def python_cells(self) -> list[str]:
        """The cells without the magics and shell commands that only IPython understands."""
        return [re.sub(r"(?m)^[%!].*", "", cell) for cell in self.cells]

    def _statements(self) -> Iterator[ast.stmt]:
        for cell in self.python_cells():
            try:
                yield from ast.parse(cell).body
            except (SyntaxError, ValueError, RecursionError, MemoryError):
                continue


def _gives_answer(statement: ast.stmt, exercise: Exercise) -> bool:
    """Whether the statement assigns the exercise's variable, or holds its name as a check does."""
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
    return bool(_NOTEBOOK_ENDING.search(file.name))


def find_submissions(folder: Path) -> list[Path]:
    """The notebooks at any depth, without hidden files such as Jupyter's checkpoints.

    ZIP files are listed too, so that the table tells the teacher to unpack them.
    """
    found = [
        file
        for file in folder.rglob("*")
        if (is_notebook(file) or file.suffix.lower() == ".zip")
        and not file.is_dir()
        and not any(part.startswith((".", "__MACOSX")) for part in file.relative_to(folder).parts)
    ]
    return sorted(found, key=lambda file: str(file).casefold())


def read_submission(file: Path) -> Submission:
    """Read a notebook. If that fails, raise a ValueError whose text can go into the table."""
    if not is_notebook(file):
        raise ValueError(say("grading.archive"))
    try:
        if file.stat().st_size > MAX_MEGABYTES * 1_000_000:
            raise ValueError(say("grading.tooLarge", megabytes=MAX_MEGABYTES))
        data = file.read_bytes()
    except OSError as error:
        raise ValueError(say("grading.unreadable", cause=error.strerror)) from None
    try:
        notebook = json.loads(files.decode(data), strict=False)
        code = [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]
        cells = tuple("".join(source).encode(errors="replace").decode() for source in code)
    except (ValueError, LookupError, TypeError, RecursionError):
        raise ValueError(say("grading.damaged")) from None
    match notebook:
        case {"metadata": {"plopp": {"lesson": str(lesson)}}}:
            return Submission(file, cells, lesson)
    return Submission(file, cells, None)
