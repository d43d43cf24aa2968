"""A league's page, opened from a file as on a teacher's computer."""

import pytest
from league_results import random_league
from page_checks import assert_accessible
from playwright.sync_api import expect

from plopp_widget import replay, set_language

MARKUP = "</script><img src=x onerror=alert(1)> $data"


@pytest.fixture
def open_league(new_page, tmp_path):
    requests, errors = [], []

    def open_page(result):
        result.save_page(tmp_path / "league.html")
        page = new_page(viewport={"width": 1280, "height": 720}, reduced_motion="reduce")
        page.on("request", lambda request: requests.append(request.url))
        page.on("pageerror", lambda error: errors.append(error))
        page.clock.install()
        page.goto((tmp_path / "league.html").as_uri())
        return page

    yield open_page
    assert (len(requests), errors) == (1, [])


def test_a_game_can_be_chosen_stepped_through_and_played(open_league):
    result = random_league(["=Ada", MARKUP], turns=3, broken={"Cem": MARKUP})
    page, game = open_league(result), replay(result.games.iloc[0])
    page.get_by_role("link", name="Cem").click()
    expect(page.get_by_text(MARKUP)).to_be_hidden()
    page.get_by_text("Show what went wrong").click()
    expect(page.get_by_text(MARKUP)).to_be_visible()
    page.go_back()
    page.get_by_text("=Ada", exact=True).click()
    page.get_by_role("link", name="{}:{}".format(*game.scores)).first.click()
    expect(page.locator("h2 .name")).to_have_text(["=Ada", MARKUP])
    page.keyboard.press("ArrowRight")
    expect(page.locator("h1")).to_have_text("=Ada drops a card.")
    page.get_by_role("button", name="One step back").click()
    expect(page.locator("h1")).to_have_text("=Ada begins.")
    page.get_by_role("button", name="Play").click()
    expect(page.get_by_role("button", name="Pause")).to_be_visible()
    while page.get_by_role("button", name="Pause").count():
        page.clock.run_for(1000)
    expect(page.locator(".score")).to_have_text(list(map(str, game.scores)))
    for runway, shown in zip(game.runways, page.locator(".runway").all(), strict=True):
        expect(shown).to_have_accessible_name("/".join(runway.rows))
        expect(shown.locator(".marble")).to_have_count(runway.marble_count)


@pytest.mark.extended
def test_a_class_fits_a_projector_in_large_letters(open_league):
    set_language("de")
    names = [f"Maximiliane von Hohenstein {number}" for number in range(27)]
    page = open_league(random_league(names, broken={"Cem": "oops"}))
    for link, text in (None, ".standing"), (".standing", ".opponent"), (".result", "h2"):
        if link:
            page.locator(link).first.click()
        for width, height in (1280, 720), (1920, 1080):
            page.set_viewport_size({"width": width, "height": height})
            expect(page.locator(text).last).to_be_in_viewport(ratio=1)
            size = page.locator(text).last.evaluate("e => parseFloat(getComputedStyle(e).fontSize)")
            assert size >= height / 32
            assert page.evaluate("document.documentElement.scrollHeight") == height
        assert_accessible(page)
    expect(page.get_by_role("button", name="Abspielen")).to_be_in_viewport(ratio=1)
