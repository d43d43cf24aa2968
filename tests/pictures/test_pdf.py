"""The PDFs of our pictures, as a PDF reader shows them."""

import io
import shutil
import subprocess
import sys

import numpy as np
import pypdfium2
import pytest
from games import played
from PIL import Image

from plopp_widget import Card, Game, Puzzle, Runway, set_language, worksheet
from plopp_widget.pictures import pdf, svg

THINGS = {
    "game": played(2, 40, players=3, advanced=True),
    "solo": Game(seed=1, solo="easy"),
    "runway": Runway.parse("B..../YRPW."),
    "card": Card("B./BY"),
    "puzzle": Puzzle.generate(1, "hard"),
}


def first_page(content):
    return pypdfium2.PdfDocument(content)[0]


def text_in(content):
    return first_page(content).get_textpage().get_text_range()


@pytest.mark.parametrize("thing", THINGS.values(), ids=THINGS)
def test_the_pdf_looks_like_the_svg_in_a_browser(thing, browser):
    with browser.new_page() as page:
        page.set_content(thing._repr_svg_())
        wanted = Image.open(io.BytesIO(page.locator("svg").first.screenshot())).convert("RGB")
    drawn = (
        first_page(thing._repr_pdf_())
        .render(scale=1 / pdf.POINTS_PER_PIXEL)
        .to_pil()
        .convert("RGB")
    )
    assert drawn.size == pytest.approx(wanted.size, abs=1)
    difference = np.abs(np.asarray(drawn.resize(wanted.size), int) - np.asarray(wanted, int))
    assert (difference.max(axis=2) > 80).mean() < 0.02  # the fonts differ


@pytest.mark.parametrize("name", ["Zoë ) Tj \\ <b>", "Ayşe ) Tj", "Łukasz", "Жанна", "Ελένη"])
def test_a_name_is_printed_as_it_is_written(name):
    text = text_in(Game(seed=1, names=[name], advanced=True)._repr_pdf_())
    assert name in text
    assert "★" in text and "?" not in text


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
@pytest.mark.parametrize("title", ["Şube 7ş", "Şube 7s\N{COMBINING CEDILLA}"])
def test_a_turkish_title_is_printed(title, tmp_path):
    worksheet("BY", title=title).save(tmp_path / "sheet.pdf")
    assert "Şube 7ş" in text_in((tmp_path / "sheet.pdf").read_bytes())


@pytest.mark.parametrize("letters", ["七年", "🦄🐙", "אב"], ids=["Chinese", "emoji", "Hebrew"])
def test_saving_warns_of_letters_that_cannot_be_printed(letters, tmp_path):
    with pytest.warns(UserWarning, match=f"lacks {letters[0]}, {letters[1]}, so .*html"):
        worksheet("BY", title=f"7ş {letters}").save(tmp_path / "sheet.pdf")
    text = text_in((tmp_path / "sheet.pdf").read_bytes())
    assert "7ş ??" in text
    assert "A question mark stands for a letter" in text


@pytest.mark.filterwarnings("error", "ignore::ResourceWarning")
def test_displaying_notes_missing_letters_on_the_page_without_a_warning(caplog):
    set_language("de")
    text = text_in(Game(names=["李"])._repr_pdf_())
    assert "?: 0" in text
    assert "Ein Fragezeichen steht für ein Zeichen" in text
    assert [record for record in caplog.records if record.levelname != "INFO"] == []


def test_the_indentation_of_code_is_kept():
    line = svg.text(0, 20, "\xa0" * 4 + "x", more='font-family="monospace"')
    page = first_page(pdf.pdf_of(svg.picture(200, 30, "code", line))).get_textpage()
    left = page.get_charbox(page.get_text_range().index("x"))[0]
    assert left / pdf.POINTS_PER_PIXEL == pytest.approx(4 * 0.6 * 14, abs=1)


def test_equal_pictures_give_equal_files_with_a_font_only_where_needed():
    plain, turkish = (Game(seed=1, names=[name]) for name in ("„Zoë’s“ – 5 €…", "Ayşe"))
    assert "„Zoë’s“ – 5 €…" in text_in(plain._repr_pdf_())
    assert b"DejaVu" not in plain._repr_pdf_()
    assert b"DejaVu" in turkish._repr_pdf_()
    assert b"/CreationDate (D:1970" in turkish._repr_pdf_()
    assert turkish._repr_pdf_() == turkish._repr_pdf_()


def test_without_the_font_other_letters_are_reported_as_missing(monkeypatch):
    monkeypatch.setattr(pdf, "find_spec", lambda _: None)
    with pytest.warns(UserWarning, match="lacks ş"):
        assert "Zoë Ay?e" in text_in(pdf.pdf_of(Game(names=["Zoë Ayşe"])._repr_svg_()))


def test_in_a_browser_a_display_makes_a_pdf_only_if_fpdf_is_imported(monkeypatch):
    card = Card("BY")
    content = card._repr_pdf_()
    monkeypatch.setattr(sys, "platform", "emscripten")
    assert card._repr_pdf_() == content
    monkeypatch.delitem(sys.modules, "fpdf")
    assert card._repr_pdf_() is None


def test_a_pdf_needs_neither_pillow_nor_matplotlib_as_on_the_site(tmp_path):
    (tmp_path / "plopp_fonts").mkdir()
    (tmp_path / "plopp_fonts/__init__.py").touch()
    for file in pdf.font_files():
        shutil.copy(file, tmp_path / "plopp_fonts")
    code = """
import sys
sys.modules["PIL"] = sys.modules["matplotlib"] = None
from plopp_widget import worksheet
worksheet("BY", title="7\\u015f").save("sheet.pdf")"""
    done = subprocess.run([sys.executable, "-c", code], cwd=tmp_path, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")
    assert "7ş" in text_in((tmp_path / "sheet.pdf").read_bytes())


def test_a_picture_is_displayed_without_a_pdf_if_fpdf2_is_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "fpdf.svg", None)
    assert Card("BY")._repr_pdf_() is None
