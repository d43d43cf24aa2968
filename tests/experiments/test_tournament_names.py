"""The names that a tournament gives its bots in errors and in its table."""

import sys

import pytest

from plopp_widget import BotError, tournament, value_bot

pytestmark = pytest.mark.xdist_group("kernel")


@pytest.mark.parametrize(
    "bot",
    [lambda game, rng: sys.exit(), lambda game, rng: 1 / 0, value_bot(lambda after: sys.exit())],
    ids=["exits", "raises", "a value bot exits"],
)
def test_a_bot_that_fails_is_called_by_its_given_name(bot):
    with pytest.raises(BotError, match="the bot 'carla' failed"):
        tournament({"g": "greedy", "carla": bot}, 1)


def test_a_name_that_looks_like_a_formula_is_marked_as_text():
    assert set(tournament({"=1+1": "random", "b": "random"}, 1).bot) == {"'=1+1", "b"}
