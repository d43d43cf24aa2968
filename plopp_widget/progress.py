"""A progress bar that appears only once the work has proved to be long."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

PATIENCE = 1.5  # seconds


@contextmanager
def progress_bar(total: int, unit: str, shown: bool) -> Iterator[Callable[[int], None]]:
    """Yields a function to call with the number of units done so far."""
    began, bars = time.monotonic(), list[Any]()
    with ExitStack() as stack:

        def update(done: int) -> None:
            if bars:
                bars[0].update(done - bars[0].n)
            elif shown and done < total and time.monotonic() - began >= PATIENCE:
                from tqdm.auto import tqdm

                bars.append(stack.enter_context(tqdm(total=total, initial=done, unit=unit)))

        yield update
