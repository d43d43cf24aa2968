"""Properties that every exercise of the lessons has."""

import re

import pytest
from answers import edited_solution

from plopp_widget import check_exercise
from plopp_widget.teaching.exercises.catalogue import EXERCISES

RELEASED = (
    "group_size neighbours matches flood_fill distances find_sets placements columns square_cards "
    "triples quiet_rows pop_chance half_turn strip_cards rows_of_three"
)
RELEASED_STRETCH = "touching_pairs count_groups best_drop calm_columns rings patient_rows"
NONSENSE = "six", None, [], [[]], {1: 2}, (1, 2), [(0.5, 1)], 1j, float("nan"), 10**5000, object()
every_exercise = pytest.mark.parametrize("name", EXERCISES)


def test_the_released_names_are_all_there():
    for names, stretch in (RELEASED, False), (RELEASED_STRETCH, True):
        for name in names.split():
            assert (EXERCISES[name].variable, EXERCISES[name].stretch) == (name, stretch)
    assert check_exercise(" Group_Size ", 6)
    with pytest.raises(ValueError, match="one of group_size"):
        check_exercise("size", 6)


@every_exercise
def test_the_solution_passes_and_three_dots_count_as_unanswered(name):
    feedback = check_exercise(name, edited_solution(name))
    assert (feedback.ok, feedback.answered, feedback.borrowed) == (True, True, ())
    feedback.require()
    blank = check_exercise(name, (lambda *_: ...) if callable(edited_solution(name)) else ...)
    assert "Not answered yet" in repr(blank)
    assert not blank.answered
    with pytest.raises(AssertionError, match="Not answered yet"):
        blank.require()


@every_exercise
def test_nonsense_is_wrong_in_both_languages(name):
    for value in NONSENSE:
        for given in value, lambda *_, value=value: value, lambda: 1:
            english, german = (EXERCISES[name].check(given, language) for language in ("en", "de"))
            assert not english
            assert english.message != german.message
            assert not re.search(r"\{[a-z]+\}", english._repr_html_() + german._repr_html_())


@every_exercise
def test_there_are_three_hints_and_none_contains_the_answer(name):
    exercise = EXERCISES[name]
    english, german = (exercise.check(..., language).hints for language in ("en", "de"))
    assert len({*english, *german}) == 6
    if not callable(exercise.reference):
        assert not re.search(rf"\b{exercise.reference}\b", " ".join(english + german))
