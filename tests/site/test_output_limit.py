"""A cell on the site cannot flood the page. test_site.py tries the limit in the real kernel."""

from functools import partial
from types import SimpleNamespace

import pytest

from plopp_widget.site.output_limit import EndlessOutput, OutputLimit


@pytest.fixture
def cell():
    shown = []
    limit = OutputLimit(shown.append)
    out = SimpleNamespace(write=partial(limit.write, shown.append))
    display = partial(limit.display, shown.append)
    return SimpleNamespace(
        shown=shown, print=partial(print, file=out), display=display, end=limit.end_cell
    )


def test_a_thousand_lines_and_a_large_picture_are_shown_whole_in_each_cell(cell):
    for _ in range(2):
        for number in range(1000):
            cell.print(number)
        cell.end()
    cell.display(picture := "x" * 3_000_000)
    cell.print("done")
    assert "".join(cell.shown) == "".join(f"{n}\n" for n in range(1000)) * 2 + f"{picture}done\n"


def test_of_a_long_output_the_start_and_the_end_are_shown_with_a_note(cell):
    for number in range(20_000):
        cell.print(number)
    cell.end()
    start, note, end = "".join(cell.shown).partition("This cell prints too much")
    assert start.startswith("0\n1\n") and "\n999\n" in start and note
    assert end.endswith("\n19998\n19999\n") and len(end) < 300


@pytest.mark.parametrize("extra", [1, 1999, 2000, 5_000_000])
def test_one_long_text_keeps_its_end(cell, extra):
    cell.print(text := "x" * 500_000 + "y" * (extra - 1) + "z", end="")
    cell.end()
    first, note, last = filter(None, cell.shown)
    assert (first, last) == (text[:500_000], text[500_000:][-2000:]) and "too much" in note


@pytest.mark.parametrize(("how", "length"), [("print", 1), ("print", 10**6), ("display", 1)])
def test_endless_output_is_stopped(cell, how, length):
    with pytest.raises(EndlessOutput, match="a loop that never ends"):
        for _ in range(500_000):
            getattr(cell, how)("x" * length)
    cell.end()
    assert len(cell.shown) < 2100 and len("".join(cell.shown)) < 600_000
