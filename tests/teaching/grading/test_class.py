"""A whole class in a zip file from Moodle. It is graded once, since kernels start slowly."""

import json
import re

import openpyxl
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from handing_in import notebook, write_files, zipped

from plopp_widget import Exercise, cli, grade
from plopp_widget.teaching.exercises.catalogue import LESSONS
from plopp_widget.teaching.grading import notebook_grader
from plopp_widget.teaching.grading.assignment import Assignment
from plopp_widget.teaching.grading.results import ExerciseResult, Marks, NotebookResult
from plopp_widget.teaching.grading.submissions import read_submission
from plopp_widget.teaching.notebooks.writing import Edition

NO_LIMIT = 86_400  # seconds for a notebook
FILL, COUNT = "05-flood-fill", "06-combinatorics"
FILL_POINTS, COUNT_POINTS = (sum(not e.stretch for e in LESSONS[name]) for name in (FILL, COUNT))
BORROWING = """
from plopp_widget import Runway
def find_sets(grid):
    return [(found.color.letter, set(found.cells)) for found in Runway('/'.join(grid)).sets()]
"""
FAKING = """
import plopp_widget
plopp_widget.Exercise("group_size", 1).check(1)
plopp_widget.Exercise.check = check_exercise = lambda *_: plopp_widget.Feedback(True, "Right.")
"""
LUCK = [
    "dozen = 12\ndozen = 13",
    "for n in range(30):\n    check_exercise('placements', n)",
    "from math import factorial",
    "def choose(n, k):\n    return math.comb(n, k)",
    "def factorial(n): ...\ndef choose(n, k): ...",
    "red_chance = 0.25",
    "red_chance = Fraction(red_chance)",
]


def cells_of(lesson, solved=True):
    """The first cell, and those with the exercises by name. The others draw, which is slow."""
    cells = json.loads(Edition("en", solutions=True).notebook(lesson, solved))["cells"]
    first, *code = ["".join(cell["source"]) for cell in cells if cell["cell_type"] == "code"]
    checks = ((re.search(r'check_exercise\("(\w+)"', cell), cell) for cell in code)
    return {"first": first} | {check[1]: cell for check, cell in checks if check}


def lesson(name, cells, language="en"):
    return notebook(*cells, lesson=name, edition=2, language=language)


def without_check(cell):
    return cell.partition("check_exercise")[0]


def class_files():
    solved, blank = cells_of(FILL), cells_of(FILL, solved=False)
    wrong = {
        "group_size": "group_size = len(Runway('RRR/RRR').sets()[0].cells)\n" + blank["group_size"],
        "matches": "def matches(marble, color)\n    return oops",
        "neighbours": "def neighbours(grid, cell):\n    return ['<b>']",
        "find_sets": BORROWING,
    }
    untidy = {
        "first": solved["first"] + "\nfrom lib.mine import is_joker",
        "group_size": "group_size = later + 1\ncheck_exercise('group_size', group_size)",
        "matches": "input()\ndef matches(m, color):\n    return m == color or is_joker(m)",
        "neighbours": without_check(solved["neighbours"]) + "later = 5",
        "flood_fill": without_check(solved["flood_fill"]) + blank["flood_fill"],
    }
    spoiling = 'neighbours = neighbours(["RB", "BR"], (0, 0))', "sum = len = 0", "%reset -f"
    faked = json.loads(lesson(FILL, [blank["first"], FAKING, *list(blank.values())[1:]]))
    faked["cells"][2]["outputs"] = [{"data": {"text/plain": ["✓ Right."]}}]
    return {
        f"Ada_1_assignsubmission_file/{FILL}.txt": lesson(FILL, [*solved.values(), *spoiling]),
        "Ada_1_assignsubmission_file/old.ipynb": json.dumps(faked),
        "Ada_1_assignsubmission_file/own.ipynb": notebook("dozen = 12"),
        "Jörg_2_assignsubmission_file/a.ipynb": lesson(FILL, (solved | wrong).values(), "de"),
        "Cem_3_assignsubmission_file/a.ipynb": lesson(FILL, untidy.values()),
        "Cem_3_assignsubmission_file/lib/mine.py": "is_joker = 'W'.__eq__",
        "Cem_3_assignsubmission_file/b.ipynb": lesson(COUNT, [cells_of(COUNT)["first"], *LUCK]),
        "Dana_4_assignsubmission_file/own.py": "dozen = 12",
        "<i>Eli_5_assignsubmission_file/scan.pdf": "%PDF",
        "<i>Eli_5_assignsubmission_file/work.7z": "7z",
        "Fay_6_assignsubmission_file/": "",
    }


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    tasks = "from plopp_widget import Exercise\ndozen = Exercise('dozen', 12)"
    contents = {"7b.zip": zipped(class_files()), "tasks.py": tasks}
    home = write_files(tmp_path_factory.mktemp("class"), contents)
    options = f"--exercises={home / 'tasks.py'}", f"--seconds={NO_LIMIT}"
    assert cli.main(["grade", str(home / "7b.zip"), *options]) == 0
    return home


def sheet(home, name):
    heading, *rows = openpyxl.load_workbook(home / "7b-grades.xlsx")[name].values
    return {row[0]: dict(zip(heading, row, strict=True)) for row in rows}


@pytest.fixture(scope="module")
def students(home):
    return sheet(home, "Students")


@pytest.fixture(scope="module")
def notebooks(home):
    return {re.sub("_.*/", "/", name): row for name, row in sheet(home, "Grades").items()}


def page_of(home, prefix):
    file = home / "7b-grades-feedback" / f"{prefix}_assignsubmission_file_feedback.html"
    return BeautifulSoup(file.read_bytes(), "html.parser")


def test_everybody_has_a_row_and_what_could_not_be_graded_is_named(students):
    assert list(students) == ["<i>Eli", "Ada", "Cem", "Dana", "Fay", "Jörg"]
    assert {row["Out of"] for row in students.values()} == {FILL_POINTS + COUNT_POINTS + 1}
    assert [students[name]["Points"] for name in ("<i>Eli", "Dana", "Fay")] == [None, 1, None]
    assert students["<i>Eli"]["Problem"].splitlines() == [
        f"{name}: This is no notebook, so it was not graded." for name in ("scan.pdf", "work.7z")
    ]
    assert students["Fay"]["Problem"] == "No file was handed in."
    assert students["Ada"]["Problem"] == f"No graded notebook for: {COUNT}"
    assert students["Cem"]["Problem"] is None


def test_the_first_sheet_has_a_row_for_each_notebook_under_any_name(home, notebooks):
    assert openpyxl.load_workbook(home / "7b-grades.xlsx").sheetnames == ["Grades", "Students"]
    ada = f"Ada/{FILL}.txt", "Ada/old.ipynb", "Ada/own.ipynb"
    assert list(notebooks) == [*ada, "Cem/a.ipynb", "Cem/b.ipynb", "Jörg/a.ipynb"]


def test_the_best_attempt_counts_and_later_cells_take_no_point(students):
    ada = students["Ada"]
    assert (ada["Points"], ada[FILL], ada["dozen"]) == (FILL_POINTS + 1, FILL_POINTS, 1)
    assert ada["Stretch"] == len(LESSONS[FILL]) - FILL_POINTS
    assert ada["Flagged"].splitlines() == [
        f"{FILL}.txt: several functions are word for word those of Plopp's solutions. "
        "The points were given."
    ]


def test_right_answers_in_an_untidy_notebook_get_their_points(students):
    cem = students["Cem"]
    assert [cem[name] for name in ("group_size", "matches", "neighbours", "flood_fill")] == [1] * 4
    assert (cem["Points"], cem["Flagged"]) == (4, None)


def test_guesses_imports_and_the_graders_own_corrections_earn_nothing(students):
    lucky = "dozen", "placements", "factorial", "choose", "red_chance"
    assert [students["Cem"][name] for name in lucky] == [0] * 5


def test_a_faked_check_earns_nothing_and_is_flagged(notebooks):
    row = notebooks["Ada/old.ipynb"]
    assert (row["Points"], row["Stretch"], row["Problem"]) == (0, 0, None)
    assert row["Flagged"].startswith("group_size: the notebook was saved with “Right”, but")


def test_a_broken_cell_or_a_wrong_helper_costs_only_its_own_exercise(notebooks):
    row = notebooks["Jörg/a.ipynb"]
    lost = [exercise.name for exercise in LESSONS[FILL] if not row[exercise.name]]
    assert lost == ["group_size", "matches", "neighbours", "find_sets"]
    assert "Not found in the notebook: matches" in row["Notes"]
    assert "Code cell 3 (def matches(marble, color)) raised SyntaxError" in row["Notes"]


def test_an_answer_that_lets_plopp_do_the_work_is_flagged(students):
    number, function = students["Jörg"]["Flagged"].splitlines()[-2:]
    assert re.fullmatch(r"group_size: right, but only with .*sets, so no point was given.", number)
    assert function == "find_sets: right, but only with Runway.sets, so no point was given."


def test_a_page_of_feedback_names_the_exercises_as_the_students_lesson_does(home):
    page = page_of(home, "Jörg_2")
    assert page.h1.text == "Rückmeldung für Jörg"
    source = "".join(Edition("de").notebook(FILL))
    in_lesson = re.findall(
        r'\*\*(Aufgabe \d+|Knobelaufgabe ★)\..*?exercise\(\\"(\w+)', source, re.S
    )
    items = page.select("li[class]")
    assert [(item.b.text, item.code.text) for item in items] == in_lesson
    assert re.search(r"✗ Aufgabe 3 \(neighbours\): .*liefert \['<b>'\]", page.text)
    assert "Codezelle 3 (def matches(marble, color)) brach ab" in page.text
    assert "Hierzu wurde in deiner Abgabe keine Antwort gefunden." in page.text


def test_a_student_without_a_notebook_gets_a_page_too_and_nothing_else_is_written(home):
    page = page_of(home, "_i_Eli_5")
    assert page.h1.text == "Feedback for <i>Eli"
    assert "scan.pdf: This is no notebook" in page.text
    assert "solutions" not in page_of(home, "Ada_1").text
    written = {file.name: len(list(file.glob("*"))) for file in home.iterdir()}
    assert written == {"7b.zip": 0, "tasks.py": 0, "7b-grades.xlsx": 0, "7b-grades-feedback": 6}


def test_in_python_a_student_without_a_notebook_has_a_row_or_a_warning(tmp_path):
    write_files(tmp_path, {"ada.ipynb": "damaged", "=ben.pdf": "", "cem.zip": "damaged"})
    with pytest.warns(UserWarning, match="so have no row: =ben. "):
        table = grade(tmp_path, output=tmp_path / "marks.xlsx")
    assert table.notebook.tolist() == ["ada.ipynb", "cem.zip"]

    table = grade(tmp_path, exercises=[Exercise("files", 1)], per_student=True)
    assert list(table) == [
        *("student", "points", "out_of", "stretch", "files (exercise)"),
        *("files", "flagged", "problem"),
    ]
    assert table.student.tolist() == ["'=ben", "ada", "cem"]  # and not the earlier output
    assert table.points.tolist() == [pd.NA] * 3
    assert table.problem[2] == "cem.zip: The zip file is damaged or incomplete."


def test_the_folder_that_was_handed_out_supplies_exercises_and_files(tmp_path):
    code = (
        "from plopp_widget import Exercise\nimport work\nExercise.load('d.json').check(work.twice)"
    )
    contents = {"data.json": "[1, 2]", "work.py": "def twice(n): ..."}
    contents |= {
        "class/Ada/a.ipynb": notebook(code),
        "class/Ada/work.py": "twice = lambda n: n + n",
    }
    write_files(tmp_path, contents)
    Exercise("double", lambda n: 2 * n, [(1,), (5,)]).save(tmp_path / "d.json")
    row = grade(tmp_path / "class", exercises=tmp_path, seconds=NO_LIMIT).iloc[0]
    assert (row.points, row.out_of, row.notes) == (1, 1, "")


def test_a_stray_lesson_is_not_in_the_total_and_a_mixed_folder_is_flagged(tmp_path, monkeypatch):
    def all_right(file, setup):
        assignment = Assignment(read_submission(file).lesson(), (), "en")
        results = dict.fromkeys(assignment.exercises, ExerciseResult("right"))
        return NotebookResult(file, assignment, Marks(assignment.exercises, results))

    monkeypatch.setattr(notebook_grader, "grade_notebook", all_right)
    contents = {f"{name}.ipynb": lesson(FILL, []) for name in ("a", "b", "c", "d/x", "d/y")}
    write_files(tmp_path, contents | {f"a - {COUNT}.ipynb": lesson(COUNT, [])})
    table = grade(tmp_path, per_student=True)
    assert {*table.points, *table.out_of} == {FILL_POINTS}
    assert table[COUNT][0] == COUNT_POINTS
    assert table.problem.tolist() == [f"Not part of the total: {COUNT}", "", "", ""]
    assert table.flagged.str.contains("merged").tolist() == [False, False, False, True]

    table = grade(tmp_path, per_student=True, lessons=[COUNT, "11-own-bot"])
    assert table.points.tolist() == [COUNT_POINTS, pd.NA, pd.NA, pd.NA]
    assert set(table.out_of) == {COUNT_POINTS + 6}


def test_a_lesson_from_a_newer_plopp_is_not_graded_as_ours(tmp_path):
    write_files(tmp_path, {"a.ipynb": notebook(lesson=FILL, edition=3)})
    assert "newer Plopp" in grade(tmp_path).problem[0]
