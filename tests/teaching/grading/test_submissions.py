"""What the grader tells from a notebook without running it."""

import inspect

import pytest

from plopp_widget.formats.handed_files import Notebook
from plopp_widget.teaching.exercises.catalogue import EXERCISES, LESSONS
from plopp_widget.teaching.grading.assignment import ALL_LESSONS, Lesson
from plopp_widget.teaching.grading.submissions import Submission


def submission(*cells, **plopp):
    return Submission(Notebook(cells, ("",) * len(cells), plopp))


@pytest.mark.parametrize("lesson", ALL_LESSONS, ids=str)
def test_a_lesson_without_metadata_is_recognised_by_its_variables(lesson):
    cells = [f"{exercise.variable} = ..." for exercise in lesson.exercises]
    assert submission(*cells).lesson().exercises == lesson.exercises
    assert submission(*cells[2:]).lesson().name == lesson.name
    assert submission(*cells[:1]).lesson() is None


def test_the_metadata_names_the_lesson_and_its_edition():
    assert submission(lesson="05-flood-fill").lesson() == Lesson("05-flood-fill", 1)
    assert submission(lesson="05-flood-fill", edition=2).lesson() == Lesson("05-flood-fill", 2)
    assert submission(lesson=["odd"], edition={}).lesson() is None


def test_a_cell_is_split_into_statements_that_keep_their_text():
    function = "@cache\ndef f(n):\n    return '''\nx'''  # two lines\n"
    cells = f"a = 1; b = 2\r\n{function}\n%time f(a)", "a = (\nb = 2", "# nothing"
    first, broken, empty = submission(*cells).statements
    assert first[:2] == ["a = 1; b = 2", function]
    assert "run_line_magic('time', 'f(a)')" in first[2]
    assert (broken, empty) == (["a = (\nb = 2"], [])


def test_a_notebook_computes_with_an_answer_only_outside_its_check():
    factorial = [EXERCISES["factorial"]]
    cell = "def factorial(n): ...\ncheck_exercise('factorial', factorial)"
    assert not submission(cell, "offers = math.factorial(3)").computes_with(factorial)
    assert submission(cell, "offers = factorial(3)").computes_with(factorial)


@pytest.mark.parametrize("name", LESSONS)
def test_copying_only_what_earns_points_is_noticed(name):
    lesson = Lesson(name, 2)
    graded = [e.reference for e in lesson.exercises if callable(e.reference) and not e.stretch]
    cells = list(map(inspect.getsource, graded))
    assert submission(*cells).is_the_solution(lesson)
    commented = cells[0].replace(":\n", ":\n    # as in the skeleton\n", 1)
    assert not submission(commented, *cells[1:]).is_the_solution(lesson)
