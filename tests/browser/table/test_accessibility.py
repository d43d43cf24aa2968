"""Screen readers, themes, sizes and languages."""

import re
from pathlib import Path

import pytest
from games import at, played
from page_checks import assert_accessible
from playwright.sync_api import expect

from plopp_widget import Drop, Pop, Position, Take
from plopp_widget.table.view import words_for

# Dropping the first card here leads to a choice of sets, a chain, and the end of the game.
CHAIN = Position(runways=["R.W.Y"], cards=["R.Y/..Y", "BY"], tokens=[["red"] * 2], turns=1)
OVERFLOWING = """root => [...root.querySelectorAll('*')].filter(node =>
    node.getBoundingClientRect().right > root.getBoundingClientRect().right)
    .map(node => node.outerHTML)"""
JS = Path(__file__).parents[3] / "js"


@pytest.mark.parametrize(
    ("theme", "language", "width"), [("dark", "de", 390), ("light", "en", 920)]
)
def test_axe_finds_no_violation_in_any_state(new_light, theme, language, width):
    light = new_light(width, skip_tutorial=False)

    def show(*args, **options):
        table = light.open(*args, language=language, **options)
        # This is how Colab marks its theme.
        light.page.evaluate(f"document.documentElement.setAttribute('theme', '{theme}')")
        expect(table.root).to_have_css("color-scheme", theme)
        table.find(".columns button").nth(2).hover()
        assert_accessible(light.page)
        return table

    table = show(solo="easy", advanced=True, start=CHAIN)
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
    table = light.open(seed=1, start=CHAIN)
    runway = table.root.get_by_role("img", name="Runway, You.")
    assert "Column 3 from the bottom: joker." in runway.get_attribute("aria-label")
    table.button("2 red tokens").press("Enter")
    name = "Column 2 from the bottom: empty. A red token in column 2. This pops 3 red"
    table.root.get_by_role("button", name=name).press("Enter")
    expect(table.find(".prompt [role=status]")).to_contain_text("You popped 3 red")


@pytest.mark.parametrize("width", [270, 450, 660])
def test_nothing_overflows_a_narrow_table(new_light, width):
    light = new_light(width + 16)
    names = ["Maximiliane von Wolkenstein", "W" * 24, None, None]
    table = light.open(played(1, 30, players=4, advanced=True, names=names), language="de")
    assert table.root.bounding_box()["width"] == width
    assert table.root.evaluate(OVERFLOWING) == []
    for panel in table.find("[aria-expanded]").all():
        panel.click()
        assert table.root.evaluate(OVERFLOWING) == []


def test_the_cards_do_not_move_when_a_tap_previews_a_move(new_light):
    light = new_light(390, 720, has_touch=True)
    table = light.open(at("RR.../YYB.B", ["RYB"], advanced=True), language="de")
    before = table.find(".cards").bounding_box()
    table.find(".columns button").nth(3).tap()
    expect(table.prompt).to_contain_text("noch einmal")
    assert table.find(".cards").bounding_box() == before


def test_every_text_key_that_the_table_uses_is_in_the_language_file():
    other_pages = "explorer", "league", "room", "site"
    sources = [path for path in JS.glob("*/*.ts*") if path.parent.name not in other_pages]
    text = "".join(path.read_text("utf-8") for path in sources if ".test." not in path.name)
    keys = set(re.findall(r'\bsay\(\s*"([\w.]+)"', text))
    assert len(keys) > 50
    assert keys - set(words_for("en")) == set()
