"""What holds for every lesson: it runs, with skeletons and with solutions, and has one form."""

import json
import re
import subprocess
import sys
from itertools import count

import pytest

from plopp_widget.teaching.exercises.catalogue import EXERCISES, LESSONS
from plopp_widget.teaching.notebooks.writing import Edition

# Runs code cells as a kernel would, and prints the result of each. The packages that the site's
# JupyterLite lacks cannot be imported.
RUNNER = """
import json, sys
sys.modules.update(dict.fromkeys(["pandas", "matplotlib", "numba"]))
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from plopp_widget import Feedback
shell, shown = InteractiveShell.instance(), []
for cell in json.load(sys.stdin):
    with capture_output(display=False):
        result = shell.run_cell(cell, store_history=True)
    result.raise_error()
    value = result.result
    is_feedback = isinstance(value, Feedback)
    shown.append([value.ok, value.answered, value.borrowed, value.language] if is_feedback else [])
print(json.dumps([feedback for feedback in shown if feedback]))
"""
WORDS = {
    "en": {"part": "Part", "exercise": "Exercise", "stretch": "Stretch task ★"},
    "de": {"part": "Teil", "exercise": "Aufgabe", "stretch": "Knobelaufgabe ★"},
}
BUTTONS = {"en": ["Run", "Catch up", "Hand in"], "de": ["Ausführen", "Aufholen", "Abgeben"]}
every_lesson = pytest.mark.parametrize("name", LESSONS)
both_languages = pytest.mark.parametrize("language", WORDS)


def notebook(name, language="en", solved=False, place="browser"):
    return json.loads(Edition(language, place, solved).notebook(name, solved))


def cells(name, language="en", kind="code", **options):
    every = notebook(name, language, **options)["cells"]
    return ["".join(cell["source"]) for cell in every if kind in (cell["cell_type"], "all")]


def feedbacks(code):
    """Run the cells. For each that ends in a check: ok, answered, borrowed and the language."""
    command = [sys.executable, "-c", RUNNER]
    result = subprocess.run(command, input=json.dumps(code), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@every_lesson
def test_each_skeleton_is_unanswered_and_each_solution_right(name):
    """The languages share their code, so one run in each is enough."""
    exercises = len(LESSONS[name])
    assert feedbacks(cells(name, "de")) == [[False, False, [], "de"]] * exercises
    assert feedbacks(cells(name, "en", solved=True)) == [[True, True, [], "en"]] * exercises


@pytest.mark.extended
def test_the_other_notebooks_of_jupyterlite_need_no_pandas():
    assert feedbacks(cells("04-coach") + cells("01-play", "de") + cells("02-scripting")) == []


def test_math_may_not_do_the_work_where_the_combinatorics_lesson_forbids_it():
    answers = {
        ("factorial", "n", "math.factorial(n)"): ["math.factorial"],
        ("factorial", "n", "n * factorial(n - 1) if n else 1"): [],
        ("choose", "n, k", "math.comb(n, k)"): ["math.comb"],
        ("choose", "n, k", "math.factorial(n) // math.factorial(k) // factorial(n - k)"): [],
    }
    code = [
        f'def {name}({arguments}):\n    return {result}\ncheck_exercise("{name}", {name})'
        for name, arguments, result in answers
    ]
    shown = feedbacks([cells("06-combinatorics")[0], *code])
    assert shown == [[True, True, borrowed, "en"] for borrowed in answers.values()]


def test_no_two_exercises_have_the_same_name():
    assert len(EXERCISES) == sum(map(len, LESSONS.values()))


@every_lesson
@both_languages
def test_a_lesson_names_itself_in_its_metadata(name, language):
    metadata = notebook(name, language)["metadata"]["plopp"]
    assert metadata == {"lesson": name, "language": language, "edition": 2}


@every_lesson
@both_languages
@pytest.mark.parametrize("place", ["browser", "folder"])
def test_the_exercises_are_numbered_and_checked_in_the_order_of_the_catalogue(
    name, language, place
):
    words, numbers, expected = WORDS[language], count(1), []
    for exercise in LESSONS[name]:
        title = words["stretch"] if exercise.stretch else f"{words['exercise']} {next(numbers)}"
        expected += [(title, "", ""), ("", exercise.name, exercise.variable)]
    title = rf"\*\*({words['exercise']} \d+|{words['stretch']})\."
    check = r'check_exercise\("(\w+)", (\w+)\)'
    text = "\n".join(cells(name, language, "all", place=place))
    assert re.findall(rf"^(?:{title}|{check})", text, re.MULTILINE) == expected


@every_lesson
@both_languages
def test_the_parts_are_numbered_and_the_last_task_of_each_is_its_one_stretch_task(name, language):
    words, text = WORDS[language], "\n".join(cells(name, language, "markdown"))
    _, *pieces = re.split(rf"^## {words['part']} (\d+)", text, flags=re.MULTILINE)
    numbers, parts = pieces[::2], pieces[1::2]
    assert numbers == [str(number) for number in range(1, max(len(parts), 1) + 1)]
    for part in parts:
        *others, last = re.findall(rf"^\*\*({words['exercise']}|{words['stretch']})", part, re.M)
        assert last == words["stretch"]
        assert last not in others


@every_lesson
@both_languages
def test_the_first_cell_sets_the_language_and_then_starts_the_lesson(name, language):
    calls = re.findall(r"^(?:set_language|start_lesson)\(.*", cells(name, language)[0], re.M)
    assert calls == [f'set_language("{language}")', f'start_lesson("{name}")']


@every_lesson
@both_languages
def test_a_lesson_names_the_buttons_of_its_place_and_on_the_site_no_menu_or_shortcut(
    name, language
):
    on_site, elsewhere = (
        "\n".join(cells(name, language, "markdown", place=place)) for place in ("browser", "folder")
    )
    assert not re.findall(r"▸|(?:Shift|Umschalt|Ctrl|Strg) ?\+", on_site)
    run, catch_up, hand_in = (f"**{button}**" for button in BUTTONS[language])
    assert run in on_site
    assert hand_in in on_site
    assert catch_up in on_site or f"## {WORDS[language]['part']} 2" not in on_site
    assert "▶" in elsewhere
    assert catch_up not in elsewhere


def test_no_explorer_shows_the_code_of_a_flood_fill():
    explorers = [cell for cell in cells("05-flood-fill") if "FloodFillExplorer(" in cell]
    assert explorers
    assert all("show_code=False" in cell or "function=" in cell for cell in explorers)
