"""The SVG pictures of cards, runways and games."""

from itertools import pairwise
from xml.etree import ElementTree

import pytest
from games import played

from plopp_widget import Card, Game, Rules
from plopp_widget.pictures.svg import PAGE, PALETTE


def test_pictures_are_well_formed_and_escape_the_players_names():
    name = "<img src=x onerror=alert(1)>"
    game = played(names=[name, "$x^$"], advanced=True)
    for thing in game, played(solo="easy"), game.runways[0], Card.parse("B./BY"):
        picture = ElementTree.fromstring(thing._repr_svg_())
        assert picture[0].tag.endswith("title")
        assert not [part for part in picture.iter() if part.tag.endswith("img")]
    assert name in ElementTree.fromstring(game._repr_svg_())[0].text


@pytest.mark.parametrize("face_up", [1, 4, 5])
def test_the_face_up_cards_lie_side_by_side_left_of_the_point_board(browser, face_up):
    game = Game(seed=1, rules=Rules(face_up=face_up, cards=["BYRPB"] * 9))
    with browser.new_page() as page:
        page.set_content(game._repr_svg_())
        paper, cards, board = (
            [each.bounding_box() for each in page.locator(f"rect[fill='{fill}']").all()]
            for fill in (PAGE["paper"], PAGE["card"], PALETTE["tiers"]["teal"])
        )
    assert len(cards) == face_up
    assert all(a["x"] + a["width"] < b["x"] for a, b in pairwise([*cards, board[0]]))
    assert board[-1]["x"] + board[-1]["width"] < paper[0]["x"] + paper[0]["width"]
