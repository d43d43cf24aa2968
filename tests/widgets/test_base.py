"""What both widgets share: settings, languages, a page's messages and still pictures."""

import subprocess
import sys
import threading
from base64 import b64decode
from types import SimpleNamespace

import nbformat
import pytest
from games import played
from tables import Page

from plopp_widget import FloodFillExplorer, PloppWidget, set_language


@pytest.fixture
def page():
    return Page(PloppWidget(players=2, seed=7, bots={1: "greedy"}))


def test_the_page_can_set_only_the_settings(page):
    table, before = page.table, page.view
    table.set_state({"_view": "{}", "scores": [99, 0], "_esm": "", "selected_card": 2})
    assert (page.view, table.scores, table.selected_card) == (before, (0, 0), 2)
    table.set_state({"rotation": 45})
    assert table.rotation == page.state["rotation"] == 0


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
    """The widget replaces `comm.handle_msg` for this, and calls the private `_handle_msg`."""
    hooks = []
    shell = SimpleNamespace(events=SimpleNamespace(trigger=hooks.append))
    monkeypatch.setattr("IPython.get_ipython", lambda: shell)
    page.table.comm.kernel.shell = shell  # where ipykernel 6.17 looks for it
    thread = threading.Thread(target=page.ask, args=["hello"])
    thread.start(), thread.join()
    assert (len(page.replies), hooks) == (1, [])
    page.ask("hello")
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
