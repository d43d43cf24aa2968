"""The SVG pictures of cards, runways and games."""

from xml.etree import ElementTree

from games import played

from plopp_widget import Card


def test_pictures_are_well_formed_and_escape_the_players_names():
    name = "<img src=x onerror=alert(1)>"
    game = played(names=[name, "$x^$"], advanced=True)
    for thing in game, played(solo="easy"), game.runways[0], Card.parse("B./BY"):
        picture = ElementTree.fromstring(thing._repr_svg_())
        assert picture[0].tag.endswith("title")
        assert not [part for part in picture.iter() if part.tag.endswith("img")]
    assert name in ElementTree.fromstring(game._repr_svg_())[0].text
