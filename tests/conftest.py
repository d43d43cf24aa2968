"""What all tests share: seeded Hypothesis, one browser a worker, and the order of the work."""

import asyncio
import os

import pytest
from hypothesis import settings

from plopp_widget import set_language
from plopp_widget.fast import numba_backend
from plopp_widget.fast.compiler import compile_eagerly
from plopp_widget.teaching.checking.lesson_progress import PROGRESS

os.environ.setdefault("MPLBACKEND", "agg")
numba_backend.CHECK_TYPES = True
compile_eagerly()  # so that the tests' small jobs reach the compiled code too

settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    """A test that sets another language does not pass it on."""
    yield
    set_language("en")


@pytest.fixture(autouse=True)
def no_lesson():
    """A test that starts a lesson, or solves an exercise, does not pass that on."""
    yield
    PROGRESS.lesson.clear()
    PROGRESS.done.clear()


@pytest.fixture(scope="session")
def browser():
    """A thread can hold only one Playwright, so every test takes its browser from here."""
    from chromium import chromium

    with chromium() as launched:
        yield launched


@pytest.fixture
def no_running_loop():
    """For a test with an event loop of its own. Playwright leaves its loop marked as running."""
    loop = asyncio._get_running_loop()
    asyncio._set_running_loop(None)
    yield
    asyncio._set_running_loop(loop)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A file's tests stay on one worker, with its fixtures. Long tests start first."""

    def is_notebook(item):
        return item.path.name == "test_notebooks.py"

    in_browser = {item.path for item in items if "browser" in getattr(item, "fixturenames", ())}
    items.sort(key=lambda item: (item.path not in in_browser, not is_notebook(item)))
    for item in items:
        if not is_notebook(item) and not item.get_closest_marker("xdist_group"):
            item.add_marker(pytest.mark.xdist_group(item.path.stem))
