"""Screen readers, themes, sizes and languages, for the table and the explorer."""

import nbformat
import pytest
from games import played
from playing import assert_accessible
from playwright.sync_api import expect
from refresh_notebooks import NOTEBOOKS
from table_page import TablePage

BUSY = "start=Position(runways=['R.W.Y'], cards=['R.Y/..Y', 'BY'], tokens=[['red'] * 2], turns=1)"


@pytest.mark.parametrize(("theme", "language"), [("Dark", "de"), ("Light", "en")])
def test_axe_finds_no_violation_in_any_state(show, notebook, theme, language):
    table = show(f"PloppWidget(solo='easy', advanced=True, speed=0, language={language!r}, {BUSY})")
    notebook.command("apputils:change-theme", theme=f"JupyterLab {theme}")
    expect(table.root).to_have_css("color-scheme", theme.lower())
    expect(notebook.page.locator("#jupyterlab-splash")).to_have_count(0)
    expect(table.root).to_have_attribute("lang", language)
    table.find(".columns button").nth(2).hover()
    assert_accessible(notebook.page)
    for count, move in enumerate(["Drop(0, 0, 1)", "Pop('red', (3, 0))", "Take('red')"], 1):
        notebook.run(f"table.play({move})")
        table.wait_for(count)
        assert_accessible(notebook.page)
    for panel in range(4):
        table.find("[aria-expanded]").nth(panel).click()
        expect(table.find("[aria-expanded]").nth(panel)).to_have_attribute("aria-expanded", "true")
        assert_accessible(notebook.page)

    explorer = show(f"FloodFillExplorer(step=9, language={language!r})")
    expect(explorer.root).to_have_css("color-scheme", theme.lower())
    assert_accessible(notebook.page)


def test_a_screen_reader_can_play(show):
    table = show(f"PloppWidget(seed=1, {BUSY})")
    runway = table.root.get_by_role("img", name="Runway, You.").first
    assert "Column 3 from the bottom: joker." in runway.get_attribute("aria-label")
    table.root.get_by_role("button", name="2 red tokens").press("Enter")
    column = table.root.get_by_role(
        "button", name="Column 2 from the bottom: empty. Dropping here pops"
    )
    column.press("Enter")
    expect(table.root.get_by_role("status")).to_contain_text("Your move pops 3 red")


@pytest.mark.parametrize("language", ["en", "de"])
def test_two_players_fit_a_small_laptop(show, notebook, language):
    table = show(f"PloppWidget(players=2, advanced=True, language={language!r})")
    box, window = table.root.bounding_box(), notebook.page.locator(".jp-Notebook").bounding_box()
    assert box["y"] > window["y"]
    assert box["y"] + box["height"] < window["y"] + window["height"]


def test_the_first_notebook_shows_its_whole_table_on_a_small_laptop(new_page, open_notebook):
    notebook = open_notebook(new_page(), *nbformat.read(NOTEBOOKS / "01-play.ipynb", 4).cells[:2])
    notebook.run_cell(1)
    expect(TablePage(notebook.page).find(".prompt")).to_be_in_viewport(ratio=1)
    expect(notebook.page.locator(".jp-MarkdownCell")).to_be_in_viewport()


@pytest.mark.parametrize("width", [270, 450, 700])
def test_nothing_spills_over_in_a_narrow_place(show, notebook, width):
    code = played(1, 30, players=4, advanced=True).share_code()
    spills = """root => [...root.querySelectorAll('*')].filter(node =>
        node.getBoundingClientRect().right > root.getBoundingClientRect().right).length"""
    for source in f"PloppWidget({code!r}, ", "FloodFillExplorer(":
        widget = show(f"{source}language='de', layout={{'width': '{width}px'}})")
        assert widget.root.bounding_box()["width"] <= width
        assert widget.root.evaluate(spills) == 0
        for panel in widget.find("[aria-expanded]").all():
            panel.click()
            assert widget.root.evaluate(spills) == 0
