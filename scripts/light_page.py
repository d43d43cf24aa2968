"""The built table on a page of its own, talking to a plain table in this process.

It needs no server and no kernel, so it opens in a fraction of the time that JupyterLab takes.
"""

import json
from importlib.resources import files

from table_page import TablePage

from plopp_widget.table.port import Port

ADDRESS = "http://localhost/plopp/"  # answered by Playwright itself, and a secure context
_STATIC = files("plopp_widget") / "static"
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Plopp</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="table.css">
<body style="margin: 8px"><main></main>
<script type="module">
import widget from "./table.js";

const handlers = {};
const traits = await toPython(null, "settings");
const tell = (name, ...details) => handlers[name]?.forEach((handler) => handler(...details));
const model = {
    get: (name) => traits[name],
    set(name, value) { traits[name] = value; tell(`change:${name}`); },
    save_changes() {},
    on: (name, handler) => (handlers[name] ??= new Set()).add(handler),
    off: (name, handler) => handlers[name].delete(handler),
    send: async (request) => hear(await toPython(JSON.stringify(request))),
    widget_manager: {kernel: {status: "idle", connectionStatus: "connected"}},
};
function hear(texts) {
    for (const {view, words, reply} of texts.map((text) => JSON.parse(text))) {
        if (view) model.set("_view", JSON.stringify(view));
        if (words) model.set("_words", words);
        if (reply) tell("msg:custom", reply);
    }
}
Object.assign(window, {model, hear});
hear(await toPython(null));
window.unmount = widget.render({model, el: document.querySelector("main")});
</script>"""


class LightPage:
    """`requests` are those that the page has sent. While `held` is a list, they wait in it."""

    def __init__(self, page):
        self.page, self.port, self.held = page, None, None
        self.requests, self._outbox, self._settings = [], [], {}
        page.route(f"{ADDRESS}*", self._serve)
        page.expose_function("toPython", self._receive)

    def open(self, *given, speed=0, **options):
        """Load the page anew, with a new table. The arguments are those of `PloppWidget`."""
        self.page.goto("about:blank")
        self.requests, self._outbox, self.held = [], [], None
        self._settings = {"speed": speed, "selected_card": 0, "rotation": 0}
        self.port = Port(lambda text: self._outbox.append(text), *given, **options)
        self.page.goto(ADDRESS)
        return TablePage(self.page)

    @property
    def table(self):
        return self.port.table

    @property
    def game(self):
        return self.table.game

    def flush(self):
        """Answer the requests that were held, and send the page what Python has changed."""
        waiting, self.held = self.held or [], None
        for text in waiting:
            self.port.receive(text)
        self.page.evaluate("texts => hear(texts)", self._receive(None))

    def _receive(self, text, wanted=None):
        if wanted == "settings":
            return self._settings
        if text:
            self.requests.append(json.loads(text))
            (self.port.receive if self.held is None else self.held.append)(text)
        sent, self._outbox = self._outbox, []
        return sent

    def _serve(self, route):
        name = route.request.url.removeprefix(ADDRESS)
        if name:
            route.fulfill(path=str(_STATIC / name))
        else:
            route.fulfill(body=_PAGE, content_type="text/html")
