"""`Port`: a table behind a JSON text interface, for the site's web worker and the local server."""

import json
from collections.abc import Callable
from typing import Any

from ..engine.rules import Rules
from .autosave import to_autosave
from .dispatch import NO_NUMPY, answer
from .protocol import to_json
from .table import Table
from .view import view_of, words_for


class Port:
    """Takes requests as JSON text, and calls `post` with each message for the page, also as JSON.

    A message is `{"words": …}`, `{"view": …, "reload": …}` or `{"reply": …}`. `reload` is the
    autosave that restores the game after a page reload. Unlike the view's `memo`, it is there even
    for an untouched game. The arguments after `post` are those of `Table`.
    """

    def __init__(self, post: Callable[[str], object], *game: Any, **options: Any) -> None:
        self.table = Table(*game, **options)
        self._post = post
        self._posted_language = ""
        self._waiting_for_numpy: set[str] = set()
        self.table.set_listener(self._post_view)

    def receive(self, text: str) -> str | None:
        """Carry out a request, post the reply, and return None.

        If the request needs NumPy and that is missing, no reply is posted, and a request is
        returned. The caller tries to load NumPy, and then passes that request in, whether or not
        the loading worked.
        """
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = text  # `answer` replies that this is not a request
        revision, second_attempt = self.table.now().revision, text in self._waiting_for_numpy
        self._waiting_for_numpy.discard(text)
        reply = answer(self.table, message)
        if reply["problem"] and reply["problem"]["key"] == NO_NUMPY and not second_attempt:
            if reply["revision"] != revision:  # the request worked, and only a bot's move is left
                sender = {"from": reply["to"], "ticket": reply["ticket"]}
                text = json.dumps({"do": "bot", "revision": reply["revision"], **sender})
            self._waiting_for_numpy.add(text)
            return text
        self._post(to_json({"reply": reply}))
        return None

    def _post_view(self) -> None:
        if self._posted_language != self.table.language:
            self._posted_language = self.table.language
            self._post(to_json({"words": words_for(self.table.language)}))
        autosave = to_autosave(self.table.seated.original)
        self._post(to_json({"view": view_of(self.table), "reload": autosave}))


def front_page_port(post: Callable[[str], object], language: str, rules: Rules) -> Port:
    """The table of `plopp play` and of the site, which starts with a game against a bot."""
    return Port(post, players=2, bots={1: "greedy"}, language=language, rules=rules)
