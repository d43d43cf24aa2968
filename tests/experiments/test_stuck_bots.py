import sys
import threading
import warnings

import pytest

from plopp_widget import BotError, Game, tournament, value_bot
from plopp_widget.bots import watchdog

pytestmark = pytest.mark.xdist_group("kernel")


@pytest.mark.parametrize(
    "bot",
    [lambda game, rng: sys.exit(), lambda game, rng: 1 / 0, value_bot(lambda after: sys.exit())],
    ids=["exits", "raises", "a value bot exits"],
)
def test_a_tournament_names_a_bot_that_fails_by_its_given_name(bot):
    with pytest.raises(BotError, match="the bot 'carla' failed"):
        tournament({"g": "greedy", "carla": bot}, 1)


def test_a_bot_that_does_not_return_is_named_while_it_hangs_and_at_the_interrupt(monkeypatch):
    told, named, faced = [], threading.Event(), []

    def stuck(game, rng):
        faced.append(game)
        assert named.wait(60)
        raise KeyboardInterrupt

    monkeypatch.setattr(watchdog, "PATIENCE", 0)
    monkeypatch.setattr(watchdog, "SUSPECT", 0)
    with warnings.catch_warnings(action="always"):
        warnings.showwarning = lambda message, *_: (told.append(str(message)), named.set())
        tournament({"g": "greedy", "carla": stuck}, 1)
    waiting, interrupted, _ = told
    assert waiting.startswith("The bot 'carla' has not moved")
    assert Game(waiting.split("'")[3]).key() == faced[0].key()
    assert "'carla'" in interrupted


def test_a_tournaments_names_are_no_formulas():
    assert set(tournament({"=1+1": "random", "b": "random"}, 1).bot) == {"'=1+1", "b"}
