"""Runs tasks on whichever of joblib's back ends is set, and yields their results in order."""

import warnings
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import Any, TypeVar

from joblib import Parallel, delayed, effective_n_jobs, wrap_non_picklable_objects

T = TypeVar("T")


def map_in_order(
    work: Callable[[Any], T], tasks: Iterable[Any], n_jobs: int | None, threads: bool
) -> Generator[T, None, None]:
    """`work(task)` for each task. `threads` says that `work` releases the GIL."""
    prefer = "threads" if threads else None
    try:
        parallel = Parallel(n_jobs, return_as="generator", prefer=prefer)
    except ValueError:
        yield from _in_groups(work, tasks, n_jobs)
        return
    results = parallel(delayed(work)(task) for task in tasks)
    try:
        for result in results:  # noqa: UP028  (`yield from` would close it with a warning)
            yield result
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib warns of results that nobody took
            results.close()


def _in_groups(
    work: Callable[[Any], T], tasks: Iterable[Any], n_jobs: int | None
) -> Generator[T, None, None]:
    """For a back end such as "multiprocessing", which cannot yield results or pickle a lambda."""
    work, tasks = wrap_non_picklable_objects(work), iter(tasks)
    with Parallel(n_jobs) as parallel:
        while group := list(islice(tasks, 2 * effective_n_jobs(n_jobs))):
            yield from parallel(delayed(work)(task) for task in group)
