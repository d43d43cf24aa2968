"""Reading colours."""

import pytest

from plopp_widget import Color


def test_a_colour_is_read_from_its_name_or_letter_in_any_case():
    assert Color(" Red\n") is Color("r") is Color.RED
    with pytest.raises(ValueError, match="'green' is not a colour"):
        Color("green")
