"""The PDF beside each SVG, as a PDF reader shows it."""

import io

import numpy as np
import pypdfium2
import pytest
from games import played
from PIL import Image

from plopp_widget import Card, Game, Puzzle, Runway
from plopp_widget.pictures.pdf import POINTS_PER_PIXEL, pdf_of

THINGS = {
    "game": played(2, 40, players=3, advanced=True),
    "solo": Game(seed=1, solo="easy"),
    "runway": Runway.parse("B..../YRPW."),
    "card": Card("B./BY"),
    "puzzle": Puzzle.generate(1, "hard"),
}


def page_of(thing):
    return pypdfium2.PdfDocument(pdf_of(thing._repr_svg_()))[0]


@pytest.mark.parametrize("thing", THINGS.values(), ids=THINGS)
def test_it_looks_as_a_browser_draws_the_svg(thing, browser):
    with browser.new_page() as page:
        page.set_content(thing._repr_svg_())
        wanted = Image.open(io.BytesIO(page.locator("svg").first.screenshot())).convert("RGB")
    drawn = page_of(thing).render(scale=1 / POINTS_PER_PIXEL).to_pil().convert("RGB")
    assert drawn.size == pytest.approx(wanted.size, abs=1)
    difference = np.abs(np.asarray(drawn.resize(wanted.size), int) - np.asarray(wanted, int))
    assert (difference.max(axis=2) > 80).mean() < 0.02  # the fonts differ


def test_a_name_stays_text():
    game = Game(seed=1, names=["Zoë ) Tj \\ <b>"])
    assert "Zoë ) Tj \\ <b>" in page_of(game).get_textpage().get_text_range()
