"""A room's page without a browser, for tests and benchmarks. It speaks the room's protocol."""

import json
import secrets
from itertools import count
from urllib.parse import urlencode


def socket_url(room_url, role, secret, language="en"):
    query = urlencode({"role": role, "secret": secret, "language": language})
    return f"{room_url.replace('http', 'ws', 1)}socket?{query}"


def new_secret():
    return secrets.token_hex(16)


def host_key(room):
    return room.host_url.partition("#")[2]


class PageState:
    """What a page has received, whichever way the messages reach it."""

    def __init__(self):
        self.texts, self.latest, self._tickets = [], {}, count(1)

    def receive(self, text):
        self.texts.append(text)
        self.latest |= (message := json.loads(text))
        return message

    @property
    def view(self):
        return self.latest.get("view")

    @property
    def status(self):
        return self.latest["guest"]

    def request_text(self, do, /, **fields):
        """A request. As on a page, it names the table and the revision that were last shown."""
        shown = self.view and {
            "table": self.view["room"]["table"],
            "revision": self.view["revision"],
        }
        return json.dumps(
            {"do": do, "from": "page", "ticket": next(self._tickets), **(shown or {}), **fields}
        )
