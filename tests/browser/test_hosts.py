"""Other hosts, and what breaks other widgets."""

import subprocess
import sys

import nbformat
import pytest
from hosts import server, write_notebook
from playing import play_out
from playwright.sync_api import expect
from refresh_notebooks import ROOT
from table_page import TablePage

from plopp_widget import Drop, Game

DUEL = "PloppWidget(players=2, seed=7, bots={1: 'greedy'}, speed=0)"
ALONE = "PloppWidget(seed=7, speed=0)"
MARIMO = f"""
import marimo
app = marimo.App()

@app.cell
def _():
    import marimo as mo
    from plopp_widget import PloppWidget
    table = {DUEL}
    turn, set_turn = mo.state(table.turn)
    table.observe(lambda change: set_turn(change.new), "turn")
    mo.ui.anywidget(table)
    return mo, turn

@app.cell
def _(mo, turn):
    mo.md(f"Python is at turn {{turn()}}.")
    return
"""


def try_a_host(page):
    """Some moves by mouse, then one by keyboard and its undoing."""
    table = TablePage(page)
    twin = play_out(table, DUEL, table.click, decisions=3)
    before, move = twin.game.copy(), twin.game.legal_moves()[7]
    table.type(twin.game, move)
    twin.play(move)
    table.shows(twin.game)
    page.keyboard.press("u")
    table.shows(before)
    table.button("History").click()
    expect(table.find(".moves code")).to_have_count(len(before.moves))


def test_notebook_7(new_page, open_notebook):
    notebook = open_notebook(new_page(), f"from plopp_widget import *\n{DUEL}", app="notebook")
    notebook.run_cell(0)
    try_a_host(notebook.page)


def test_voila(new_page, tmp_path):
    page = nbformat.read(ROOT / "binder/play.ipynb", as_version=4)
    write_notebook(
        tmp_path / "game.ipynb", page.cells[0].source.replace("players", "seed=7, players")
    )
    with server(tmp_path, "voila", "game.ipynb", "--no-browser", "--theme=dark") as url:
        page = new_page()
        page.goto(url)
        try_a_host(page)
        expect(page.locator(".plopp")).to_have_css("color-scheme", "dark")


def test_marimo(new_page, tmp_path):
    (tmp_path / "game.py").write_text(MARIMO)
    with server(tmp_path, "marimo", "run", "game.py", "--headless", "--no-token") as url:
        page = new_page()
        page.goto(url)
        try_a_host(page)
        expect(page.get_by_text("Python is at turn 4.")).to_be_visible()


def test_two_views_show_one_game_and_two_tables_two(show, notebook):
    first, game = show(ALONE), Game(seed=7)
    notebook.run_cell(1, "table")
    notebook.run_cell(2, ALONE)
    second, other = TablePage(notebook.page, 1), TablePage(notebook.page, 2)
    for view in first, second:
        view.click(game, Drop(0, 90, len(game.moves)))
        game.drop(0, 90, len(game.moves))
        first.shows(game)
        second.shows(game)
    other.shows(Game(seed=7))


def test_a_double_click_is_one_move(show, notebook):
    table = show(ALONE)
    table.find(".columns button").first.dblclick(delay=150)
    table.wait_for(1)
    assert notebook.value("len(table.game.moves)") == 1


def test_clicks_while_a_cell_runs_make_one_move(show, notebook):
    table, gate = show(ALONE), notebook.path.with_name("gate")
    wait = "import os, time\nwhile not os.path.exists('gate'): time.sleep(0.05)"
    notebook.page.evaluate(
        "code => { jupyterapp.shell.currentWidget.sessionContext.session.kernel"
        ".requestExecute({code}) }",
        wait,
    )
    for column in 0, 2, 4:
        table.click(Game(seed=7), Drop(1, 90, column))
    expect(table.find(".card").nth(1)).to_have_attribute("aria-pressed", "true")
    expect(table.problem).to_contain_text("not answering")
    gate.touch()
    table.wait_for(1)
    expect(table.problem).to_be_empty()
    assert notebook.value("repr(table.game.moves)") == repr((Drop(1, 90, 0),))


def test_fifty_runs_leave_nothing_behind(show, notebook):
    page = notebook.page
    notebook.run("game = Game(seed=7); tables = []")
    source = "PloppWidget(game, bots=['random']); tables.append(table); table._paused = True"
    devtools = page.context.new_cdp_session(page)

    def census():
        devtools.send("HeapProfiler.collectGarbage")
        counts = []
        for target in "window", "document":
            handle = devtools.send("Runtime.evaluate", {"expression": target})["result"]["objectId"]
            found = devtools.send("DOMDebugger.getEventListeners", {"objectId": handle})
            counts.append(len(found["listeners"]))
        styles = (
            "[...document.querySelectorAll('style')].filter(s => s.textContent.includes('.plopp'))"
        )
        return *counts, page.evaluate(f"{styles}.length"), page.locator(".plopp").count()

    show(source)
    before = census()
    for _ in range(50):
        notebook.run_cell(0)
        page.locator(".plopp").wait_for()
    assert census() == before
    drawn = "old = [t._view for t in tables]; game.drop(0, 0, 0)"
    assert notebook.run(drawn, "sum(t._view != was for t, was in zip(tables, old))") == 1


def test_a_reload_keeps_the_game_and_a_dead_kernel_says_so(new_page, open_notebook):
    page = new_page()
    notebook = open_notebook(page, f"from plopp_widget import *\n{DUEL}")
    notebook.run_cell(0)
    table = TablePage(page)
    twin = play_out(table, DUEL, table.click, decisions=2)
    notebook.command("docmanager:save")
    page.reload()
    table.shows(twin.game)
    table.click(twin.game, move := twin.game.legal_moves()[0])
    twin.play(move)
    table.shows(twin.game)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect(table.problem).to_contain_text("cannot be played")
    table.shows(twin.game)


def test_a_notebook_saved_with_its_widgets_shows_the_position_with_no_kernel(
    new_page, open_notebook
):
    page, toggle = new_page(), "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
    notebook = open_notebook(page, f"from plopp_widget import *\n{DUEL}")
    notebook.command(toggle)
    notebook.run_cell(0)
    table = TablePage(page)
    twin = play_out(table, DUEL, table.click, decisions=2)
    notebook.command("docmanager:save")
    notebook.command(toggle)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.reload()
    expect(table.problem).to_contain_text("cannot be played", timeout=60_000)
    table.shows(twin.game)


@pytest.mark.parametrize("source", [DUEL, "FloodFillExplorer()"], ids=["table", "explorer"])
def test_an_html_export_shows_the_position(show, notebook, new_page, source):
    show(source)
    notebook.command("docmanager:save")
    export = [sys.executable, "-m", "nbconvert", "--to=html", notebook.path]
    subprocess.run(export, check=True, capture_output=True)
    page = new_page(offline=True)
    page.goto(notebook.path.with_suffix(".html").as_uri())
    picture = page.locator(".jp-RenderedSVG img")
    expect(picture).to_be_visible()
    text = page.evaluate(
        "src => fetch(src).then(reply => reply.text())", picture.get_attribute("src")
    )
    assert "cannot be played" in text
    assert "..W.." in text or "RRWYB" in text
