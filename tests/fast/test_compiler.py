"""Numba is loaded late, its cache follows the source, and neither can break for good."""

import os
import subprocess
import sys
from textwrap import dedent

import numpy as np
import pytest

from plopp_widget import Game, rollouts
from plopp_widget.fast.compiler import compiled, is_ready, jit, plain

INNER = """
from plopp_widget.fast.compiler import jit_inline
STEP = 1

@jit_inline
def grown(number):
    return number + STEP
"""
OUTER = """
import inner
from plopp_widget.fast.compiler import compiled, jit

@jit
def twice(number):
    return 2 * inner.grown(number)

def report():
    result = compiled(twice)(1)
    print(result, "loaded" if compiled(twice).dispatcher.stats.cache_hits else "compiled")
"""


def python(code, folder=None, **environment):
    environment = {**os.environ, "NUMBA_CACHE_DIR": ""} | environment
    if folder:
        environment["PYTHONPATH"] = os.pathsep.join([str(folder), *sys.path])
    command = [sys.executable, "-c", dedent(code)]
    return subprocess.check_output(command, text=True, env=environment).strip()


@pytest.fixture
def project(tmp_path):
    (tmp_path / "inner.py").write_text(INNER)
    (tmp_path / "outer.py").write_text(OUTER)
    return tmp_path


def report(project, before="", **environment):
    return python(f"{dedent(before)}\nimport outer; outer.report()", project, **environment)


def test_the_cache_follows_what_a_function_reaches_and_nothing_else(project):
    assert report(project) == "4 compiled"
    (project / "inner.py").write_text(INNER + "UNUSED = 1\n")
    assert report(project) == "4 loaded"
    (project / "inner.py").write_text(INNER.replace("STEP = 1", "STEP = 5"))
    assert report(project) == "12 compiled"


def test_a_damaged_cache_is_made_again(project):
    report(project)
    for pattern in "*.nbi", "*.nbc":
        files = list(project.rglob(pattern))
        assert files
        for file in files:
            file.write_bytes(b"")
        assert report(project) == "4 compiled"
    assert report(project) == "4 loaded"


def test_it_works_with_a_full_disk(project):
    full = """
        import resource, signal
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"""
    assert report(project, full, PYTHONDONTWRITEBYTECODE="1") == "4 compiled"
    assert not list(project.rglob("*.nbc"))


def test_it_works_with_nowhere_to_write(project):
    """Files stand where the caches would go, since root could write to a read-only folder."""
    for blocked in "__pycache__", "home":
        (project / blocked).touch()
    places = dict.fromkeys(["HOME", "XDG_CACHE_HOME"], str(project / "home"))
    assert report(project, **places) == "4 compiled"


def test_an_interrupt_while_numba_is_imported_leaves_it_whole(project):
    interrupted = """
        import signal, sys, outer
        signal.signal(signal.SIGINT, signal.default_int_handler)
        assert "numba" not in sys.modules

        def interrupt(event, details):
            if event == "import" and details[0] == "numba.core.decorators":
                signal.raise_signal(signal.SIGINT)

        sys.addaudithook(interrupt)
        try:
            outer.report()
        except KeyboardInterrupt:
            print("interrupted")"""
    assert report(project, interrupted) == "interrupted\n4 compiled"


def test_games_run_where_numba_is_missing():
    code = """
        import sys
        sys.modules["numba"] = None
        from plopp_widget import Game, rollouts
        print(rollouts(Game(seed=1), 3, "greedy").tolist(), "pandas" in sys.modules)"""
    assert python(code) == f"{rollouts(Game(seed=1), 3, 'greedy').tolist()} False"


@jit
def double(rows):
    for row in range(len(rows)):
        rows[row][0] *= 2
    return rows[0][0] << 40


def test_plain_code_writes_to_the_array_and_computes_with_whole_python_numbers():
    for run in plain, compiled:
        rows = np.array([[3, 1], [4, 1]], np.int32)
        assert run(double)(rows) == 6 << 40
        assert rows.tolist() == [[6, 1], [8, 1]]
    assert is_ready(double)
