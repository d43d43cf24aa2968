"""`grade`. Kernels start slowly, so most tests look at one row of a class that is graded once."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from handing_in import notebook, write_files
from process_checks import has_ended, wait_until, written_pids

from plopp_widget import Exercise, grade, set_language
from plopp_widget.teaching.exercises.catalogue import LESSONS
from plopp_widget.teaching.grading import kernel
from plopp_widget.teaching.grading.assignment import teacher_material
from plopp_widget.teaching.grading.folder import grade_class
from plopp_widget.teaching.notebooks.writing import write_notebooks

NO_LIMIT = 86_400  # seconds for a notebook
EXERCISE_FILE = """
from plopp_widget import Exercise

def twice(n):
    return 2 * n

doubling = Exercise("double", twice, cases=[(1,), (5,)])
quadrupling = Exercise("quadruple", lambda n: twice(twice(n)), cases=[(1,), (5,)])
dozen = Exercise("dozen", 12)
"""
DOUBLE = "def double(n):\n    return n + n"
QUADRUPLE = "def quadruple(n):\n    return double(double(n))"
DOZEN = "dozen = quadruple(3)"
OWN = ["double", "quadruple", "dozen"]


def write_notebook(file, *cells):
    write_files(file.parent, {file.name: notebook(*cells)})


def snapshot(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


@pytest.mark.extended
def test_the_solutions_earn_every_point_and_the_blank_lessons_none(tmp_path):
    write_notebooks(tmp_path, "de", solutions=True)
    table = grade(tmp_path, seconds=NO_LIMIT).set_index("notebook")
    for lesson, exercises in LESSONS.items():
        solved, blank = table.loc[f"solutions/{lesson}.ipynb"], table.loc[f"{lesson}.ipynb"]
        assert (solved.points, solved.points + solved.stretch) == (solved.out_of, len(exercises))
        assert solved.flagged.endswith("those of Plopp's solutions. The points were given.")
        assert (solved.notes, blank.flagged, blank.points, blank.stretch) == ("", "", 0, 0)
    assert "none of Plopp's lessons" in table.problem["index.ipynb"]


@pytest.fixture(scope="module")
def own_class(tmp_path_factory):
    """A class graded on a teacher's own exercises: the DataFrame, and the saved worksheet."""
    home = tmp_path_factory.mktemp("own")
    (home / "tasks.py").write_text(EXERCISE_FILE)
    folder = home / "class"
    write_notebook(
        folder / "Jörg Müller/noisy.ipynb",
        "from tasks import doubling\nfrom mine import plus\ndoubling.check(lambda n: plus(n, n))",
        "name = input('Who are you?')",
        "for n in range(200_000):\n    print('again' * 100)",
        "import os\nos.remove('mine.py')\nopen('noisy.ipynb', 'w').close()\nexit()",
        "def quadruple(n):\n    return 4 * n",
        DOZEN,
    )
    (folder / "Jörg Müller/mine.py").write_text("from operator import add as plus")
    write_notebook(
        folder / "=1+1.ipynb",
        "from plopp_widget import Exercise",
        "def double(n):\n    return n\nExercise('double', double, [(1,)]).check(double)",
        "Exercise('easy', 1).check(1)",
        QUADRUPLE,
        DOZEN,
    )
    write_notebook(folder / "007.ipynb", DOUBLE, "import os\nos._exit(1)", QUADRUPLE, DOZEN)
    (folder / "cut.ipynb").write_text('{"cells": [{"cell_')
    before = snapshot(folder)
    table = grade(
        folder,
        exercises=home / "tasks.py",
        seconds=NO_LIMIT,
        language="de",
        output=home / "noten.xlsx",
    )
    assert snapshot(folder) == before
    return table.set_index("notebook"), openpyxl.load_workbook(home / "noten.xlsx").active


def test_input_a_flood_of_output_and_exit_cost_nothing(own_class):
    row = own_class[0].loc["Jörg Müller/noisy.ipynb"]
    assert list(row[OWN]) == [1, 1, 1]
    assert row.notes.startswith("Codezelle 2 (name = input(")


def test_a_cell_that_ends_python_is_left_out(own_class):
    row = own_class[0].loc["007.ipynb"]
    assert list(row[OWN]) == [1, 1, 1]
    assert "Codezelle 2 (import os) wurde teilweise ausgelassen" in row.notes


def test_only_the_teachers_exercises_count_and_a_wrong_helper_does_not_cost_a_number(own_class):
    row = own_class[0].loc["'=1+1.ipynb"]
    assert list(row[OWN]) == [0, 1, 1]
    assert row.notes.startswith("double: `double(1)` liefert `1` statt `2`")
    assert row.notes.endswith("(--exercises): easy")


def test_a_damaged_notebook_is_a_row_without_points(own_class):
    row = own_class[0].loc["cut.ipynb"]
    assert row.problem == "Die Datei ist beschädigt oder kein Notebook."
    assert row.points is pd.NA


def test_the_workbook_holds_numbers_as_numbers_and_text_as_text(own_class):
    heading, *rows = own_class[1].rows
    assert [cell.value for cell in heading[:8]] == [
        *("Notebook", "Lektion", "Punkte", "von", "Zusatz"),
        *OWN,
    ]
    assert [(row[0].value, row[0].data_type, row[2].value) for row in rows] == [
        ("007.ipynb", "s", 3),
        ("=1+1.ipynb", "s", 2),
        ("cut.ipynb", "s", None),
        ("Jörg Müller/noisy.ipynb", "s", 3),
    ]


def test_the_notebook_that_was_handed_out_can_supply_the_exercises(tmp_path):
    write_notebook(file := tmp_path / "task.ipynb", "double(1)", EXERCISE_FILE)
    with pytest.warns(UserWarning, match="code cell 1 of .* raised NameError"):
        assert [exercise.name for exercise in teacher_material(file, tmp_path).exercises] == OWN


def test_the_coding_line_of_a_file_of_exercises_is_heeded(tmp_path):
    code = "# coding: cp1251\nfrom plopp_widget import Exercise\nfirst = Exercise('дюжина', 12)"
    (file := tmp_path / "exercises.py").write_text(code, "cp1251")
    assert [exercise.name for exercise in teacher_material(file, tmp_path).exercises] == ["дюжина"]


def test_endless_cells_and_answers_cost_only_themselves(tmp_path, monkeypatch):
    """Time runs out when the code says that it is stuck, however slow the computer is."""
    stuck_file, interrupted_file = tmp_path / "stuck", tmp_path / "interrupted again"
    wait_for_reply = kernel.Kernel._wait_for_reply

    def wait_unless_stuck(self, seconds):
        while not (reply := wait_for_reply(self, 0.1)):
            if stuck_file.exists() or interrupted_file.exists():
                stuck_file.unlink(missing_ok=True)
                interrupted_file.unlink(missing_ok=True)
                break
        return reply

    def hang(file):
        return f"open({str(file)!r}, 'w').close(); [time.sleep(5) for _ in iter(int, 1)]"

    monkeypatch.setattr(kernel.Kernel, "_wait_for_reply", wait_unless_stuck)
    write_notebook(
        tmp_path / "class/a.ipynb",
        f"import time\ndef forever(n):\n    {hang(stuck_file)}",
        f"dozen = 12\n{hang(stuck_file)}",
        f"try:\n    {hang(stuck_file)}\nexcept KeyboardInterrupt:\n    {hang(interrupted_file)}",
    )
    exercises = [Exercise("forever", abs, [(1,)]), Exercise("dozen", 12)]
    row = grade(tmp_path / "class", exercises=exercises, seconds=NO_LIMIT).iloc[0]
    assert (row.forever, row.dozen, row.problem) == (0, 1, "")
    assert row.flagged.startswith("forever: the check did not finish")
    assert "Code cell 2 (dozen = 12) ran too long" in row.notes
    assert "Code cell 3 (try:) was left out" in row.notes


def test_a_notebook_whose_time_runs_out_is_a_row(tmp_path):
    write_notebook(
        tmp_path / "a.ipynb",
        *[f"import time\ntime.sleep(1000 + {n})" for n in range(30)],
        "dozen = 12",
    )
    row = grade(tmp_path, exercises=[Exercise("dozen", 12)], seconds=0.2).iloc[0]
    assert row.problem == "Not graded to the end: its 0.2 seconds ran out."
    assert row.points is pd.NA


def test_a_kernel_that_cannot_start_is_a_row(tmp_path, monkeypatch):
    write_notebook(tmp_path / "a.ipynb", "dozen = 12")
    monkeypatch.setitem(kernel._ENVIRONMENT, "PYTHONHOME", str(tmp_path))
    row = grade(tmp_path, exercises=[Exercise("dozen", 12)]).iloc[0]
    assert re.match("Python could not be started.*the kernel does not answer", row.problem)


def write_stuck_notebook(file, pid_folder):
    """It starts a child process, writes both process ids, and then is stuck in C code."""
    code = f"""
import os, subprocess, sys
command = [sys.executable, "-c", "import time; time.sleep(600)"]
for pid in os.getpid(), subprocess.Popen(command, start_new_session=True).pid:
    open(os.path.join({str(pid_folder)!r}, f"{{pid}}.pid"), "w").close()
sum(range(10**15))"""
    write_notebook(file, code)


def test_an_interrupt_ends_the_kernels(tmp_path, monkeypatch):
    write_stuck_notebook(tmp_path / "a.ipynb", tmp_path)
    (tmp_path / "b.ipynb").write_text("damaged, and so reported at once")

    def interrupt(graded):
        wait_until(lambda: len(written_pids(tmp_path)) == 2)
        raise KeyboardInterrupt

    monkeypatch.setattr("os.cpu_count", lambda: 2)
    with pytest.raises(KeyboardInterrupt):
        grade_class(tmp_path, [Exercise("dozen", 12)], NO_LIMIT, "en", None, interrupt)
    wait_until(lambda: all(map(has_ended, written_pids(tmp_path))))


def test_sigterm_to_the_command_leaves_no_process_and_no_temporary_file(tmp_path):
    write_stuck_notebook(tmp_path / "class/a.ipynb", tmp_path)
    (tmp_path / "tasks.py").write_text(EXERCISE_FILE)
    (temporary := tmp_path / "tmp").mkdir()
    options = f"--exercises={tmp_path / 'tasks.py'}", f"--seconds={NO_LIMIT}"
    command = [sys.executable, "-m", "plopp_widget", "grade", tmp_path / "class", *options]
    with subprocess.Popen(command, env=os.environ | {"TMPDIR": str(temporary)}) as process:
        try:
            wait_until(lambda: len(written_pids(tmp_path)) == 2)
            assert os.listdir(temporary)
        finally:
            process.terminate()
    assert process.returncode == -signal.SIGTERM
    assert os.listdir(temporary) == []
    wait_until(lambda: all(map(has_ended, written_pids(tmp_path))))


def test_grade_runs_inside_a_notebooks_event_loop_and_expands_a_tilde(tmp_path, monkeypatch):
    for variable in "HOME", "USERPROFILE":
        monkeypatch.setenv(variable, str(tmp_path))
    write_notebook(tmp_path / "class/a.ipynb", "dozen = 12")
    (tmp_path / "tasks.py").write_text(EXERCISE_FILE)

    async def cell():
        return grade("~/class", exercises="~/tasks.py", seconds=NO_LIMIT, output="~/grades.xlsx")

    with ThreadPoolExecutor() as pool:  # Playwright may be running a loop in this thread
        assert pool.submit(asyncio.run, cell()).result().dozen.tolist() == [1]
    assert (tmp_path / "grades.xlsx").exists()


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"folder": "nowhere"}, FileNotFoundError, "nowhere is not a folder"),
        ({"folder": "empty"}, FileNotFoundError, "no notebook"),
        ({"seconds": float("nan")}, ValueError, "seconds must be"),
        ({"output": "grades.csv"}, ValueError, r"must end in \.xlsx"),
        ({"output": "nowhere/grades.xlsx"}, FileNotFoundError, "no folder nowhere"),
        ({"lessons": "flood"}, ValueError, "one of 05-flood-fill"),
        ({"seconds": "1"}, TypeError, "seconds must be a number"),
        ({"output": "protected.xlsx"}, PermissionError, "write-protected"),
        ({"output": "folder.xlsx"}, OSError, "does not name one"),
        ({"exercises": "broken.py"}, ValueError, "could not be run: ZeroDivisionError"),
        ({"exercises": "a.ipynb"}, ValueError, "defines no exercise"),
        ({"exercises": [abs]}, TypeError, "list of Exercise"),
        ({"exercises": [Exercise("a", 1), Exercise("a", 2)]}, ValueError, "two exercises"),
    ],
)
def test_bad_arguments_are_refused_before_grading_and_in_the_default_language(
    tmp_path, monkeypatch, options, error, words
):
    monkeypatch.chdir(tmp_path)
    write_notebook(tmp_path / "a.ipynb", "%load_ext nothing\nx = 1")
    Path("broken.py").write_text("1 / 0")
    Path("empty").mkdir()
    Path("folder.xlsx").mkdir()
    Path("protected.xlsx").touch(0o444)
    monkeypatch.setattr(ThreadPoolExecutor, "submit", lambda *_: pytest.fail("grading began"))
    with pytest.raises(error, match=words) as in_english:
        grade(**{"folder": ".", **options})
    set_language("de")
    with pytest.raises(error) as in_german:
        grade(**{"folder": ".", **options})
    assert str(in_german.value) != str(in_english.value)
