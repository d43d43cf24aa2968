import pytest
from hubs import OpenHub

from plopp_widget.bots.registry import ask
from plopp_widget.rooms import hub
from plopp_widget.rooms.bot_process import BotProcess
from plopp_widget.table.seating import built_in_bot


@pytest.fixture
def open_hub(tmp_path, monkeypatch):
    """A function that opens a hub on a folder. Its bots move in this process, all as greedy."""

    async def move(self, label, game):
        return ask(built_in_bot("greedy"), game)

    def open_hub(folder="room", **options):
        opened.append(OpenHub(tmp_path / folder, **options))
        return opened[-1]

    monkeypatch.setattr(BotProcess, "move", move)
    monkeypatch.setattr(hub, "OVERVIEW_SECONDS", 0)
    monkeypatch.setattr(hub, "RETRY_SECONDS", 0)
    opened = []
    yield open_hub
    for each in opened:
        each.close()


@pytest.fixture
def room(open_hub):
    return open_hub()
