"""The table at full screen on different devices: what is largest, and that nothing moves."""

from itertools import combinations

import pytest
from games import played
from playwright.sync_api import expect

from plopp_widget import Rules

SCREENS = {"projector": (1920, 1080), "laptop": (1280, 800), "tablet": (820, 1180)}
PHONE = 390, 720
RUNWAY = ".main-runway .runway"
PARTS = ".tools", ".move-picker > div", RUNWAY, ".main-plate", ".point-panel", ".opponents"


def boxes(table, *selectors):
    return {selector: table.find(selector).bounding_box() for selector in selectors}


def overlap(a, b):
    sides = ("x", "width"), ("y", "height")
    return all(a[at] + a[size] > b[at] + 1 and b[at] + b[size] > a[at] + 1 for at, size in sides)


@pytest.mark.parametrize("screen", SCREENS)
def test_the_table_fills_the_screen_and_the_runway_is_the_largest_part(new_light, screen):
    width, height = SCREENS[screen]
    table = new_light(width, height).open(played(1, 8, players=2), bots={1: "greedy"})
    in_cell = table.root.bounding_box()
    table.fill_screen()
    whole = table.find(".table").bounding_box()
    assert (whole["width"], whole["height"]) == (width, height)
    areas = {part: box["width"] * box["height"] for part, box in boxes(table, *PARTS).items()}
    assert max(areas, key=areas.get) == RUNWAY
    table.button("Leave full screen").click()
    table.button("Full screen").wait_for()
    assert table.root.bounding_box() == in_cell


@pytest.mark.parametrize(
    ("size", "full_screen"),
    [((864, 560), False), (PHONE, False), (PHONE, True), (SCREENS["tablet"], True)],
)
def test_a_hint_and_banners_move_nothing_and_cover_nothing(new_light, size, full_screen):
    """Under these rules, a long notice about the coach comes with the hint."""
    light = new_light(*size)
    table = light.open(played(1, 8, players=4, rules=Rules(width=6)), language="de")
    if full_screen:
        table.fill_screen()
    before = boxes(table, ".table", *PARTS)
    table.root.press("h")
    table.find(".hint-panel .stepper").wait_for()
    expect(table.find(".notice")).not_to_be_empty()
    assert boxes(table, ".table", *PARTS) == before
    parts = boxes(table, *PARTS, ".notes", ".prompt .words > div")
    assert [(a, b) for a, b in combinations(parts, 2) if overlap(parts[a], parts[b])] == []
    hidden = "text => text.scrollHeight - text.clientHeight"
    assert table.find(".hint-panel .scrolling-text").evaluate(hidden) < 20  # a line at most
    for part in *PARTS, ".notice", ".prompt .words > div", ".hint-panel .stepper":
        expect(table.find(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.parametrize("size", [(864, 560), PHONE])
def test_no_name_of_a_bot_and_no_first_name_is_cut(new_light, size):
    game = played(1, 28, players=4, advanced=True, names=["Maximiliane", None, None, None])
    table = new_light(*size).open(game, bots={1: "novice", 3: "greedy"}, language="de")
    is_cut = "e => e.scrollWidth > e.clientWidth || e.scrollHeight > e.clientHeight + 2"
    names = table.find(".plate .name").all()
    assert len(names) == 4
    assert [name.inner_text() for name in names if name.evaluate(is_cut)] == []
