"""Small jobs run as plain Python, large ones compile and say so, and the cache cannot break."""

import os
import subprocess
import sys
from textwrap import dedent

import gymnasium
import joblib
import numpy as np
import pytest
from backends import without_numba

from plopp_widget import Game
from plopp_widget.batch.backends import all_units, new_batch
from plopp_widget.fast import checksum
from plopp_widget.fast.compiler import MARKED, CompileUnit, Matrix, as_plain, jit

NOTICE = "Plopp is compiling its code for simulations"
PROGRAM = """
from plopp_widget.fast.compiler import CompileUnit, jit

UNIT = CompileUnit("play", seconds=10)

@UNIT.entry
@jit
def twice(number: int) -> int:
    return 2 * number
"""


def python(code, folder=None, **environment):
    """What a new process prints, with its stderr. In `folder`, it can import `program`."""
    environment = {**os.environ, **environment}
    if folder:
        (folder / "program.py").write_text(PROGRAM)
        environment["PYTHONPATH"] = os.pathsep.join([str(folder), *sys.path])
        environment["NUMBA_CACHE_DIR"] = str(folder / "cache")
        code = f"import sys\nfrom program import UNIT, twice\n{dedent(code)}"
    command = [sys.executable, "-u", "-c", dedent(code)]
    return subprocess.check_output(command, text=True, env=environment, stderr=subprocess.STDOUT)


def compiles(folder, before="", **environment):
    """Whether a large job had to compile. Either way it must end up compiled, and be right."""
    code = f"{dedent(before)}\nUNIT.expect(11); print(UNIT.is_compiled, twice(2))"
    said = python(code, folder, **environment)
    assert said.endswith("True 4\n")
    return NOTICE in said


@pytest.mark.xdist_group("kernel")
def test_every_unit_compiles():
    for unit in all_units():
        unit.compile()
        assert unit.is_compiled, unit.name


def test_small_jobs_neither_import_numba_nor_say_anything():
    code = """
        import sys, time, warnings, gymnasium
        warnings.filterwarnings("ignore", "The training has failed")
        time.process_time = lambda: 0  # so that a slow machine does not make these jobs large
        from plopp_widget import *
        simulate_moves(["greedy", value_bot(lambda after: after.score)], 5, progress=False)
        tournament(["greedy", "random"], 5, progress=False)
        rollouts(Game(), 20), rank_moves(Game()), train_expert(games=1, progress=False)
        gymnasium.make_vec("plopp_widget.rl:Plopp-v0", 4).reset()
        print("numba" in sys.modules)"""
    assert python(code) == "False\n"


@pytest.mark.parametrize(
    ("job", "units"),
    [
        ("simulate('greedy', 10_000)", {"play"}),
        ("simulate_pops('greedy', 100_000)", {"play", "history"}),
        ("tournament(['greedy', 'random'], 5000)", {"play"}),
        ("rollouts(Game(), 100_000)", {"play"}),
        ("simulate(value_bot(len), 2000)", {"afterstates"}),
        ("simulate(get_bot('expert', effort=0), 200)", {"quick_search"}),
        ("simulate(['skilled', 'novice'], 200)", {"search"}),
        ("rank_moves(Game(), effort=5_000_000)", {"search"}),
        ("review(replay(simulate('random', 1).iloc[0]))", {"search"}),
        ("simulate('expert', 1)", {"search"}),
        ("train_expert()", {"training"}),
        ("gymnasium.make_vec('plopp_widget.rl:Plopp-v0', 16384)", {"play", "observations"}),
    ],
)
def test_a_large_job_compiles_before_it_begins(job, units, monkeypatch):
    import plopp_widget
    from plopp_widget.fast import compiler

    class Asked(BaseException):
        pass

    def compile(unit):
        asked.add(unit.name)
        assert unit._plain_seconds < 1 and asked <= units
        if asked == units:
            raise Asked

    asked = set()
    monkeypatch.setattr(compiler, "_plain_seconds_left", np.inf)
    monkeypatch.setattr(compiler.time, "process_time", iter(np.arange(1000) / 1e3).__next__)
    monkeypatch.setattr(CompileUnit, "compile", compile)
    monkeypatch.setattr(CompileUnit, "_load_from_cache", lambda unit: None)
    for unit in all_units():
        monkeypatch.setattr(unit, "_compiled", {})
        monkeypatch.setattr(unit, "_plain_seconds", 0)
    names = {name: getattr(plopp_widget, name) for name in plopp_widget.__all__}
    with pytest.raises(Asked):
        eval(job, {"gymnasium": gymnasium, **names})


def test_many_small_calls_compile_once_they_have_taken_as_long(tmp_path):
    code = """
        import itertools, time
        time.process_time = itertools.count().__next__  # each call takes a second
        print(*(int(twice(0) + UNIT.is_compiled) for _ in range(13)), sep="")"""
    said = python(code, tmp_path)
    assert (said.count(NOTICE), said.split()[-1]) == (1, "0000000000011")


@pytest.mark.extended
def test_a_job_of_middle_size_uses_the_cache_but_does_not_compile(tmp_path):
    code = "UNIT.expect(7); print(UNIT.is_compiled, twice(2))"
    assert python(code, tmp_path) == "False 4\n"
    assert compiles(tmp_path)
    assert python(code, tmp_path) == "True 4\n"


def test_the_cache_is_not_used_after_a_change_to_the_source(tmp_path):
    changed = "from plopp_widget.fast import checksum; checksum._FOLDERS_WITH_MARKED_CODE = ()"
    assert [compiles(tmp_path, before) for before in ("", "", changed)] == [True, False, True]


def test_the_caches_checksum_covers_all_marked_code():
    folders = [f"plopp_widget/{folder}" for folder in checksum._FOLDERS_WITH_MARKED_CODE]
    modules = {function.__module__ for function in MARKED} - {__name__}
    assert {module.rpartition(".")[0].replace(".", "/") for module in modules} == set(folders)


def test_a_process_that_is_forked_during_a_compile_goes_on_in_plain_python(tmp_path):
    code = """
        import os, signal
        from plopp_widget.fast import compiler
        compiler._lock.acquire()  # so that the compile cannot end
        UNIT.compile_in_background()
        if not os.fork():
            signal.alarm(120)
            UNIT.expect(11)
            print(UNIT.is_compiled, twice(2))
            os._exit(0)
        os.wait()"""
    assert python(code, tmp_path).endswith("False 4\n")


def test_at_exit_a_compile_in_the_background_is_kept_out_of_llvm(tmp_path):
    """Exit handlers run in reverse order, so this one runs after Plopp's."""
    code = """
    import atexit, threading
    from llvmlite.binding import ffi
    atexit.register(lambda: print(ffi.lib._lock._lock._is_owned()))
    from plopp_widget.bots.expert.search import SEARCH
    from plopp_widget.fast import compiler
    SEARCH.compile_in_background()
    while not compiler._imported_numba:
        threading.Event().wait(0.05)
    """
    assert python(code, NUMBA_CACHE_DIR=str(tmp_path)) == "True\n"


@pytest.mark.xdist_group("kernel")
def test_games_go_on_alike_when_compiled_midway():
    def play(envs, steps):
        return [envs.step(envs.action_masks().argmax(axis=1))[:3] for _ in range(steps)]

    compiled, switching = (gymnasium.make_vec("plopp_widget.rl:Plopp-v0", 4) for _ in range(2))
    compiled.reset(seed=0)
    with without_numba():
        switching.reset(seed=0)
        steps = play(switching, 5)
    np.testing.assert_equal(steps + play(switching, 25), play(compiled, 30))


def test_a_batch_that_is_loaded_read_only_gets_arrays_that_compiled_code_may_write(tmp_path):
    batch = new_batch(Game(2), record=True)
    batch.reset(np.arange(3, dtype=np.uint64))
    joblib.dump(batch, tmp_path / "batch")
    loaded = joblib.load(tmp_path / "batch", mmap_mode="r")
    written = loaded._games, loaded._scratch, loaded._histories, loaded.scores
    assert all(array.flags.writeable for array in written)


def test_a_warning_shows_at_once_while_the_compiler_works(tmp_path):
    code = """
        import threading, warnings
        from plopp_widget.fast import numba_backend
        inferring, warned = threading.Event(), threading.Event()

        def pause(*arguments, compile=numba_backend._compile_callee):
            inferring.set(), warned.wait()
            return compile(*arguments)

        numba_backend._compile_callee = pause
        UNIT.compile_in_background()
        inferring.wait()
        warnings.warn("Interrupted")"""
    assert "UserWarning: Interrupted" in python(code, tmp_path)


def test_under_a_time_limit_it_compiles_once_a_move_has_used_its_allowance(tmp_path):
    code = """
        import itertools, time
        from plopp_widget.fast.compiler import limit_plain_time
        time.process_time = itertools.count().__next__  # each call takes a second
        for calls in 2, 2, 4:
            limit_plain_time(2.5)
            print(*(int(twice(0) + UNIT.is_compiled) for _ in range(calls)), sep="")"""
    said = python(code, tmp_path).split()
    assert [*said[:2], said[-1]] == ["00", "00", "0001"]


@pytest.mark.extended
def test_a_damaged_cache_is_made_again(tmp_path):
    compiles(tmp_path)
    for pattern in "*.nbi", "*.nbc":
        files = list(tmp_path.rglob(pattern))
        assert files
        for file in files:
            file.write_bytes(b"")
        assert compiles(tmp_path)
    assert not compiles(tmp_path)


def test_it_works_with_a_full_disk(tmp_path):
    full = """
        import resource, signal
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))"""
    assert compiles(tmp_path, full, PYTHONDONTWRITEBYTECODE="1")
    assert not list(tmp_path.rglob("*.nbc"))


def test_it_works_with_nowhere_to_write(tmp_path):
    """A file stands where the cache would go, since root could write to a read-only folder."""
    (tmp_path / "cache").touch()
    only_there = {"NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator"}
    assert compiles(tmp_path, **only_there) and compiles(tmp_path, **only_there)


def test_an_interrupt_ends_the_wait_and_leaves_numba_whole(tmp_path):
    interrupted = """
        import signal, threading
        signal.signal(signal.SIGINT, signal.default_int_handler)
        caught = threading.Event()

        def interrupt(event, details):
            if event == "import" and details[0] == "numba.core.decorators":
                signal.raise_signal(signal.SIGINT)
                caught.wait()

        sys.addaudithook(interrupt)
        try:
            UNIT.expect(11)
        except KeyboardInterrupt:
            assert (UNIT.is_compiled, twice(2)) == (False, 4)
            caught.set()
        assert caught.is_set()"""
    assert compiles(tmp_path, interrupted)


@pytest.mark.parametrize(
    ("before", "environment", "warning"),
    [
        ("sys.modules['numba'] = None", {}, False),
        ("", {"NUMBA_DISABLE_JIT": "1"}, False),
        ("sys.modules['numba.core.codegen'] = None", {}, True),
    ],
)
def test_without_a_working_numba_it_runs_as_plain_python(before, environment, warning, tmp_path):
    code = f"{before}\nUNIT.expect(11); print(UNIT.is_compiled, twice(2))"
    said = python(code, tmp_path, **environment)
    assert said.endswith("False 4\n") and NOTICE not in said
    assert ("Numba could not compile" in said) == warning


def test_rollouts_need_no_pandas():
    code = "import sys, plopp_widget as p; p.rollouts(p.Game(), 3); print('pandas' in sys.modules)"
    assert python(code) == "False\n"


def test_plain_code_writes_to_the_array_and_computes_with_whole_python_numbers():
    @jit
    def double(rows: Matrix) -> int:
        for row in range(len(rows)):
            rows[row][0] *= 2
        return rows[0][0] << 70

    rows = np.array([[3, 1], [4, 1]])
    assert double(as_plain(rows)) == 6 << 70
    assert rows.tolist() == [[6, 1], [8, 1]]
