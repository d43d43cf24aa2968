"""After `start_lesson`, feedback says how many exercises are done."""

import pytest

from plopp_widget import Exercise, check_exercise, start_lesson
from plopp_widget.teaching.exercises.catalogue import EXERCISES, LESSONS


def own_lesson():
    return [Exercise("area", 20), Exercise("edge", 14), Exercise("cube", 8, stretch=True)]


def test_the_latest_answer_counts_and_stretch_tasks_count_apart(capsys):
    area, edge, cube = lesson = own_lesson()
    assert repr(area.check(20)) == "✓ Right."
    assert start_lesson(lesson) is None
    assert not capsys.readouterr().out
    assert repr(cube.check(8)) == (
        "✓ Right.\nSince Python last started: 1 of 2 exercises done, 1 of 1 stretch task ★ done."
    )
    assert "2 of 2 exercises done" in edge.check(14)._repr_html_()
    assert "2 of 2 exercises done" in repr(edge.check(...))
    assert "1 von 2 Aufgaben gelöst" in repr(edge.check(18, "de"))
    assert edge.check(14).message == "Right."
    assert repr(Exercise("other", 1).check(1)) == "✓ Right."


def test_running_the_first_cell_again_keeps_the_count():
    start_lesson(lesson := own_lesson())
    lesson[0].check(20)
    start_lesson(lesson := own_lesson())
    assert "2 of 2 exercises done" in repr(lesson[1].check(14))


def test_a_borrowed_answer_is_not_done():
    start_lesson("05-flood-fill")
    total = sum(not exercise.stretch for exercise in LESSONS["05-flood-fill"])
    assert f"1 of {total} exercises done" in repr(check_exercise("group_size", 6))
    feedback = check_exercise("matches", EXERCISES["matches"].reference)
    assert f"1 of {total} exercises done" in repr(feedback)
    assert "earns no point, because the work is done by Plopp's own solution" in repr(feedback)


@pytest.mark.parametrize(
    ("lesson", "cause"),
    [
        ("flood", "05-flood-fill"),
        ([], "1 to 100 items"),
        (["matches"], "'matches' is no Exercise"),
        (Exercise("area", 20), "must be a list"),
        (own_lesson() * 2, "have the name 'area'"),
    ],
)
def test_a_faulty_lesson_is_refused(lesson, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        start_lesson(lesson)
