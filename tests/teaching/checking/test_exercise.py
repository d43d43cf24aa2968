"""A teacher's own exercise."""

import itertools
from fractions import Fraction

import numpy as np
import pytest

from plopp_widget import Exercise, Runway, check_flood_fill, set_language


def fall(column):
    return sorted(column, key=lambda marble: marble != ".")


CASES = [(["R", "."],), (["R", ".", "B"],), ([".", "."],)]
gravity = Exercise(
    "gravity",
    reference=fall,
    cases=CASES,
    hints=["Where do the gaps end up?", {"en": "Count the gaps.", "de": "Zähle die Lücken."}],
    mistakes={sorted: "The marbles must keep their order."},
)


def test_require_raises_only_for_a_wrong_answer():
    gravity.check(lambda c: ["."] * c.count(".") + [m for m in c if m != "."]).require()
    with pytest.raises(AssertionError, match=r"`gravity\(\['R', '.'\]\)` returns `\['R', '.'\]`"):
        gravity.check(lambda column: column).require()


def test_a_known_mistake_is_named_only_if_the_answer_makes_it_in_every_case():
    assert "keep their order" in gravity.check(lambda column: sorted(column)).message
    alike_at_first = gravity.check(lambda column: sorted(column) if "R" in column else [])
    assert "keep their order" not in alike_at_first.message


def test_hints_are_nested_and_folded_and_a_right_answer_shows_none():
    feedback = gravity.check(...)
    html = feedback._repr_html_()
    assert html.index("Hint 1 of 2") < html.index("Hint 2 of 2") < html.index("</details>")
    assert "open" not in html
    assert "gaps" not in repr(feedback)
    assert feedback.hint(2) == "Count the gaps."
    assert "Hint" not in gravity.check(fall)._repr_html_()
    with pytest.raises(ValueError, match="from 1 to 2"):
        feedback.hint(3)


def test_feedback_and_its_pictures_follow_the_language():
    set_language("de")
    assert gravity.check(...).hints == ("Where do the gaps end up?", "Zähle die Lücken.")
    html = check_flood_fill(lambda grid, start, color: print(1) or [start])._repr_html_()
    for word in "liefert", "<title>Erwartet", "Geliefert", "Tipp 1 von 3", "ausgegeben":
        assert word in html
    assert "Not answered" in gravity.check(..., language="en").message


def test_an_answer_may_change_its_arguments_but_not_the_cases():
    def in_place(column):
        column[:] = fall(column)
        return column

    assert gravity.check(in_place)
    assert CASES[0] == (["R", "."],)
    strict = Exercise("gravity", fall, CASES, may_change_arguments=False)
    assert "changes what it was given" in strict.check(in_place).message


def test_an_endless_answer_is_stopped_but_a_long_reference_raises_the_limit():
    assert "was stopped" in gravity.check(lambda _: [x for x in itertools.count() if not x]).message
    long = Exercise("total", lambda n: sum(k for k in range(n)), [(2000,)], max_lines=1000)
    assert long.check(lambda n: sum(k for k in range(1, n)))


@pytest.mark.parametrize(
    ("reference", "right", "wrong"),
    [
        (0.3, 0.1 + 0.2, 0.31),
        ({"a": [0.3]}, {"a": [0.1 + 0.2]}, {"a": [0.3], "b": []}),
        (Fraction(1, 3), Fraction(2, 6), 1 / 3),
        (np.eye(2), [[1, 0], [0, 1]], np.ones(2)),
        ([1, 2], np.array([1, 2]), (1, 2)),
        (Runway("R."), Runway("r ."), "R."),
    ],
)
def test_results_are_compared_by_value(reference, right, wrong):
    assert Exercise("value", reference).check(right)
    assert not Exercise("value", reference).check(wrong)
    function = Exercise("function", lambda: reference, [()])
    assert function.check(lambda: right)
    assert not function.check(lambda: wrong)


def test_feedback_never_shows_the_right_value():
    feedback = Exercise("answer", 42, mistakes={54: "That is six times nine."}).check(54)
    assert repr(feedback) == "✗ 54 is not right. That is six times nine."


def test_normalize_and_advice():
    exercise = Exercise(
        "factors",
        lambda n: [k for k in range(1, n + 1) if n % k == 0],
        [(6,)],
        normalize=set,
        advice=lambda wrong, right, n: f"{min(right - wrong)} divides {n} too.",
    )
    assert exercise.check(lambda n: (6, 3, 2, 1))
    assert exercise.check(lambda n: [2, 3]).message.endswith("1 divides 6 too.")
    assert exercise.check(lambda n: range(7)).message.endswith("not `[1, 2, 3, 6]`.")
    assert exercise.check(lambda n: 4).message.endswith("a number, but the answer is a list.")


def test_a_skeleton_with_dots_is_unanswered_but_an_index_with_dots_is_an_answer():
    def skeleton(column):
        for _ in ...:
            pass

    def condition(column):
        if ...:
            return column
        return []

    def statement(column: tuple[str, ...]):
        ...
        return column

    def indexed(column: tuple[str, ...]):
        return np.array(column)[..., :]

    assert not any(gravity.check(each).answered for each in (skeleton, condition, statement))
    assert not gravity.check(lambda column: sorted(...)).answered
    assert gravity.check(indexed).answered
    assert gravity.check(lambda column: np.array(column)[...]).answered


def test_only_the_failing_calls_prints_are_shown_and_html_is_escaped(capsys):
    def noisy(grid, start, color):
        print("<b>", grid)
        if grid == ["W"]:
            raise ValueError("`<img src=x>`")
        return {start}

    feedback = check_flood_fill(noisy)
    assert repr(feedback).endswith("That call printed:\n<b> ['W']")
    assert "&lt;img src=x&gt;" in feedback._repr_html_()
    assert "<b>" not in feedback._repr_html_()
    assert not capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"cases": None}, "needs cases"),
        ({"cases": []}, "needs a case"),
        ({"cases": [["R"]]}, r"so write \(\['R'\],\)"),
        ({"cases": itertools.repeat((["R"],))}, "cases must have 0 to 10000 items"),
        ({"cases": [(3,)]}, r"the reference `fall\(3\)` raises TypeError"),
        ({"reference": list.sort}, "returns something"),
        ({"reference": 3}, "a value takes none"),
        ({"hints": "Think."}, "hints must be a list"),
        ({"hints": [3]}, "is a text"),
        ({"mistakes": ["Do not sort."]}, "maps a wrong answer to its advice"),
        ({"helpers": [fall]}, "helpers are the exercises"),
        ({"name": ""}, "name"),
    ],
)
def test_a_faulty_exercise_is_refused_by_the_constructor(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Exercise(**{"name": "gravity", "reference": fall, "cases": CASES} | arguments)


def test_the_error_for_a_faulty_exercise_follows_the_language():
    set_language("de")
    with pytest.raises(ValueError, match=r"die Musterlösung `fall\(3\)` bricht"):
        Exercise("gravity", fall, [(3,)])
