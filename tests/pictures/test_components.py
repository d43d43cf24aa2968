"""The picture of a `Rules`."""

import re
from xml.etree import ElementTree

import pytest

from plopp_widget import Rules, set_language
from plopp_widget.pictures.svg import PALETTE

SVG = "{http://www.w3.org/2000/svg}"
LETTERS = {look["fill"]: letter for letter, look in PALETTE["marbles"].items()}
TIERS = {fill: tier for tier, fill in PALETTE["tiers"].items()}


def contents(rules):
    """What is drawn, in order: texts, a letter for each marble, and a tier for each point card."""
    found = []
    for part in ElementTree.fromstring(rules._repr_svg_()).iter():
        kinds = {f"{SVG}circle": LETTERS, f"{SVG}rect": TIERS}.get(part.tag, {})
        found.append(part.text if part.tag == f"{SVG}text" else kinds.get(part.get("fill")))
    return " ".join(filter(None, found))


def test_every_component_is_shown():
    stacks = [[[4, 3, 4, 4], [9]], *Rules().stacks[1:]]
    rules = Rules(
        width=6, min_size=4, cards=["BY", "R./PW"] * 4, stacks=stacks, tokens=[1, 2, 0, 4]
    )
    shown = contents(rules)
    assert shown.startswith("8 marble cards, numbered from 0 0 B Y 1 R P W 2 B Y 3 R P W")
    assert "33 point cards Sets of 4: 4 teal, 1 orange teal 3 × 1 teal 4 × 3 orange 9 × 1" in shown
    assert "7 bonus tokens B × 1 Y × 2 R × 0 P × 4 Tokens for a set of 4, 5, 6+: 0, 1, 2" in shown
    assert "The runway: 6 columns, 4 rows W" in shown
    assert "players: 6, 3, 2, 1 The deck is too short for the planned 20, 15, 12, 10." in shown


def test_house_rules_are_named_in_the_language_set():
    assert contents(Rules()).endswith("House rules none")
    assert "too short" not in contents(Rules())
    set_language("de")
    assert re.search(r"Hausregeln .*Eck 1 offene", contents(Rules(diagonals=True, face_up=1)))


def test_a_large_deck_is_complete_and_its_picture_small():
    rules = Rules(width=100, height=100, cards=["/".join(["BYRPBYRP"] * 8)] * 999 + ["B./BY"])
    shown = contents(rules)
    assert "the cards from number 9 on are written in letters. 9: BYRPBYRP/" in shown
    assert len(re.findall(r"\d+: BYRPBYRP/", shown)) == 990
    assert "999: B./BY" in shown
    assert len(rules._repr_svg_()) < 500_000


@pytest.mark.parametrize("language", ["en", "de"])
def test_nothing_sticks_out_or_overlaps(browser, language):
    set_language(language)
    rules = Rules(
        width=100,
        height=100,
        min_size=1000,
        token_awards=[1000] * 3,
        turns=[1000] * 4,
        cards=["/".join(["BYRPBYRP"] * 8), "B/Y", "WWWWWWWW"] * 11,
        stacks=[[range(980, 1001), [1000] * 1000]] * 3,
    )
    with browser.new_page() as page:
        page.set_content(rules._repr_svg_())
        whole, *tiles = page.locator("svg > rect, svg > text, svg > g > g").evaluate_all(
            "parts => parts.map(part => part.getBoundingClientRect().toJSON())"
        )
    assert len(tiles) > 100
    for number, a in enumerate(tiles):
        assert a["right"] <= whole["right"]
        assert a["bottom"] <= whole["bottom"]
        assert all(b["left"] >= a["right"] or b["top"] >= a["bottom"] for b in tiles[number + 1 :])
