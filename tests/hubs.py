"""A room's `Hub` with pages that need no socket, and bots that need no process."""

import asyncio

from room_client import PageState, new_secret

from plopp_widget import Rules
from plopp_widget.formats.notation import move_to_dict
from plopp_widget.rooms.hub import Hub
from plopp_widget.rooms.requests import Page
from plopp_widget.rooms.results import games_table
from plopp_widget.rooms.store import Store

STANDARD_GAME = {
    "advanced": False,
    "house_rules": {"diagonals": False, "pop_together": False, "face_up": 3},
}
SHORT = Rules(turns=(3, 3, 3, 3))


class OpenHub:
    """Each method returns once the hub has nothing left to do, but to wait for its file."""

    def __init__(self, folder, rules=SHORT):
        folder.mkdir(exist_ok=True)
        self.folder, self._runner, self.store = folder, asyncio.Runner(), Store(folder, create=True)
        self.hub = self.run(Hub, self.store, rules)
        self.host = self.open_page("host", self.room.settings.host_key)

    @property
    def room(self):
        return self.hub.room

    @property
    def overview(self):
        return self.host.latest["overview"]

    @property
    def games(self):
        return games_table(self.folder)

    def run(self, function, *arguments):
        async def call():
            result = function(*arguments)
            hub = getattr(self, "hub", result)
            while tasks := [task for name, task in hub._tasks.items() if name != "recovery"]:
                await asyncio.gather(*tasks)
            return result

        return self._runner.run(call())

    def run_until(self, condition):
        while not condition():
            self.run(lambda: None)

    def open_page(self, role="guest", token=None, language="en"):
        return FakePage(self, role, token or new_secret(), language)

    def join(self, *names):
        pages = [self.open_page() for _ in names]
        for page, name in zip(pages, names, strict=True):
            page.ask("join", name=name)
        return pages

    def seat(self, *seats, **variant):
        """Open a table for these pages and bots, and return it."""
        chosen = [each if isinstance(each, str) else each.id for each in seats]
        self.host.ask("open_table", seats=chosen, **STANDARD_GAME | variant)
        return self.room.tables[max(self.room.tables)]

    def challenge(self, **options):
        self.host.ask("start_challenge", **STANDARD_GAME | options)

    def close(self):
        self._runner.close()
        self.store.close()


class FakePage(PageState):
    def __init__(self, owner, role, token, language):
        super().__init__()
        self.owner, self.token = owner, token
        self.page = Page(role, token, language, self.receive)
        owner.run(owner.hub.connect, self.page)

    @property
    def id(self):
        return self.owner.room.guest_with(self.token).id

    def close(self):
        self.owner.run(self.owner.hub.disconnect, self.page)

    def send_text(self, text):
        self.owner.run(self.owner.hub.receive, self.page, text)
        return self.latest["reply"]

    def send(self, do, /, **fields):
        return self.send_text(self.request_text(do, **fields))

    def ask(self, do, /, **fields):
        """Send a request that must be carried out, and return its answer."""
        reply = self.send(do, **fields)
        assert (reply["problem"], reply["stale"]) == (None, False)
        return reply["answer"]

    def refusal(self, do, /, **fields):
        return self.send(do, **fields)["problem"]["text"]

    def move(self, move=None):
        self.ask("play", move=move_to_dict(move) if move else self.view["options"][0]["move"])


def finish(*pages):
    """Let these pages move until none of them can."""
    while movers := [page for page in pages if page.view["options"]]:
        movers[0].move()
