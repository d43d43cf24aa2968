"""The table in Notebook 7, Voilà and marimo, and through reloads, restarts and exports."""

import random
import subprocess
import sys

import nbformat
import pytest
from hosts import KERNEL, server, write_notebook
from playwright.sync_api import expect
from refresh_notebooks import ROOT
from table_page import TablePage

from plopp_widget import Drop, Game, PloppWidget

DUEL = "PloppWidget(players=2, seed=7, bots={1: 'greedy'}, speed=0)"
ONE_PLAYER = "PloppWidget(seed=7, speed=0)"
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
SECOND_THREAD = """
import threading, time
import matplotlib.pyplot as plt
from plopp_widget import PloppWidget, get_bot
move_counts, threads = [], set()

def recording_bot(game, rng):
    move_counts.append(len(game.moves))
    threads.add(threading.current_thread())
    time.sleep(0.02)
    return get_bot("greedy")(game, rng)

def step_and_plot(table, wait_for_page):
    global page_moved
    plt.plot([1, 2])
    made, deadline = len(table.game.moves), time.monotonic() + 60 * wait_for_page
    while len(table.game.moves) < made + 2 and time.monotonic() < deadline:
        time.sleep(0.05)
    page_moved = len(table.game.moves) >= made + 2
    while not table.over:
        table.step()

table = PloppWidget(seed=3, bots=[recording_bot, recording_bot], speed=2)
table
"""

pytestmark = pytest.mark.extended


def click_moves(table, count):
    """Click random moves at a DUEL table, and check the page against a widget in this process.

    Returns that widget, the twin, which has made the same moves.
    """
    twin, rng = eval(DUEL, {"PloppWidget": PloppWidget}), random.Random(1)
    for _ in range(count):
        table.shows(twin.game)
        move = rng.choice(twin.game.legal_moves())
        table.click(twin.game, move)
        twin.play(move)
    table.shows(twin.game)
    return twin


def play_and_undo(page):
    """Make some moves by mouse, then make and undo one by keyboard. Returns the resulting game."""
    table = TablePage(page)
    assert table.root.bounding_box()["width"] > 500
    twin = click_moves(table, 3)
    before, move = twin.game.copy(), twin.game.legal_moves()[7]
    table.type(twin.game, move)
    twin.play(move)
    table.shows(twin.game)
    page.keyboard.press("u")
    table.shows(before)
    table.button("History").click()
    expect(table.find(".moves code")).to_have_count(len(before.moves))
    return before


def resume_and_play(page, game):
    """Accept the offer to resume `game`, and check that its bot still answers a move."""
    table = TablePage(page)
    table.button("Go on").click()
    table.shows(game)
    twin = PloppWidget(game.copy())
    table.click(game, move := game.legal_moves()[0])
    twin.play(move)
    table.shows(twin.game)


def test_notebook_7_in_a_box_and_after_a_restart(new_page, open_notebook):
    boxed = f"import ipywidgets as w\nw.HBox([{DUEL}, w.Label('beside')])"
    notebook = open_notebook(new_page(), f"from plopp_widget import *\n{boxed}", app="notebook")
    notebook.run_cell(0)
    game = play_and_undo(notebook.page)
    notebook.restart()
    expect(TablePage(notebook.page).lost).to_contain_text("This browser has kept your game")
    notebook.run_cell(0)
    resume_and_play(notebook.page, game)


def test_voila_offers_to_resume_after_a_reload_and_reports_a_lost_connection(new_page, tmp_path):
    page = nbformat.read(ROOT / "binder/play.ipynb", as_version=4)
    write_notebook(
        tmp_path / "game.ipynb", page.cells[0].source.replace("players", "seed=7, speed=0, players")
    )
    with server(tmp_path, "voila", "game.ipynb", "--no-browser", "--theme=dark") as url:
        page = new_page()
        page.goto(url)
        game = play_and_undo(page)
        expect(page.locator(".plopp")).to_have_css("color-scheme", "dark")
        page.reload()
        resume_and_play(page, game)
    table = TablePage(page)
    table.button("Undo").click()
    expect(table.lost).to_contain_text("Reload the page", timeout=60_000)


def test_marimo_offers_to_resume_in_a_new_session(new_page, tmp_path):
    (tmp_path / "game.py").write_text(MARIMO)
    with server(tmp_path, "marimo", "run", "game.py", "--headless", "--no-token") as url:
        page = new_page()
        page.goto(url)
        game = play_and_undo(page)
        expect(page.get_by_text("Python is at turn 4.")).to_be_visible()
        page.reload()
        resume_and_play(page, game)
        expect(page.get_by_text("Python is at turn 5.")).to_be_visible()


def test_the_theme_follows_colab(show, notebook):
    table = show(ONE_PLAYER)
    notebook.page.evaluate("document.documentElement.setAttribute('theme', 'dark')")
    expect(table.root).to_have_css("color-scheme", "dark")
    notebook.page.evaluate("document.documentElement.removeAttribute('theme')")
    expect(table.root).to_have_css("color-scheme", "light")


def test_a_tooltip_is_shown(show):
    expect(show("PloppWidget(tooltip='Round <1>')").root).to_have_attribute("title", "Round <1>")


@pytest.mark.parametrize("subshells", ["disabled", "perCommTarget"])
def test_a_cell_steps_and_plots_while_the_page_sends_requests(new_page, open_notebook, subshells):
    """JupyterLab 4.4 sends widget messages to a second kernel thread. Later, that is an option."""
    second_thread = subshells != "disabled"
    notebook = open_notebook(new_page(), SECOND_THREAD, f"step_and_plot(table, {second_thread})")
    notebook.page.evaluate(f"mode => {{ {KERNEL}.commsOverSubshells = mode }}", subshells)
    notebook.run_cell(0)
    table = TablePage(notebook.page)
    expect(table.find(".field [data-letter]:not([data-letter=W])").first).to_be_attached()
    notebook.run_cell(1)
    expect(notebook.page.locator(".jp-RenderedImage img")).to_have_count(1)
    table.shows(Game(notebook.value("table.game.share_code()")))
    assert notebook.value("move_counts == list(range(len(table.game.moves)))")
    assert notebook.value("len(threads), page_moved") == (1 + second_thread, second_thread)
    notebook.page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")


def test_two_displays_of_a_table_share_its_game_and_another_table_does_not(show, notebook):
    first, game = show(ONE_PLAYER), Game(seed=7)
    notebook.run_cell(1, "table")
    notebook.run_cell(2, ONE_PLAYER)
    second, other = TablePage(notebook.page, 1), TablePage(notebook.page, 2)
    for view in first, second:
        view.click(game, Drop(0, 90, len(game.moves)))
        game.drop(0, 90, len(game.moves))
        first.shows(game)
        second.shows(game)
    other.shows(Game(seed=7))


def test_a_double_click_is_one_move(show, notebook):
    table = show(ONE_PLAYER)
    table.find(".columns button").first.dblclick(delay=150)
    table.wait_for(1)
    assert notebook.value("len(table.game.moves)") == 1


def test_clicks_while_a_cell_runs_make_one_move(show, notebook):
    table, gate = show(ONE_PLAYER), notebook.path.with_name("gate")
    wait = "import os, time\nwhile not os.path.exists('gate'): time.sleep(0.05)"
    notebook.page.evaluate(
        f"code => {{ {KERNEL}.requestExecute({{code}}) }}",
        wait,
    )
    for column in 0, 2, 4:
        table.click(Game(seed=7), Drop(1, 90, column))
    expect(table.find(".card").nth(1)).to_have_attribute("aria-pressed", "true")
    expect(table.busy).to_contain_text("Python is busy")
    expect(table.lost).to_be_empty()
    gate.touch()
    table.wait_for(1)
    expect(table.busy).to_be_empty()
    assert notebook.value("repr(table.game.moves)") == repr((Drop(1, 90, 0),))


def test_running_a_cell_fifty_times_leaks_no_listeners_styles_or_tables(show, notebook):
    page = notebook.page
    notebook.run("game = Game(seed=7); tables = []")
    source = "PloppWidget(game, bots=['random']); tables.append(table); table._table.paused = True"
    devtools = page.context.new_cdp_session(page)

    def count_resources():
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
    before = count_resources()
    for _ in range(50):
        notebook.run_cell(0)
        page.locator(".plopp").wait_for()
    assert count_resources() == before
    drawn = "old = [t._view for t in tables]; game.drop(0, 0, 0)"
    assert notebook.run(drawn, "sum(t._view != was for t, was in zip(tables, old))") == 1


def test_the_first_notebook_keeps_its_game_through_a_save_a_reload_and_a_dead_kernel(
    new_page, open_notebook
):
    page, cells = new_page(), nbformat.read(ROOT / "notebooks/01-play.ipynb", as_version=4).cells
    first = next(index for index, cell in enumerate(cells) if cell.cell_type == "code")
    notebook = open_notebook(page, *cells)
    notebook.run_cell(first)
    table = TablePage(page)
    twin = click_moves(table, 2)
    with page.expect_response(
        lambda reply: reply.request.method == "PUT" and ".ipynb" in reply.url
    ):
        page.keyboard.press("Control+s")
    assert "jupyter.widget-view" in notebook.path.read_text(encoding="utf-8")
    page.reload()
    table.shows(twin.game)
    table.click(twin.game, move := twin.game.legal_moves()[0])
    twin.play(move)
    table.shows(twin.game)

    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    expect(table.lost).to_contain_text("cannot be played")
    table.shows(twin.game)
    page.evaluate(
        "jupyterapp.shell.currentWidget.sessionContext.changeKernel({name: 'python3'}) && 0"
    )
    notebook.wait()
    notebook.run_cell(first)
    resume_and_play(page, twin.game)


def test_a_notebook_saved_with_its_widgets_shows_the_position_with_no_kernel(
    new_page, open_notebook
):
    page, toggle = new_page(), "@jupyter-widgets/jupyterlab-manager:saveWidgetState"
    notebook = open_notebook(page, f"from plopp_widget import *\n{DUEL}")
    notebook.command(toggle)
    notebook.run_cell(0)
    table = TablePage(page)
    twin = click_moves(table, 2)
    notebook.command("docmanager:save")
    notebook.command(toggle)
    page.evaluate("jupyterapp.shell.currentWidget.sessionContext.shutdown()")
    page.reload()
    expect(table.lost).to_contain_text("cannot be played", timeout=60_000)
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
