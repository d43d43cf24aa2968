"""The lessons run, both with their skeletons and with their solutions."""

import json
import re
import subprocess
import sys

import pytest

from plopp_widget.teaching.exercises.catalogue import LESSONS
from plopp_widget.teaching.notebooks.writing import Edition

# Runs code cells as a kernel would, and prints the result of each. The packages that the site's
# JupyterLite lacks cannot be imported.
RUNNER = """
import json, sys
sys.modules.update(dict.fromkeys(["pandas", "matplotlib", "numba"]))
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
shell, shown = InteractiveShell.instance(), []
for cell in json.load(sys.stdin):
    with capture_output(display=False):
        result = shell.run_cell(cell, store_history=True)
    result.raise_error()
    shown.append(repr(result.result))
print(json.dumps(shown))
"""


def cells(name, language="en", kind="code", solved=False):
    notebook = json.loads(Edition(language, "browser", solved).notebook(name, solved))
    return ["".join(cell["source"]) for cell in notebook["cells"] if cell["cell_type"] == kind]


def run(code):
    command = [sys.executable, "-c", RUNNER]
    result = subprocess.run(command, input=json.dumps(code), capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize(
    ("language", "blank", "right"),
    [("en", "✗ Not answered yet.", "✓ Right"), ("de", "✗ Noch nicht beantwortet.", "✓ Richtig")],
)
@pytest.mark.parametrize("name", LESSONS)
def test_each_skeleton_is_unanswered_and_each_solution_right(name, language, blank, right):
    shown = run(cells(name, language) + cells(name, language, solved=True))
    feedbacks, count = [text for text in shown if text[0] in "✓✗"], len(LESSONS[name])
    assert len(feedbacks) == 2 * count
    assert all(text.startswith(blank) for text in feedbacks[:count]), feedbacks
    assert all(text.startswith(right) and text.count(".") == 1 for text in feedbacks[count:])


def test_the_other_notebooks_of_jupyterlite_need_no_pandas():
    shown = run(cells("04-coach") + cells("01-play", "de") + cells("02-scripting"))
    assert shown[-1].endswith("True)")


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_has_its_exercises_in_order_with_one_stretch_task_in_each_part(name):
    asked = re.findall(r'check_exercise\("(\w+)", \1\)', "\n".join(cells(name)))
    assert asked == [exercise.name for exercise in LESSONS[name]]
    text = "\n".join(cells(name, kind="markdown"))
    titles = re.findall(r"^\*\*(Exercise \d+|Stretch task ★)\.", text, re.MULTILINE)
    assert ["★" in title for title in titles] == [each.stretch for each in LESSONS[name]]
    assert [part.count("Stretch task ★.") for part in text.split("## Part")[1:]] == [1, 1, 1]


def test_no_explorer_shows_the_code_of_a_flood_fill():
    explorers = [cell for cell in cells("05-flood-fill") if "FloodFillExplorer(" in cell]
    assert len(explorers) == 3
    assert all("show_code=False" in cell or "function=flood_fill" in cell for cell in explorers)
