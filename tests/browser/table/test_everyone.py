"""Screen readers, themes, sizes and languages."""

import re
from pathlib import Path

import pytest
from games import at, played
from playing import assert_accessible
from playwright.sync_api import expect

from plopp_widget import Drop, Pop, Position, Take
from plopp_widget.table.view import words_for

BUSY = Position(runways=["R.W.Y"], cards=["R.Y/..Y", "BY"], tokens=[["red"] * 2], turns=1)
SPILLS = """root => [...root.querySelectorAll('*')].filter(node =>
    node.getBoundingClientRect().right > root.getBoundingClientRect().right)
    .map(node => node.outerHTML)"""
JS = Path(__file__).parents[3] / "js"


@pytest.mark.parametrize(
    ("theme", "language", "width"), [("dark", "de", 390), ("light", "en", 920)]
)
def test_axe_finds_no_violation_in_any_state(new_light, theme, language, width):
    light = new_light(width, taught=False)

    def show(*given, **options):
        table = light.open(*given, language=language, **options)
        light.page.evaluate(
            f"document.documentElement.setAttribute('theme', '{theme}')"
        )  # as Colab
        expect(table.root).to_have_css("color-scheme", theme)
        table.find(".columns button").nth(2).hover()
        assert_accessible(light.page)
        return table

    table = show(solo="easy", advanced=True, start=BUSY)
    for count, move in enumerate([Drop(0, 0, 1), Pop("red", (3, 0)), Take("red")], 1):
        light.table.play(move)
        light.flush()
        table.wait_for(count)
        assert_accessible(light.page)
    table = show(played(1, 30, players=4, advanced=True).share_code())
    for panel in table.find("[aria-expanded]").all():
        panel.click()
        expect(panel).to_have_attribute("aria-expanded", "true")
        assert_accessible(light.page)


def test_a_screen_reader_can_play(light):
    table = light.open(seed=1, start=BUSY)
    runway = table.root.get_by_role("img", name="Runway, You.")
    assert "Column 3 from the bottom: joker." in runway.get_attribute("aria-label")
    table.button("2 red tokens").press("Enter")
    name = "Column 2 from the bottom: empty. Dropping in column 2 pops"
    table.root.get_by_role("button", name=name).press("Enter")
    expect(table.find(".prompt [role=status]")).to_contain_text("Your move pops 3 red")


@pytest.mark.parametrize("width", [270, 450, 660])
def test_nothing_spills_over_in_a_narrow_place(new_light, width):
    light = new_light(width + 16)
    names = ["Maximiliane von Wolkenstein", "W" * 24, None, None]
    table = light.open(played(1, 30, players=4, advanced=True, names=names), language="de")
    assert table.root.bounding_box()["width"] == width
    assert table.root.evaluate(SPILLS) == []
    for panel in table.find("[aria-expanded]").all():
        panel.click()
        assert table.root.evaluate(SPILLS) == []


def test_the_cards_stay_where_they_are_while_a_phone_aims(new_light):
    light = new_light(390, 720, has_touch=True)
    table = light.open(at("RR.../YYB.B", ["RYB"], advanced=True), language="de")
    before = table.find(".cards").bounding_box()
    table.find(".columns button").nth(3).tap()
    expect(table.prompt).to_contain_text("noch einmal")
    assert table.find(".cards").bounding_box() == before


def test_every_word_that_the_page_names_is_in_the_catalogue():
    sources = [
        path for path in JS.rglob("*.ts*") if not {"explorer", "shared", "site"} & {*path.parts}
    ]
    text = "".join(path.read_text("utf-8") for path in sources if ".test." not in path.name)
    named = set(re.findall(r'\bsay\(\s*"([\w.]+)"', text))
    assert len(named) > 50
    assert named - set(words_for("en")) == set()
