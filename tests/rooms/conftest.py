from random import Random

import pytest
from hubs import OpenHub

from plopp_widget.bots.registry import BUILT_IN, ask
from plopp_widget.rooms import hub, state
from plopp_widget.rooms.bot_process import BotProcess


@pytest.fixture
def open_hub(tmp_path, monkeypatch, no_running_loop):
    """A function that opens a hub on a folder. Its bots move in this process, all as greedy."""

    def open_hub(folder="room", **options):
        opened.append(OpenHub(tmp_path / folder, **options))
        return opened[-1]

    monkeypatch.setattr(BotProcess, "_ask", lambda self, label, game: ask(BUILT_IN["greedy"], game))
    for delay in "OVERVIEW_SECONDS", "LOBBY_SECONDS", "RETRY_SECONDS":
        monkeypatch.setattr(hub, delay, 0)
    monkeypatch.setattr(state.secrets, "randbits", Random(1).getrandbits)  # seeds the deals
    opened = []
    yield open_hub
    for each in opened:
        each.close()


@pytest.fixture
def room(open_hub):
    return open_hub()
