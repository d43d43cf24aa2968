import itertools

import pypdfium2
import pytest
from games import at

from plopp_widget import Drop, Game, Puzzle, Rules, Runway, set_language, worksheet

THINGS = ["...Y./RRWYY", "BYB", Puzzle(".R.../RY.R.", ["BP", "YYR"], goal="clear"), Game(seed=1)]


def pdf_page_texts(sheet, tmp_path):
    """Save the sheet as a PDF, and read the text of each page back with another library."""
    sheet.save(tmp_path / "sheet.PDF")
    pages = pypdfium2.PdfDocument((tmp_path / "sheet.PDF").read_bytes())
    return [" ".join(page.get_textpage().get_text_range().split()) for page in pages]


def test_the_answer_key_is_right_and_on_pages_of_its_own(tmp_path):
    questions = pdf_page_texts(worksheet(THINGS), tmp_path)
    both = pdf_page_texts(worksheet(THINGS, answers=True), tmp_path)
    assert both[: len(questions)] == questions
    key = " ".join(both[len(questions) :])
    for answer in (
        "4 yellow: (2, 3), (3, 2), (3, 3), (3, 4)",
        "3 red: (3, 0), (3, 1), (3, 2)",
        "There are 2 different pictures",
        "Turn card B clockwise by 270°, and drop it into column 2",
        "There is no set",
    ):
        assert answer in key
        assert answer not in " ".join(questions)


def test_the_rules_of_a_game_say_what_a_set_is(tmp_path):
    def pages(runway, **rules):
        game = at(runway, ["W"], rules=Rules(**rules)).after(Drop(0, 0, 2))
        return pdf_page_texts(worksheet(game, answers=True), tmp_path)

    task, key = pages(".R.Y./RB.PY", diagonals=True)
    assert "3 or more marbles of one colour that touch by their sides or their corners" in task
    assert "3 yellow: (2, 3), (3, 2), (3, 4)" in key
    task, key = pages(".R.Y.", min_size=2)
    assert "2 or more marbles of one colour that touch by their sides." in task
    assert "2 red: (3, 1), (3, 2)" in key


def test_no_task_is_lost_or_split_over_pages(tmp_path):
    pages = pdf_page_texts(worksheet([Puzzle.generate(0)] * 11), tmp_path)
    assert [page.count("In one turn") for page in pages] == [p.count("Card A") for p in pages]
    assert sum(page.count("In one turn") for page in pages) == 11 > len(pages) > 1


def test_a_sheet_follows_the_language_escapes_its_title_and_is_mostly_white(tmp_path):
    set_language("de")
    sheet = worksheet("R./BB", answers=True, title="<b>Klasse 7ä & Co")
    sheet.save(tmp_path / "sheet.html")
    for page in (tmp_path / "sheet.html").read_text(encoding="utf-8"), sheet._repr_html_():
        assert "&lt;b&gt;Klasse 7ä &amp; Co" in page and "<b>" not in page
        assert "Lösungen" in page
    sheet.save(tmp_path / "sheet.pdf")
    picture = pypdfium2.PdfDocument((tmp_path / "sheet.pdf").read_bytes())[0].render().to_numpy()
    assert (picture[..., :3] == 255).mean() > 0.97


@pytest.mark.parametrize(
    ("things", "cause"),
    [
        ([], "1 to 100 items"),
        (itertools.repeat("BY"), "not more"),
        ([7], "runways, cards, puzzles and games"),
        (["R..../....."], "floats"),
        ([Runway.empty(11, 2)], "at most 10"),
    ],
)
def test_things_that_cannot_be_printed_are_refused(things, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        worksheet(things)
