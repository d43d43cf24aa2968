"""The Python script for a game."""

import pytest
from games import VARIANTS, at, played

from plopp_widget.formats.script import script_for
from plopp_widget.game import record_of

GAMES = {name: played(1, 12, **options) for name, options in VARIANTS.items()} | {
    "with a start and a name": at("RR..W", names=["Zoë"]),
    "without a seed": played(1, 12).imagine(0),
}


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_script_plays_the_same_game(game):
    variables = {}
    exec(script_for(record_of(game)), variables)
    assert (variables["game"], variables["game"].names) == (game, game.names)
