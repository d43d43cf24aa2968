"""A teacher's own exercises: given as objects, or read from a Python file or a notebook."""

import io
import sys
import warnings
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from ..exercise import Exercise
from .submissions import is_notebook, read_submission


def read_exercises(file: Path) -> tuple[Exercise, ...]:
    """Run the file, and take every `Exercise` that it leaves under a name.

    A notebook may be the one that was handed out, so a cell that fails is only a warning.
    """
    namespace: dict[str, Any] = {"__name__": "__exercises__", "__file__": str(file)}
    if is_notebook(file):
        for number, cell in enumerate(_code_cells(file), 1):
            if error := _run(cell, file, namespace):
                warnings.warn(f"code cell {number} of {file} raised {error}", stacklevel=2)
    elif error := _run(file.read_bytes(), file, namespace):
        raise ValueError(f"{file} could not be run: {error}")
    if found := [value for value in namespace.values() if isinstance(value, Exercise)]:
        return checked(found)
    raise ValueError(f"{file} defines no exercise, such as: gravity = Exercise(...)")


def _run(source: str | bytes, file: Path, namespace: dict[str, Any]) -> str | None:
    """Returns the error that it raised, if any."""
    sys.path.insert(0, str(file.parent))
    try:
        with redirect_stdout(io.StringIO()):
            exec(compile(source, str(file), "exec"), namespace)
    except (Exception, SystemExit) as error:
        return f"{type(error).__name__}: {error}"
    finally:
        sys.path.remove(str(file.parent))
    return None


def _code_cells(file: Path) -> list[str]:
    try:
        return read_submission(file).plain_cells()
    except ValueError as error:
        raise ValueError(f"{file}: {error}") from None


def checked(exercises: Iterable[Exercise]) -> tuple[Exercise, ...]:
    by_name: dict[str, Exercise] = {}
    for exercise in exercises:
        if not isinstance(exercise, Exercise):
            raise TypeError(f"exercises must be a file or a list of Exercise, not of {exercise!r}")
        if by_name.setdefault(exercise.name, exercise) is not exercise:
            raise ValueError(f"two exercises are named {exercise.name!r}")
    return tuple(by_name.values())
