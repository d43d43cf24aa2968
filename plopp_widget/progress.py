"""A progress bar that appears only when the work takes long."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

DELAY_SECONDS = 1.5  # work that ends sooner shows no bar

Update = Callable[[int], None]  # is called with the number of units that are done so far


@contextmanager
def progress_bar(total: int, unit: str, shown: bool) -> Iterator[Update]:
    """Yield the function that advances the bar."""
    start_time = time.monotonic()
    bar: Any = None
    with ExitStack() as stack:

        def update(done: int) -> None:
            nonlocal bar
            if bar is not None:
                bar.update(done - bar.n)
            elif shown and done < total and time.monotonic() - start_time >= DELAY_SECONDS:
                # tqdm has a `delay` of its own, but short work should not wait for this import.
                from tqdm.auto import tqdm

                bar = stack.enter_context(tqdm(total=total, initial=done, unit=unit))

        yield update
