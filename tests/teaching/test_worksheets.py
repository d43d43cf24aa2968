import itertools
import re
from fractions import Fraction

import pypdfium2
import pytest
from games import at

from plopp_widget import Drop, Game, Puzzle, Question, Rules, Runway, set_language, worksheet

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
        (["RRXYY"], "'X'"),
        (["How many sets are there?"], r"write Question\(.* for a question of your own"),
        ([Runway.empty(11, 2)], "at most 10"),
    ],
)
def test_things_that_cannot_be_printed_are_refused(things, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        worksheet(things)


def test_a_question_has_its_picture_and_its_room_and_keeps_its_answer_for_the_key(tmp_path):
    questions = [
        Question("What is the chance?", "...Y./RRWYY", answer=Fraction(14, 41), lines=5),
        Question("Which card?", [THINGS[2], "R./BB"], answer="The second.", lines=0),
        Question("Explain.", answer=0),
        Question("Discuss."),
    ]
    tasks, key = pdf_page_texts(worksheet(questions, answers=True), tmp_path)
    assert "1. What is the chance? 0 1 2 3" in tasks and "Card B" in tasks
    assert "14/41" not in tasks and "In one turn" not in tasks
    assert key.endswith("1. 14/41 2. The second. 3. 0 4. (No answer was given for this question.)")
    pages = [worksheet(each)._repr_html_() for each in questions]
    assert [page.count('height="0.75"') for page in pages] == [5, 0, 3, 3]
    assert [page.count("<circle") for page in pages] == [6, 12, 0, 0]


@pytest.mark.parametrize("word", ["Begründe ", "WM ", "0123456789", "n≤π ", "Жёлтый шар "])
def test_a_long_question_is_wrapped_within_the_margins_and_loses_nothing(word, tmp_path):
    text = word * (400 // len(word))
    (printed,) = pdf_page_texts(worksheet(Question(text)), tmp_path)
    assert printed.replace(" ", "").endswith("1." + text.replace(" ", ""))
    page = pypdfium2.PdfDocument((tmp_path / "sheet.PDF").read_bytes())[0].get_textpage()
    assert 400 < max(page.get_charbox(index)[2] for index in range(page.count_chars())) < 565


def test_a_question_keeps_its_lines_and_stays_text(tmp_path):
    text = "\ufeff\r\n\tIs <b>$x$</b> ≤ 2?\r\n\tif x:\r\n\t\tprint(x)\r\n\t"
    sheet = worksheet(Question(text))
    assert ">Is &lt;b&gt;$x$&lt;/b&gt; ≤ 2?<" in sheet._repr_html_()
    assert re.search(">\\s{4}print", sheet._repr_html_()) and ">  " not in sheet._repr_html_()
    assert pdf_page_texts(sheet, tmp_path)[0].endswith("Is <b>$x$</b> ≤ 2? if x: print(x)")


def test_a_question_stays_with_its_lines_unless_they_fill_more_than_a_page(tmp_path):
    questions = [Question(f"Part {n}", lines=lines) for n, lines in enumerate([13, 14, 26, 30, 0])]
    bodies = [page.split("_ ")[-1] for page in pdf_page_texts(worksheet(questions), tmp_path)]
    assert bodies == ["1. Part 0", "2. Part 1", "3. Part 2", "4. Part 3", "(4.) 5. Part 4"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": " \n"}, "needs a text"),
        ({"text": 3}, "text must be a text"),
        ({"text": "x" * 5001}, "at most 5,000 characters"),
        ({"answer": "a\0"}, r"answer has the character '\\x00'"),
        ({"answer": ["a"]}, "answer must be a text"),
        ({"picture": "It is 4."}, "'I'"),
        ({"picture": Runway.empty(11, 2)}, "at most 10"),
        ({"picture": ["R"] * 13}, "0 to 12 items"),
        ({"lines": 51}, "from 0 to 50"),
    ],
)
def test_a_faulty_question_is_refused(arguments, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        Question(**{"text": "Why?"} | arguments)
