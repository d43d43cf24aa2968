"""The table in JupyterLab: keyboard shortcuts, ipywidgets layouts, themes and screen sizes."""

import nbformat
import pytest
from games import played
from playwright.sync_api import expect
from refresh_notebooks import NOTEBOOKS
from table_page import TablePage

CODE = played(1, 28, players=4, advanced=True).share_code()
FOUR_PLAYERS = f"PloppWidget(Game({CODE!r}), bots={{}}, language='de', speed=0)"
PLAY_AREA = (
    ".table-header",
    ".cards",
    ".turns",
    ".main-runway",
    ".main-plate",
    ".points",
    ".opponents",
    ".prompt",
)


def assert_in_viewport(table, *parts):
    for part in parts:
        expect(table.find(part)).to_be_in_viewport(ratio=0.99)


def test_the_table_and_the_notebook_each_get_only_their_own_keys(show, notebook):
    table, keyboard = show("PloppWidget(seed=1, speed=0)"), notebook.page.keyboard
    cells = "jupyterapp.shell.currentWidget.content.widgets.map(cell => cell.model.type)"
    table.find(".card").first.click()
    for key in "1", "2", "b", "a", "m", "d", "d", "x", "r", "Shift+Enter", "Enter":
        keyboard.press(key)
    table.wait_for(1)
    keyboard.press("u")
    table.wait_for(0)
    keyboard.press("?")
    expect(table.find(".full-panel .help")).to_be_visible()
    keyboard.press("Escape")
    assert notebook.page.evaluate(cells) == ["code"] * 3

    model = "jupyterapp.shell.currentWidget.context.model"
    assert notebook.page.evaluate(f"{model}.dirty")
    keyboard.press("Control+s")
    notebook.page.wait_for_function(f"!{model}.dirty")
    assert "PloppWidget(seed=1" in notebook.path.read_text("utf-8")

    editor = notebook.page.locator(".jp-Cell .cm-content").nth(1)
    editor.click()
    keyboard.type("1ru")
    expect(editor).to_have_text("1ru")
    assert notebook.value("table.selected_card, table.rotation") == (1, 90)
    notebook.run("table.selected_card = 2; table.tooltip = 'Our table'")
    expect(table.find(".card").nth(2)).to_have_attribute("aria-pressed", "true")
    expect(table.root).to_have_attribute("title", "Our table")


@pytest.mark.parametrize(
    "layout",
    [
        "w.HBox([T(), w.Label('x')])",
        "w.HBox([T(), T()])",
        "w.VBox([T()], layout={'align_items': 'center'})",
        "w.Tab([w.HBox([w.VBox([T()]), w.Label('x')])])",
        "w.GridBox([T(), w.Label('x')], layout={'grid_template_columns': 'auto auto'})",
        "w.AppLayout(center=T(), left_sidebar=w.Label('x'))",
    ],
)
def test_a_table_is_usable_in_any_layout(show, notebook, layout):
    notebook.run("import ipywidgets as w; T = lambda: PloppWidget(players=2, speed=0)")
    table = show(layout)
    box, cell = table.root.bounding_box(), notebook.page.locator(".jp-Cell").first.bounding_box()
    assert 350 < box["width"] < cell["width"]
    assert box["height"] < 700
    table.find(".columns button").first.click()
    table.wait_for(1)


def test_the_theme_follows_jupyterlab(show, notebook):
    table = show("PloppWidget()")
    for theme in "Dark", "Light":
        notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
        expect(table.root).to_have_css("color-scheme", theme.lower())
        expect(notebook.page.locator("#jupyterlab-splash")).to_have_count(0)


def test_four_players_and_their_history_fit_the_screen_on_a_laptop(show, notebook):
    notebook.page.set_viewport_size({"width": 1280, "height": 800})
    table = show(FOUR_PLAYERS)
    notebook.page.locator(".jp-Cell").first.evaluate("cell => cell.scrollIntoView()")
    assert_in_viewport(table, *PLAY_AREA)
    table.find(".tools .history").click()
    assert_in_viewport(table, ".main-runway", ".moves", ".slider")


@pytest.mark.extended
def test_four_players_and_their_history_fit_the_screen_on_a_phone(new_page, open_notebook):
    page = new_page(viewport={"width": 390, "height": 720}, has_touch=True)
    notebook = open_notebook(page, f"from plopp_widget import *\n{FOUR_PLAYERS}", app="notebook")
    notebook.run_cell(0)
    table = TablePage(page)
    table.root.evaluate("root => root.scrollIntoView()")
    assert_in_viewport(table, *PLAY_AREA)
    table.find(".tools .history").tap()
    assert_in_viewport(table, ".main-runway", ".moves", ".slider")


def test_the_first_notebook_shows_its_whole_table_on_a_small_laptop(new_page, open_notebook):
    notebook = open_notebook(new_page(), *nbformat.read(NOTEBOOKS / "01-play.ipynb", 4).cells[:2])
    notebook.run_cell(1)
    expect(TablePage(notebook.page).find(".prompt")).to_be_in_viewport(ratio=1)
    expect(notebook.page.locator(".jp-MarkdownCell")).to_be_in_viewport()
