"""Show the table's built front end in a bare page, connected to a `Table` in this process.

It needs no server and no kernel, so it opens in a fraction of the time that JupyterLab takes.
"""

import json
from importlib.resources import files

from table_page import TablePage

from plopp_widget.table.port import Port

ADDRESS = "http://localhost/plopp/"  # Playwright answers it. Browsers treat localhost as secure.
_STATIC = files("plopp_widget") / "static"
_PAGE = """<!doctype html>
<html lang="en"><meta charset="utf-8"><title>Plopp</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="stylesheet" href="table.css">
<body style="margin: 8px"><main></main>
<script type="module">
import widget from "./table.js";

const handlers = {};
const traits = await initialTraits();
const emit = (name, ...details) => handlers[name]?.forEach((handler) => handler(...details));
const model = {
    get: (name) => traits[name],
    set(name, value) { traits[name] = value; emit(`change:${name}`); },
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
        if (reply) emit("msg:custom", reply);
    }
}
Object.assign(window, {model, hear});
hear(await toPython(null));
window.unmount = widget.render({model, el: document.querySelector("main")});
</script>"""


class LightPage:
    """A page whose imitation of anywidget's model passes messages through Playwright.

    `requests` lists the requests that the page has sent. A test can set `held` to a list: new
    requests then wait in it, unanswered, until `flush`.
    """

    def __init__(self, page):
        self.page, self.port, self.held = page, None, None
        self.requests, self._outbox, self._traits = [], [], {}
        page.route(f"{ADDRESS}*", self._serve)
        page.expose_function("toPython", self._receive)
        page.expose_function("initialTraits", lambda: self._traits)

    def open(self, *arguments, speed=0, **options):
        """Reload the page with a new table. The arguments are those of `PloppWidget`."""
        self.page.goto("about:blank")
        self.requests, self._outbox, self.held = [], [], None
        self._traits = {"speed": speed, "selected_card": 0, "rotation": 0}
        self.port = Port(lambda text: self._outbox.append(text), *arguments, **options)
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

    def _receive(self, text):
        """Take a request from the page, if there is one, and return the messages for the page."""
        if text:
            self.requests.append(json.loads(text))
            if self.held is None:
                self.port.receive(text)
            else:
                self.held.append(text)
        sent, self._outbox = self._outbox, []
        return sent

    def _serve(self, route):
        name = route.request.url.removeprefix(ADDRESS)
        if name:
            route.fulfill(path=str(_STATIC / name))
        else:
            route.fulfill(body=_PAGE, content_type="text/html")
