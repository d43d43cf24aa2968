"""Work spread over whichever of joblib's back ends is set, with its results in order."""

import warnings
from collections.abc import Callable, Generator, Iterable
from itertools import islice
from typing import Any, TypeVar

from joblib import Parallel, delayed, effective_n_jobs, wrap_non_picklable_objects

T = TypeVar("T")


def spread(
    work: Callable[[Any], T], shares: Iterable[Any], n_jobs: int | None, threads: bool
) -> Generator[T, None, None]:
    """`work(share)` for each share. `threads` says that it lets go of the GIL."""
    prefer = "threads" if threads else None
    try:
        parallel = Parallel(n_jobs, return_as="generator", prefer=prefer)
    except ValueError:
        yield from _in_waves(work, shares, n_jobs)
        return
    results = parallel(delayed(work)(share) for share in shares)
    try:
        for result in results:  # noqa: UP028  # `yield from` would close it, and not quietly
            yield result
    finally:
        with warnings.catch_warnings(action="ignore"):  # joblib's, about unused results
            results.close()


def _in_waves(
    work: Callable[[Any], T], shares: Iterable[Any], n_jobs: int | None
) -> Generator[T, None, None]:
    """For a back end such as "multiprocessing", which only returns lists and pickles no lambda."""
    work, shares = wrap_non_picklable_objects(work), iter(shares)
    with Parallel(n_jobs) as parallel:
        while wave := list(islice(shares, 2 * effective_n_jobs(n_jobs))):
            yield from parallel(delayed(work)(share) for share in wave)
