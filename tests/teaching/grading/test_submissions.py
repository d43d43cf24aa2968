"""Finding and reading notebooks, with the names and encodings that students hand in."""

import json

import pytest

from plopp_widget.teaching.exercises.catalogue import EXERCISES, LESSONS
from plopp_widget.teaching.grading import submissions
from plopp_widget.teaching.grading.submissions import Submission, find_submissions, read_submission

NOTEBOOK = {
    "cells": [
        {"cell_type": "markdown", "source": "# Jörg"},
        {"cell_type": "code", "source": ["größe = 1\n", "größe"], "outputs": "anything"},
    ],
    "metadata": {"plopp": {"lesson": "06-combinatorics"}},
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_reads_alike_however_it_was_saved(tmp_path, encoding):
    text = json.dumps(NOTEBOOK, indent=1, ensure_ascii=False)
    (file := tmp_path / "a.ipynb").write_text(f"\n{text}\n\n", encoding, newline="\r\n")
    submission = read_submission(file)
    assert (submission.cells, submission.lesson()) == (("größe = 1\ngröße",), "06-combinatorics")


@pytest.mark.parametrize(
    "text", ["", "<html>", "[]", '{"cells": 3}', '{"cells": [{}]}', "[" * 100_000], ids=len
)
def test_a_file_that_is_no_notebook_is_reported_as_damaged(tmp_path, text):
    (file := tmp_path / "a.ipynb").write_text(text)
    with pytest.raises(ValueError, match="damaged, or is no notebook"):
        read_submission(file)


def test_a_huge_file_is_not_read(tmp_path):
    with (file := tmp_path / "a.ipynb").open("wb") as stream:
        stream.truncate(submissions.MAX_MEGABYTES * 1_000_000 + 1)
    with pytest.raises(ValueError, match="more than 50 MB"):
        read_submission(file)


def test_renamed_downloads_are_found_and_checkpoints_are_not(tmp_path):
    wanted = ["ada/x.IPYNB", "b.ipynb.json", "C (1).ipynb", "d.ipynb (2).txt", "e.zip"]
    for name in *wanted, ".ipynb_checkpoints/b.ipynb", "__MACOSX/b.ipynb", "._b.ipynb", "n.json":
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).touch()
    assert find_submissions(tmp_path) == [tmp_path / name for name in wanted]
    with pytest.raises(ValueError, match="Unpack it"):
        read_submission(tmp_path / "e.zip")


@pytest.mark.parametrize("lesson", LESSONS)
def test_a_lesson_without_metadata_is_recognised_by_its_variables(lesson):
    cells = tuple(f"{exercise.variable} = ..." for exercise in LESSONS[lesson])
    assert Submission(None, cells[2:], None).lesson() == lesson
    assert Submission(None, cells[:1], None).lesson() is None


@pytest.mark.parametrize(
    ("code", "flagged"),
    [
        ("%time\npop_chance = counting.pop_chance(game)", ["pop_chance"]),
        ("check_exercise('pop_chance', counting.pop_chance(game))", ["pop_chance"]),
        ("pop_chance = Fraction(1, 3)\nprint(counting.pop_chance(other))", []),
        ("def estimate_pop_chance(): ...\npop_chance = estimate_pop_chance()", []),
    ],
)
def test_a_number_that_plopp_computed_for_the_student_is_flagged(code, flagged):
    assert Submission(None, (code,), None).shortcuts_used(EXERCISES["pop_chance"]) == flagged
