"""Escaping text that a spreadsheet would run as a formula."""

import pytest

from plopp_widget.formats.spreadsheet import as_text


@pytest.mark.parametrize("text", ["=1+1", " +1", "-Ada", "@Ada", "\tAda", "\uff1d1"])
def test_a_formula_gets_an_apostrophe(text):
    assert as_text(text) == f"'{text}"


@pytest.mark.parametrize("text", ["", "Ada", "Ada-Marie", "1+1=2"])
def test_other_text_is_unchanged(text):
    assert as_text(text) == text
