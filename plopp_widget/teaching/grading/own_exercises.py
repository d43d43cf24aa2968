"""A teacher's own exercises: given as objects, or read from a Python file or a notebook."""

import io
import sys
from collections.abc import Iterable
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

from ..exercise import Exercise
from .submissions import is_notebook, read_submission


def read_exercises(file: Path) -> tuple[Exercise, ...]:
    """Run the file, and take every `Exercise` that it leaves under a name."""
    namespace: dict[str, Any] = {"__name__": "__exercises__", "__file__": str(file)}
    sources = _code_cells(file) if is_notebook(file) else [file.read_bytes()]
    sys.path.insert(0, str(file.parent))
    try:
        with redirect_stdout(io.StringIO()):
            for source in sources:
                exec(compile(source, str(file), "exec"), namespace)
    except (Exception, SystemExit) as error:
        raise ValueError(f"{file} could not be run: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(str(file.parent))
    if found := [value for value in namespace.values() if isinstance(value, Exercise)]:
        return checked(found)
    raise ValueError(f"{file} defines no exercise, such as: gravity = Exercise(...)")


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
