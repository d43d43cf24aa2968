"""The checks that all public functions use for their arguments."""

import itertools

import numpy as np
import pytest

from plopp_widget import set_language
from plopp_widget.engine.checks import integer, items, job_count, one_of


@pytest.mark.parametrize("n_jobs", [None, -1, 1, np.int64(3)])
def test_a_valid_job_count_is_returned(n_jobs):
    assert job_count(n_jobs) == n_jobs
    assert type(job_count(n_jobs)) in (int, type(None))


@pytest.mark.parametrize(
    ("n_jobs", "language", "error", "message"),
    [
        (0, "en", ValueError, "n_jobs must not be 0"),
        (0, "de", ValueError, "n_jobs darf nicht 0 sein"),
        (1.5, "en", TypeError, "n_jobs must be a whole number, not 1.5"),
        (True, "de", TypeError, "n_jobs muss eine ganze Zahl sein"),
    ],
)
def test_an_invalid_job_count_is_refused_in_the_chosen_language(n_jobs, language, error, message):
    set_language(language)
    with pytest.raises(error, match=message):
        job_count(n_jobs)


@pytest.mark.parametrize(
    ("given", "bounds", "message"),
    [
        (["random"], (2, 2), "bots must have 2 items, not 1"),
        (["random"], (2,), "bots must have 2 items, not 1"),
        ([], (1, 1), "bots must have 1 item, not 0"),
        (range(9), (1, 4), "bots must have 1 to 4 items, not 9"),
        (itertools.count(), (2, 2), "bots must have 2 items, not more"),
    ],
)
def test_a_list_of_the_wrong_length_gets_a_plain_sentence(given, bounds, message):
    with pytest.raises(ValueError, match=f"^{message}$"):
        items("bots", given, *bounds)


@pytest.mark.parametrize("given", ["ab", b"ab", {"a": 1, "b": 2}, 2])
def test_text_and_dicts_do_not_count_as_lists(given):
    with pytest.raises(TypeError, match="bots must be a list"):
        items("bots", given, 2)


def test_an_option_is_matched_in_any_case_and_with_stray_spaces():
    assert one_of("solo", "\ufeff Hard\n", ["easy", "hard"]) == "hard"


def test_a_huge_number_is_refused_in_a_short_message():
    with pytest.raises(ValueError, match=r"^n must be from 0 to 9, not 10\^300 or more$"):
        integer("n", 10**5000, 0, 9)
