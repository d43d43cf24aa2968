"""A table that speaks JSON text, for a page with no Jupyter around it."""

import json
from collections.abc import Callable
from typing import Any

from .dispatch import NO_NUMPY, answer
from .memos import memo_text
from .snapshot import to_json
from .table import Table
from .view import view_of, words_for


class Port:
    """`post` is given each message for the page: `{"words": …}`, `{"view": …}` or `{"reply": …}`.

    Beside a view stands `reload`, a memo's text even if there is nothing to lose yet.
    The other arguments are those of `Table`.
    """

    def __init__(self, post: Callable[[str], object], *game: Any, **options: Any) -> None:
        self.table = Table(*game, **options)
        self._post = post
        self._language = ""  # of the words that the page has
        self._postponed: set[str] = set()
        self.table.watch(self._show)

    def receive(self, text: str) -> str | None:
        """Answer a request, and return None.

        If it needs NumPy and that is missing, there is no reply yet. A request is returned
        instead, to be received when NumPy has been loaded, or has failed to load.
        """
        try:
            message = json.loads(text)
        except (ValueError, RecursionError):
            message = text
        revision, second_try = self.table.now().revision, text in self._postponed
        self._postponed.discard(text)
        reply = answer(self.table, message)
        if reply["problem"] and reply["problem"]["key"] == NO_NUMPY and not second_try:
            if reply["revision"] != revision:  # the request was carried out, up to a bot's move
                sender = {"from": reply["to"], "ticket": reply["ticket"]}
                text = json.dumps({"do": "bot", "revision": reply["revision"], **sender})
            self._postponed.add(text)
            return text
        self._post(to_json({"reply": reply}))
        return None

    def _show(self) -> None:
        if self._language != self.table.language:
            self._language = self.table.language
            self._post(to_json({"words": words_for(self._language)}))
        sitting = self.table.sitting.origin or self.table.sitting
        self._post(to_json({"view": view_of(self.table), "reload": memo_text(sitting)}))
