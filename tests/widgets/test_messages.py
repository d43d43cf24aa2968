"""The table's widget between its page and its kernel."""

import itertools
import json
import subprocess
import sys
import threading
from base64 import b64decode
from importlib.resources import files

import nbformat
import pytest
from games import played
from tables import DROP

from plopp_widget import FloodFillExplorer, Game, PloppWidget, set_language
from plopp_widget.locales import LANGUAGES


class Page:
    """Knows only what the widget has sent."""

    def __init__(self, table):
        self.table, self.state, self.replies = table, table.get_state(), []
        table._send = self.hear

    def hear(self, message, buffers=None):
        if message["method"] == "custom":
            self.replies.append(message["content"])
        else:
            self.state.update(message["state"])

    @property
    def view(self):
        return json.loads(self.state["_view"])

    def ask(self, do, **fields):
        message = {"do": do, "from": "a", "revision": self.view["revision"]} | fields
        self.table._handle_custom_msg(message, [])
        return self.replies[-1]


@pytest.fixture
def page():
    return Page(PloppWidget(players=2, seed=7, bots={1: "greedy"}))


def interrupted(action, call):
    """Whether `action` reached its so-many-th call of a function, which is interrupted."""
    calls = itertools.count()

    def trace(frame, event, _):
        if next(calls) == call:
            raise KeyboardInterrupt

    sys.settrace(trace)
    try:
        action()
    except KeyboardInterrupt:
        return True
    finally:
        sys.settrace(None)
    return next(calls) > call


@pytest.mark.filterwarnings("ignore::pytest.PytestUnraisableExceptionWarning")
def test_after_an_interrupt_anywhere_in_a_move_the_table_shows_the_game_and_goes_on():
    for call in itertools.chain(range(0, 200, 3), itertools.count(200, 41)):
        page = Page(table := PloppWidget(players=2, seed=7, bots={1: "random"}))
        if not interrupted(lambda table=table: table.drop(0, 90, 2), call):
            break
        assert page.view["count"] == len(table.game.moves), call
        assert (table.turn, table.current) == (table.game.turn, table.game.current), call
        page.ask("bot")
        count = page.view["count"]
        assert not page.ask("play", move=page.view["options"][0]["move"])["stale"]
        assert page.view["count"] == len(table.game.moves) > count, call
        table.close()
    assert call > 1000


def test_a_stale_page_is_brought_up_to_date(page):
    old = page.state["_view"]
    page.ask("play", move=DROP)
    page.state["_view"] = old
    assert page.ask("play", move=DROP)["stale"]
    assert page.view["count"] == 2


def test_the_page_can_set_only_the_settings(page):
    table, before = page.table, page.view
    table.set_state({"_view": "{}", "scores": [99, 0], "_esm": "", "selected_card": 2})
    assert (page.view, table.scores, table.selected_card) == (before, (0, 0), 2)
    table.set_state({"rotation": 45})
    assert table.rotation == page.state["rotation"] == 0


def test_a_table_that_no_page_shows_is_not_drawn(page):
    page.ask("hello"), page.ask("bye")
    page.table.drop(0, 90, 2)
    assert (page.view["count"], page.table.turn) == (0, 2)
    page.ask("hello")
    assert page.view["count"] == 2


def test_the_language_follows_the_default_the_trait_and_the_page(page):
    set_language("de")
    try:
        assert PloppWidget().language == FloodFillExplorer().language == "de"
        assert PloppWidget(language="en").language == "en"
    finally:
        set_language("en")
    english = page.state["_words"]
    page.ask("language", language="de")
    assert page.table.language == page.view["language"] == "de"
    assert page.state["_words"] != english
    page.table.language = "en"
    assert (page.view["language"], page.state["_words"]) == ("en", english)


def test_a_message_on_a_second_thread_runs_no_hook_that_closes_figures(page, monkeypatch):
    hooks = []

    class Shell:
        class events:
            trigger = hooks.append

    monkeypatch.setattr("IPython.get_ipython", Shell)
    message = {"content": {"data": {"method": "custom", "content": {"do": "hello"}}}, "buffers": []}
    thread = threading.Thread(target=page.table.comm.handle_msg, args=[message])
    thread.start(), thread.join()
    assert (len(page.replies), hooks) == (1, [])
    page.table.comm.handle_msg(message)
    assert (len(page.replies), hooks) == (2, ["pre_execute", "post_execute"])


def test_a_notebook_with_pictures_goes_to_latex_without_inkscape(tmp_path):
    game = played(1, 9, players=4)
    widgets = [w._repr_mimebundle_()[0] for w in (PloppWidget(game), FloodFillExplorer())]
    outputs = [nbformat.v4.new_output("display_data", data) for data in widgets]
    cell = nbformat.v4.new_code_cell("table", outputs=outputs)
    nbformat.write(nbformat.v4.new_notebook(cells=[cell]), tmp_path / "game.ipynb")
    command = [sys.executable, "-m", "nbconvert", "--to=latex", "game.ipynb"]
    subprocess.run(command, cwd=tmp_path, env={"PATH": ""}, check=True, capture_output=True)
    picture = tmp_path / "game_files" / "game_0_0.pdf"
    assert picture.read_bytes() == b64decode(widgets[0]["application/pdf"])
    assert (tmp_path / "game.tex").read_text().count(".pdf}") == 2


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_table_sends_under_200_kb(language):
    state = PloppWidget(Game(seed=1), language=language).get_state()
    assert state["_esm"] == files("plopp_widget").joinpath("static/table.js").read_text("utf-8")
    words = json.dumps(state["_words"], ensure_ascii=False, separators=(",", ":"))
    assert len((state["_esm"] + state["_css"] + words).encode()) < 200_000
