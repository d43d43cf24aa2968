"""Build the site from an installed wheel, and use it in browsers. No request may go elsewhere."""

import json
import re
import shutil

import pytest
from games import played
from lite_page import LitePage, notebook_url, solved_cells, stored_cells
from other_browsers import BROWSERS, wait_for
from page_checks import assert_accessible
from playwright.sync_api import expect
from site_calls import FAILING, SENTENCE, SETUP, WORKING
from table_page import TablePage
from web_space import web_space
from wheel_install import installed_plopp

from plopp_widget import Game, Puzzle, Rules, cli
from plopp_widget.site.downloads import fetch_pyodide
from plopp_widget.site.pyodide import pyodide_files
from plopp_widget.teaching.exercises.catalogue import LESSONS

pytestmark = pytest.mark.extended
TIMEOUT = 300_000  # milliseconds
expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("teacher")
    installed_plopp(home)("site", "my site")
    return home / "my site"


@pytest.fixture(scope="module")
def built(folder):
    with web_space(folder) as server:
        yield server


@pytest.fixture
def site(built):
    built.reset()
    yield built
    assert built.blocked_urls == []


@pytest.fixture
def visit(browser, site):
    """A function that opens a URL in a browser that has never been to the site."""
    contexts, errors = [], []

    def visit(url, **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        contexts[-1].set_default_timeout(TIMEOUT)
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error.message))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


def copied_link(table):
    """Click "Copy link" in the menu, and return what is then on the clipboard."""
    table.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.button("Save, open and settings").click()
    table.button("Copy link").click()
    table.root.get_by_text("Copied").wait_for()
    table.button("Close").click()
    return table.page.evaluate("navigator.clipboard.readText()")


def test_a_first_visit_plays_shares_survives_a_reload_and_asks_the_coach(site, visit):
    table = TablePage(page := visit(site.url))
    table.wait_for(0)
    assert site.gzipped_bytes() <= 8_000_000
    assert_accessible(page)

    game = Game(copied_link(table))
    table.click(game, move := game.legal_moves()[-1])
    page.locator("[data-moves]:not([data-moves='0'])").wait_for()
    link = copied_link(table)
    assert link.startswith(f"{site.url}#plopp")
    assert Game(link).moves[0] == move
    assert Game(link).turn == 2  # the bot has answered

    page.reload()
    TablePage(page).shows(Game(link))
    assert not any(map(site.has_sent, ["numpy", "fpdf2", "plopp_fonts"]))

    site.missing.add("numpy")
    table.button("Hint").click()
    table.root.get_by_text("NumPy").wait_for()
    site.missing.clear()
    table.button("Hint").click()
    table.find(".stepper").wait_for()
    assert site.has_sent("numpy")


def test_links_open_puzzles_and_games_and_a_bad_one_loses_nothing(site, visit):
    puzzle = Puzzle.generate(3)
    page = visit(f"{site.url}?lang=de#{puzzle.share_code()}", locale="en-GB")
    table, game = TablePage(page), puzzle.game()
    table.shows(game, point_board=False)
    expect(page.get_by_role("link", name="Notebooks und Lektionen")).to_be_visible()
    page.get_by_role("button", name="English").click()
    expect(table.button("New game")).to_be_visible()
    expect(page.get_by_role("link", name="Notebooks and lessons")).to_be_visible()

    page.reload()  # before any move
    TablePage(page).shows(game, point_board=False)
    assert Puzzle.from_code(copied_link(table)) == puzzle

    game = played(5, players=2).at(7)
    page.goto(f"{page.url}#{game.share_code()}")
    table.shows(game)
    page.goto(f"{page.url}#{game.share_code()[:-4]}")
    expect(page.locator("#status")).to_contain_text("This link does not open a game.")
    table.shows(game)

    page.locator("#status button").click()
    table.button("New game").click()
    table.root.get_by_label("Player 2").select_option("person")
    table.root.get_by_label("Name for seat 2").fill("Ben")
    table.root.get_by_label("Deal number").fill("7")
    table.button("Start").click()
    table.shows(game := Game(players=2, seed=7))
    table.click(game, move := game.legal_moves()[0])
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    table.button("Copy link for Ben").click()
    table.button("Copied").wait_for()
    assert Game(page.evaluate("navigator.clipboard.readText()")).moves == (move,)


def test_the_page_responds_while_the_expert_fetches_numpy_and_thinks(site, visit):
    table = TablePage(page := visit(site.url))
    held = []
    page.context.route("**/numpy*", held.append)
    table.button("New game").click()
    table.root.get_by_label("Player 2").select_option("bot:expert")
    table.root.get_by_label("Deal number").fill("1")
    table.button("Start").click()
    table.shows(game := Game(players=2, seed=1))
    table.click(game, move := game.legal_moves()[0])
    table.shows(game.after(move))
    while not held:
        page.wait_for_timeout(50)
    table.button("Save, open and settings").click()
    expect(table.find("input.code")).to_have_value(re.compile(game.after(move).share_code()))
    table.button("Close").click()
    held[0].continue_()
    table.find(".turn-counter").get_by_text("Turn 2 of 15").wait_for()


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "plopp_widget", "worker.js"])
def test_a_missing_file_is_reported_in_the_browsers_language(site, visit, name):
    site.missing.add(name)
    page = visit(site.url, locale="de-AT")
    page.get_by_text("Plopp konnte nicht starten").wait_for()
    expect(page.get_by_role("button", name="Neu laden")).to_be_visible()


@pytest.mark.parametrize("name", BROWSERS)
def test_other_browsers_open_a_link_play_reload_and_get_a_hint(site, name):
    game = played(5, players=1).at(2)
    moves = "document.querySelector('[data-moves]')?.dataset.moves"
    with BROWSERS[name]() as driver:
        driver.get(f"{site.url}#{game.share_code()}")
        wait_for(driver, f"{moves} === '2'", seconds=TIMEOUT / 1000)
        driver.find_elements("css selector", ".columns button")[2].click()
        wait_for(driver, f"{moves} === '3'")
        driver.refresh()
        wait_for(driver, f"{moves} === '3'", seconds=TIMEOUT / 1000)
        driver.find_element("css selector", ".plopp").send_keys("h")
        wait_for(driver, "document.querySelector('.stepper')", seconds=TIMEOUT / 1000)


def test_the_server_would_notice_a_request_to_another_host(site, visit, tmp_path):
    page = visit(f"{site.url}python/NOTICE.txt")
    with web_space(tmp_path) as other:
        script = f"fetch({other.url!r}).catch(() => {{}})"
        page.evaluate("script => new Worker(URL.createObjectURL(new Blob([script])))", script)
        while not site.blocked_urls:
            page.wait_for_timeout(50)
    assert site.blocked_urls == [other.url]
    site.reset()


def run_all(notebook, cells):
    assert len(notebook.sources()) == len(cells)
    return [notebook.run(number, source)[0] for number, source in enumerate(cells)]


def test_a_student_does_a_whole_lesson_in_german_and_keeps_it(site, visit):
    page = visit(site.url, locale="de")
    page.get_by_role("link", name="Notebooks und Lektionen").click()
    page.locator(".jp-Notebook a[href*='05-flood-fill']").first.click()
    page.get_by_role("tab", name="05-flood-fill.ipynb").wait_for()
    notebook, cells = LitePage(page), solved_cells("05-flood-fill", "de")
    assert notebook.sources() != cells
    results = run_all(notebook, cells)
    assert sum("✓ Richtig" in text for text in results) == len(LESSONS["05-flood-fill"])
    missing = "[m for m in ('pandas', 'matplotlib', 'numba') if not importlib.util.find_spec(m)]"
    assert notebook.run(1, f"import importlib.util\nlen({missing})")[0] == "3"
    notebook.run(1, cells[1])
    page.locator(".jp-Notebook .plopp").first.wait_for(state="attached")

    notebook.wait_until_saved()  # by the autosave
    page.goto(notebook_url(site.url, "de/05-flood-fill.ipynb"))
    assert stored_cells(page, "de/05-flood-fill.ipynb") == cells


def test_the_other_lesson_works_too(site, visit):
    page = visit(notebook_url(site.url, "en/06-combinatorics.ipynb"))
    notebook = LitePage(page)
    results = run_all(notebook, solved_cells("06-combinatorics", "en"))
    assert sum("✓ Right" in text for text in results) == len(LESSONS["06-combinatorics"])


def test_every_name_imports_and_what_needs_a_computer_says_so(site, visit):
    notebook = LitePage(visit(notebook_url(site.url, "en/06-combinatorics.ipynb")))
    notebook.run(0, SETUP)
    for call in WORKING:
        notebook.run(0, call)
    for name, call in FAILING.items():
        shown = "\n".join(notebook.error_of(0, call))
        assert re.fullmatch(SENTENCE.format(name=name), shown), shown
    [german] = notebook.error_of(0, "set_language('de')\nsimulate('greedy', 1)")
    assert german.startswith("simulate braucht pandas")


def test_a_notebook_saves_a_pdf_with_letters_beyond_latin_1(site, visit):
    notebook = LitePage(visit(notebook_url(site.url, "en/06-combinatorics.ipynb")))
    code = """from plopp_widget import worksheet
worksheet("BY", title="S\u0131n\u0131f 7ş").save("sheet.pdf")
print(b"DejaVuSans" in open("sheet.pdf", "rb").read())"""
    assert notebook.run(0, code)[0] == "True\n"  # A warning would be part of this text.


def test_the_site_holds_no_solutions_and_no_path_of_the_computer_that_built_it(site):
    assert not list((site.folder / "notebooks/files").rglob("*solution*"))
    for file in site.folder.rglob("*.json"):
        assert str(site.folder.parent) not in file.read_text(encoding="utf-8"), file


def test_only_an_online_site_lists_packages_elsewhere(site):
    python, lock = site.folder / "python", "pyodide-lock.json"
    own = json.loads((python / lock).read_bytes())["packages"]
    assert all((python / each["file_name"]).is_file() for each in own.values())
    wheels = {wheel.name: wheel.read_bytes() for wheel in python.glob("*.whl")}
    online = json.loads(pyodide_files(fetch_pyodide(), wheels, online=True)[lock])["packages"]
    assert online["pandas"]["file_name"].startswith("https://")
    assert {name: online[name] for name in own} == own


def test_a_site_that_is_built_again_with_a_rule_file_plays_by_it(folder, tmp_path, visit):
    rules = Rules(width=6, cards=["BY", "R./BB"] * 9, face_up=2)
    rules.save(file := tmp_path / "box.toml")
    with web_space(copy := shutil.copytree(folder, tmp_path / "site")) as site:
        table = TablePage(page := visit(site.url))
        assert Game(copied_link(table)).rules == Rules()

        assert cli.main(["site", str(copy), f"--rules={file}"]) == 0
        page.reload()
        game = Game(copied_link(table))
        assert game.rules == rules
        page.reload()
        assert Game(copied_link(table)) == game
        assert site.blocked_urls == []
