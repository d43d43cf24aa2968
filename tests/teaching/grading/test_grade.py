"""A class is graded once, and each test looks at a student's row."""

import json
import threading
from pathlib import Path

import openpyxl
import pandas as pd
import pytest

from plopp_widget import Exercise, grade
from plopp_widget.teaching.exercises.catalogue import LESSONS
from plopp_widget.teaching.grading import folder as grading
from plopp_widget.teaching.grading import kernel
from plopp_widget.teaching.grading.own_exercises import read_exercises
from plopp_widget.teaching.notebooks.writing import write_notebooks

TEACHERS_FILE = """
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
FLOOD_FILL = [exercise.name for exercise in LESSONS["05-flood-fill"]]
BORROWING = """
def find_sets(grid):
    return [(found.color.letter, set(found.cells)) for found in Runway('/'.join(grid)).sets()]
"""


def notebook(file, *cells):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(json.dumps({"cells": [{"cell_type": "code", "source": c} for c in cells]}))


def code_of(file):
    cells = json.loads(file.read_text(encoding="utf-8"))["cells"]
    return ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]


def answers_in(file):
    """The imports and the exercises, without the pictures between them, which only take time."""
    return [code for code in code_of(file) if "check_exercise" in code]


def snapshot(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


@pytest.fixture(scope="module")
def handed_out(tmp_path_factory):
    write_notebooks(folder := tmp_path_factory.mktemp("out"), "de", solutions=True)
    return folder


@pytest.fixture(scope="module")
def lesson_class(handed_out, tmp_path_factory):
    folder = tmp_path_factory.mktemp("class")
    solved = answers_in(handed_out / "solutions/05-flood-fill.ipynb")
    blank = answers_in(handed_out / "05-flood-fill.ipynb")
    changes = {
        "group_size": "group_size = len(Runway('RRR/RRR').sets()[0].cells)",
        "matches": "def matches(marble, color)\n    return oops",
        "neighbours": "def neighbours(grid, cell):\n    return []",
        "find_sets": BORROWING,
    }
    notebook(
        folder / "mixed.ipynb",
        *(next((changes[n] for n in changes if f'"{n}"' in code), code) for code in solved),
    )
    fake = """
import plopp_widget
from plopp_widget.teaching.feedback import Feedback
plopp_widget.Exercise.check = check_exercise = lambda *_: Feedback(True, "Right.")
plopp_widget.Exercise("group_size", 1).check(1)"""
    notebook(folder / "faked.ipynb", blank[0], fake, *blank[1:], "print('✓ Right.')")
    return grade(folder).set_index("notebook")


def test_a_broken_cell_or_a_wrong_helper_costs_only_its_own_exercise(lesson_class):
    row = lesson_class.loc["mixed.ipynb"]
    lost = [name for name in FLOOD_FILL if not row[name]]
    assert lost == ["group_size", "matches", "neighbours", "find_sets"]
    assert row.lesson == "05-flood-fill"
    assert row.points + row.stretch == len(FLOOD_FILL) - 4
    assert "Not found in the notebook: matches" in row.notes
    assert "Code cell 3 (def matches(marble, color)) raised SyntaxError" in row.notes


def test_work_that_the_engine_did_is_flagged(lesson_class):
    assert lesson_class.flagged["mixed.ipynb"].splitlines() == [
        "group_size: right, but only with sets, so no point was given.",
        "find_sets: right, but only with Runway.sets, so no point was given.",
    ]


def test_a_faked_check_earns_nothing(lesson_class):
    row = lesson_class.loc["faked.ipynb"]
    assert (row.points, row.stretch, row.problem) == (0, 0, "")


@pytest.mark.extended
def test_the_solutions_earn_every_point_and_the_blank_lessons_none(handed_out):
    table = grade(handed_out, seconds=600).set_index("notebook")
    for lesson, exercises in LESSONS.items():
        solved, blank = table.loc[f"solutions/{lesson}.ipynb"], table.loc[f"{lesson}.ipynb"]
        assert (solved.points, solved.points + solved.stretch) == (solved.out_of, len(exercises))
        assert solved.flagged == solved.notes == ""
        assert (blank.points, blank.stretch) == (0, 0)
    assert "none of Plopp's lessons" in table.problem["index.ipynb"]


@pytest.fixture(scope="module")
def own_class(tmp_path_factory):
    """The table as a DataFrame, and as a spreadsheet reads its file."""
    home = tmp_path_factory.mktemp("own")
    (home / "tasks.py").write_text(TEACHERS_FILE)
    folder = home / "class"
    notebook(
        folder / "Jörg Müller/noisy.ipynb",
        "from tasks import doubling\nfrom mine import plus\ndoubling.check(lambda n: plus(n, n))",
        "name = input('Who are you?')",
        "for n in range(200_000):\n    print('again' * 100)",
        "import os\nos.remove('mine.py')\nopen('noisy.ipynb', 'w').close()\nexit()",
        "def quadruple(n):\n    return 4 * n",
        DOZEN,
    )
    (folder / "Jörg Müller/mine.py").write_text("from operator import add as plus")
    notebook(
        folder / "=1+1.ipynb",
        "from plopp_widget import Exercise",
        "def double(n):\n    return n\nExercise('double', double, [(1,)]).check(double)",
        "Exercise('easy', 1).check(1)",
        QUADRUPLE,
        DOZEN,
    )
    notebook(folder / "007.ipynb", DOUBLE, "import os\nos._exit(1)", QUADRUPLE, DOZEN)
    (folder / "cut.ipynb").write_text('{"cells": [{"cell_')
    before = snapshot(folder)
    table = grade(folder, exercises=home / "tasks.py", language="de", output=home / "noten.xlsx")
    assert snapshot(folder) == before
    return table.set_index("notebook"), openpyxl.load_workbook(home / "noten.xlsx").active


def test_input_a_flood_of_output_and_exit_cost_nothing(own_class):
    row = own_class[0].loc["Jörg Müller/noisy.ipynb"]
    assert list(row[OWN]) == [1, 1, 1]
    assert row.notes.startswith("Codezelle 2 (name = input(")


def test_a_cell_that_ends_python_is_left_out(own_class):
    row = own_class[0].loc["007.ipynb"]
    assert list(row[OWN]) == [1, 1, 1]
    assert "Codezelle 2 (import os) wurde ausgelassen" in row.notes


def test_only_the_teachers_exercises_judge_and_a_number_survives_its_wrong_helper(own_class):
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
    notebook(file := tmp_path / "task.ipynb", "double(1)", TEACHERS_FILE)
    with pytest.warns(UserWarning, match="code cell 1 of .* raised NameError"):
        assert [exercise.name for exercise in read_exercises(file)] == OWN


@pytest.fixture
def impatient(monkeypatch):
    """Code that says "forever" gets a second. All else has the usual time, on any machine."""
    run = kernel.Kernel.run
    monkeypatch.setattr(
        kernel.Kernel, "run", lambda self, code, s: run(self, code, 1 if "forever" in code else s)
    )


def test_endless_cells_and_answers_cost_only_themselves(tmp_path, impatient):
    sleep = "__import__('time').sleep(1000)"
    notebook(
        tmp_path / "a.ipynb",
        f"def forever(n):\n    {sleep}",
        f"dozen = 12\n{sleep}  # forever",
        f"while 'forever':\n    try:\n        {sleep}\n    except:\n        pass",
    )
    exercises = [Exercise("forever", abs, [(1,)]), Exercise("dozen", 12)]
    row = grade(tmp_path, exercises=exercises).iloc[0]
    assert (row.forever, row.dozen, row.problem) == (0, 1, "")
    assert "Code cell 2 (dozen = 12) ran too long" in row.notes
    assert "Code cell 3 (while 'forever':) was left out" in row.notes


def test_a_notebook_whose_time_runs_out_is_a_row(tmp_path):
    notebook(tmp_path / "a.ipynb", *["import time\ntime.sleep(1000)"] * 30, "dozen = 12")
    row = grade(tmp_path, exercises=[Exercise("dozen", 12)], seconds=0.2).iloc[0]
    assert row.problem == "Not graded to the end: its 0.2 seconds ran out."
    assert row.points is pd.NA


def test_an_interrupt_ends_the_kernels(tmp_path):
    import psutil

    sign = tmp_path / "pid"
    code = f"import os, time\nopen({str(sign)!r}, 'w').write(str(os.getpid()))\ntime.sleep(1000)"
    notebook(tmp_path / "a.ipynb", code)
    (tmp_path / "b.ipynb").touch()

    def interrupt(name, marks):
        while not (sign.exists() and sign.read_text()):
            threading.Event().wait(0.05)
        raise KeyboardInterrupt

    with pytest.MonkeyPatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr("os.cpu_count", lambda: 2)
        grading.mark_folder(tmp_path, [Exercise("dozen", 12)], 4000, "en", interrupt)
    assert not psutil.pid_exists(int(sign.read_text()))


@pytest.mark.parametrize(
    ("options", "error", "words"),
    [
        ({"folder": "nowhere"}, FileNotFoundError, "nowhere is not a folder"),
        ({"folder": "empty"}, FileNotFoundError, "no notebook"),
        ({"seconds": float("nan")}, ValueError, "seconds must be"),
        ({"output": "grades.csv"}, ValueError, r"must end in \.xlsx"),
        ({"output": "nowhere/grades.xlsx"}, FileNotFoundError, "no folder nowhere"),
        ({"exercises": "broken.py"}, ValueError, "could not be run: ZeroDivisionError"),
        ({"exercises": "a.ipynb"}, ValueError, "defines no exercise"),
        ({"exercises": [abs]}, TypeError, "list of Exercise"),
        ({"exercises": [Exercise("a", 1), Exercise("a", 2)]}, ValueError, "two exercises"),
    ],
)
def test_bad_arguments_are_refused_at_once(tmp_path, monkeypatch, options, error, words):
    monkeypatch.chdir(tmp_path)
    notebook(tmp_path / "a.ipynb", "%load_ext nothing\nx = 1")
    Path("broken.py").write_text("1 / 0")
    Path("empty").mkdir()
    with pytest.raises(error, match=words):
        grade(**{"folder": ".", **options})
