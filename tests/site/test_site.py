"""Build the site from an installed wheel, and use it in browsers. No request may go elsewhere."""

import json
import re
import shutil

import pytest
from games import played
from lite_page import PHONE, TABLET, LitePage, TouchPage, notebook_url, slowed, solved_cells
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from other_browsers import BROWSERS, wait_for
from page_checks import assert_accessible
from playwright.sync_api import expect
from site_calls import FAILING, SENTENCE, SETUP, WORKING
from table_page import TablePage
from web_space import web_space
from wheel_install import installed_plopp

from plopp_widget import Exercise, Game, Puzzle, Rules, cli, grade
from plopp_widget.site.downloads import fetch_pyodide
from plopp_widget.site.pyodide import pyodide_files
from plopp_widget.teaching.exercises.catalogue import LESSONS

pytestmark = pytest.mark.extended
TIMEOUT = 300_000  # milliseconds
expect.set_options(timeout=60_000)
SLOWDOWN = 2
UNCOMMON_ENDINGS = ".whl", ".wasm", ".mjs", ".ipynb", ".py", ".csv"

TEACHERS_CELLS = [
    "import mybot\nprint(mybot.first)",
    "print(open('lib/d.csv', 'rb').read(), open('n.json').read())",
    "from plopp_widget import Exercise, set_language\nset_language('de')\n1 / 0",
    "while True: print(1)",
    "double = Exercise.load('double.json')\ndouble.check(lambda n: n + n)",
    "import pandas",
]
TEACHERS_FILES = {
    "mybot.py": b"from plopp_widget import Game\nfirst = Game(2).names[0]\n",
    "lib/d.csv": b"\xfc;1\r\n",
    "n.json": b"[1.0, 12345678901234567890123]",
}


def write_teachers_folder(folder):
    for name, content in TEACHERS_FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
    Exercise("double", lambda n: 2 * n, cases=[(1,), (10**30 + 1,)]).save(folder / "double.json")
    kernel = {"name": "conda-env-school", "display_name": "School"}
    notebook = new_notebook(cells=list(map(new_code_cell, TEACHERS_CELLS)))
    notebook.metadata.kernelspec = kernel
    (folder / "Übung (1).ipynb").write_text(json.dumps(notebook), "utf-8")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    home = tmp_path_factory.mktemp("teacher")
    write_teachers_folder(home / "own" / "Woche 1 & 2")
    said = installed_plopp(home)("site", "my site", "--add", "own")
    assert "Published 5 files" in said
    assert re.findall("Warning: .*ipynb (.*),", said) == ["imports pandas"]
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

    def visit(url, errors_expected=False, **options):
        contexts.append(browser.new_context(reduced_motion="reduce", **options))
        contexts[-1].set_default_timeout(TIMEOUT)
        page = contexts[-1].new_page()
        if not errors_expected:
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
    site.refused_endings = (".whl",)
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


@pytest.mark.parametrize(
    ("missing", "cause"),
    [
        ({"asm.wasm", "asm.bin"}, "Webserver.*404 for python/pyodide.asm.wasm"),
        ({"plopp_widget"}, "Webserver.*404 for python/plopp_widget"),
        ({"worker.js"}, "worker.js"),
    ],
)
def test_a_missing_file_is_reported_in_the_browsers_language(site, visit, missing, cause):
    site.missing = missing
    page = visit(site.url, locale="de-AT")
    page.get_by_text(re.compile(f"Plopp konnte nicht starten.*{cause}")).wait_for()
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


def work_through(tablet, cells, numbers):
    """Answer each exercise among these code cells, and run them all."""
    for number in numbers:
        answer, _, last_line = cells[number].rpartition("\n")
        is_exercise = last_line.startswith("check_exercise(")
        output = tablet.run(number, answer if is_exercise else None)
        assert "✓ Richtig" in output if is_exercise else "Traceback" not in output, output


def test_a_student_does_a_whole_lesson_by_touch_on_a_slow_tablet(browser, site, visit, tmp_path):
    site.refused_endings = UNCOMMON_ENDINGS
    lesson, cells = "05-flood-fill", solved_cells("05-flood-fill", "de")
    exercises = [number for number, code in enumerate(cells) if "\ncheck_exercise(" in code]
    first, before_break, with_loop = exercises[0], exercises[2], exercises[3]
    page = visit(site.url, locale="de", **TABLET)
    page.get_by_role("link", name="Notebooks und Lektionen").tap()
    tablet = TouchPage(page, "de")
    tablet.follow_link(lesson)
    tablet.run(0)
    assert len(page.workers) == 1  # the index has started no Python

    # Starting Python is not slowed, since that would only make the test wait.
    with slowed(browser, SLOWDOWN):
        work_through(tablet, cells, range(1, first))
        assert "Noch nicht beantwortet" in tablet.run(first)
        tablet.tap(tablet.code_cells.nth(first).locator("summary").first)
        expect(tablet.code_cells.nth(first).locator("details[open]")).to_have_count(1)
        work_through(tablet, cells, range(first, before_break + 1))
        assert not tablet.panel.locator(".plopp-message").count()
    tablet.wait_until_saved()

    page.reload()  # the next day
    expect(tablet.panel).to_contain_text(tablet.text("widgetGone"))
    expect(tablet.panel).not_to_contain_text("Loading widget")
    tablet.catch_up()  # with no cell tapped
    expect(tablet.panel).not_to_contain_text(tablet.text("widgetGone"))
    tablet.panel.locator(".plopp").first.wait_for(state="attached")
    with slowed(browser, SLOWDOWN):
        work_through(tablet, cells, range(before_break + 1, with_loop))
        tablet.write(with_loop, "print('los')\nwhile True: pass")
        tablet.press("run")
        expect(tablet.code_cells.nth(with_loop).locator(".jp-OutputArea")).to_contain_text("los")
        early = tablet.hand_in(" Zoë  Müller - Weiß/7b", tmp_path / "early")
        assert "while True: pass" in early.read_text("utf-8")
    tablet.press("restart")
    tablet.wait_for_message("restartedAtCell")
    expect(tablet.code_cells.nth(with_loop)).to_contain_text("while True: pass")
    tablet.press("undo")
    expect(tablet.code_cells.nth(with_loop).locator(".cm-content")).not_to_contain_text("los'")
    tablet.catch_up()
    with slowed(browser, SLOWDOWN):
        work_through(tablet, cells, range(with_loop, len(cells)))
        file = tablet.hand_in(None, tmp_path / "class")

    assert file.name == early.name == f"Zoë Müller-Weiß 7b - {lesson}.ipynb"
    [row] = grade(file.parent, per_student=True).itertuples()
    stretch = sum(exercise.stretch for exercise in LESSONS[lesson])
    assert (row.student, row.stretch) == ("Zoë Müller-Weiß 7b", stretch)
    assert row.points == row.out_of == len(LESSONS[lesson]) - stretch


@pytest.mark.parametrize("app", ["lab", "notebooks"])
def test_the_buttons_fit_and_work_even_where_python_cannot_start(site, visit, tmp_path, app):
    site.missing = {"asm.wasm", "asm.bin"}
    path = "de/05-flood-fill.ipynb"
    page = visit(notebook_url(site.url, path, app), errors_expected=True, **PHONE)
    phone = TouchPage(page, "de")
    message = phone.panel.locator(".plopp-message")
    expect(message).to_contain_text(re.compile("Webserver.*404 for python/pyodide.asm.wasm"))
    as_second_tab = """([base, path]) => new Promise(resolve => {
        const channel = (window.secondTab = new BroadcastChannel(`plopp:${base}notebooks/`));
        channel.onmessage = ({data}) => resolve(data);
        channel.postMessage({path, isReply: false});
        setTimeout(resolve, 20_000);
    })"""
    assert page.evaluate(as_second_tab, [site.url, path]) == {"path": path, "isReply": True}
    phone.wait_for_message("openTwice")
    message.get_by_role("button").tap()

    def assert_in_reach(*keys):
        for key in keys:
            expect(phone.button(key)).to_be_in_viewport(ratio=1)
            assert min(phone.button(key).bounding_box()[side] for side in ("width", "height")) >= 44

    expect(phone.panel.locator(".jp-Toolbar-responsive-opener")).to_be_in_viewport(ratio=1)
    assert_in_reach("run", "catchUp", "restart", "handIn")
    phone.press("catchUp")
    phone.wait_for_message("nothingAbove")
    phone.press("addCell")
    phone.code_cells.first.locator(".cm-content").tap()
    page.keyboard.insert_text("mine = 1")
    page.set_viewport_size(TABLET["viewport"])
    expect(phone.panel.locator(".jp-Toolbar-responsive-opener")).to_be_hidden()
    assert_in_reach("run", "catchUp", "restart", "handIn", "undo", "deleteCell", "upload")
    for key, count in ("undo", 0), ("redo", 1), ("deleteCell", 0), ("undo", 1):
        phone.press(key)
        expect(phone.code_cells.filter(has_text="mine = 1")).to_have_count(count)

    text = phone.panel.locator(".jp-MarkdownCell").first
    phone.tap(text.locator("p").first, times=2)
    expect(text.locator(".cm-content")).to_be_visible()
    assert "Ausführen" in text.evaluate("cell => getComputedStyle(cell, '::before').content")
    text.locator(".cm-line").last.tap()
    page.keyboard.insert_text("Merke")
    expect(text.locator(".cm-content")).to_contain_text("Merke")
    phone.press("run")
    expect(text.locator("h1")).to_be_visible()
    page.wait_for_timeout(500)  # far less than the autosave's five seconds
    assert "Merke" in phone.saved_text()

    file = phone.hand_in("Mia", tmp_path)
    (notes := tmp_path / "notes.txt").write_text("no notebook")
    phone.upload(notes)
    phone.wait_for_message("noNotebook", file=notes.name)
    other = file.read_text("utf-8").replace("mine = 1", "other = 2")
    assert json.loads(other)["metadata"]["plopp"]["folder"] == "de"
    # It returns to the folder that it names. If the site lacks that, it lands beside the open one.
    named, folder = ("material/Woche 1 & 2",) * 2 if app == "lab" else ("material/gone", "de")
    other = other.replace('"folder": "de"', f'"folder": "{named}"')
    (renamed := tmp_path / "05-flood-fill.ipynb.txt").write_text(other, "utf-8-sig")
    phone.upload(renamed)
    expect(phone.code_cells.first).to_contain_text("other = 2")
    file = phone.hand_in("Ben", tmp_path)
    assert file.name == f"Ben - 05-flood-fill{' (2)' if folder == 'de' else ''}.ipynb"
    assert json.loads(file.read_bytes())["metadata"]["plopp"]["folder"] == folder


@pytest.fixture(scope="module")
def teachers_page(browser, built):
    """The teacher's notebook, opened from the index. Several tests share its one kernel."""
    with browser.new_context(**TABLET) as context:
        context.set_default_timeout(TIMEOUT)
        built.reset()
        built.refused_endings = UNCOMMON_ENDINGS
        (page := context.new_page()).goto(notebook_url(built.url, "en/index.ipynb"))
        TouchPage(page, "en").follow_link("bung")
        LitePage(page)
        assert built.blocked_urls == []
        yield page


def test_a_teachers_notebook_has_its_files_and_catches_up_past_errors(site, teachers_page):
    site.refused_endings = UNCOMMON_ENDINGS
    tablet = TouchPage(teachers_page, "de")  # the language that its code sets
    assert "NameError" in tablet.run(4)
    tablet.wait_for_message("skippedCells")
    tablet.choose(len(TEACHERS_CELLS) - 1)
    tablet.press("catchUp")
    tablet.wait_for_message("caughtUpWithErrors", n=2)
    module, data, _, flood, _, last = map(tablet.output, range(len(TEACHERS_CELLS)))
    assert (module.strip(), last) == ("Person 1", "")  # German even before `set_language`
    assert data.strip() == f"{TEACHERS_FILES['lib/d.csv']} {TEACHERS_FILES['n.json'].decode()}"
    assert flood.startswith("1\n1\n") and "weil ihre Ausgabe kein Ende nahm" in flood
    assert len(flood) < 3000
    assert "✓ Richtig" in tablet.output(4)
    wrong, _ = LitePage(teachers_page).run(0, "double.check(lambda n: n + 2)")
    assert "liefert" in wrong and "✓" not in wrong


@pytest.mark.parametrize("lesson", [name for name in LESSONS if name != "05-flood-fill"])
def test_the_other_lessons_work_too(site, teachers_page, lesson):
    notebook = LitePage(teachers_page)
    notebook.run(0, "%reset -f")
    results = {source: notebook.run(0, source)[0] for source in solved_cells(lesson, "en")}
    checks = [text for source, text in results.items() if "\ncheck_exercise(" in source]
    assert [text[0] for text in checks] == ["✓"] * len(LESSONS[lesson]), checks


def test_every_name_imports_and_what_needs_a_computer_says_so(site, teachers_page):
    notebook = LitePage(teachers_page)
    notebook.run(0, f"{SETUP}set_language('en')")
    for call in WORKING:
        notebook.run(0, call)
    for name, call in FAILING.items():
        shown = "\n".join(notebook.error_of(0, call))
        assert re.fullmatch(SENTENCE.format(name=name), shown), shown
    [german] = notebook.error_of(0, "set_language('de')\nsimulate('greedy', 1)")
    assert german.startswith("simulate braucht pandas")
    notebook.run(0, "%pip install ipywidgets")  # as many notebooks begin


def test_a_notebook_saves_a_pdf_with_letters_beyond_latin_1(site, teachers_page):
    code = """from plopp_widget import worksheet
worksheet("BY", title="S\u0131n\u0131f 7ş").save("sheet.pdf")
print(b"DejaVuSans" in open("sheet.pdf", "rb").read())"""
    assert LitePage(teachers_page).run(0, code)[0] == "True\n"  # A warning would be part of this.


def test_an_index_that_was_saved_earlier_shows_todays_links(site, teachers_page):
    cells = [new_markdown_cell("outdated", id="cell-0"), new_markdown_cell("my own note")]
    reopen = """async content => {
        const path = "de/index.ipynb", notebook = jupyterapp.shell.currentWidget;
        await jupyterapp.serviceManager.contents.save(path, {content, format: "json"});
        await jupyterapp.commands.execute("docmanager:open", {path});
        window.goBack = () => jupyterapp.shell.activateById(notebook.id);
    }"""
    teachers_page.evaluate(reopen, new_notebook(cells=cells))
    index = TouchPage(teachers_page, "de").panel
    expect(index).to_contain_text(re.compile("Übung.*Lektion.*my own note", re.DOTALL))
    expect(index).not_to_contain_text("outdated")
    teachers_page.evaluate("goBack()")


def test_the_site_holds_no_solutions_and_no_path_of_the_computer_that_built_it(site):
    assert not list((site.folder / "notebooks/files").rglob("*solution*"))
    for file in site.folder.rglob("*.json"):
        assert str(site.folder.parent) not in file.read_text(encoding="utf-8"), file


def test_only_an_online_site_lists_packages_elsewhere(site):
    python, lock = site.folder / "python", "pyodide-lock.json"
    own = json.loads((python / lock).read_bytes())["packages"]
    assert all((python / each["file_name"]).is_file() for each in own.values())
    wheels = {f"{wheel.stem}.whl": wheel.read_bytes() for wheel in python.glob("*-*.zip")}
    online = json.loads(pyodide_files(fetch_pyodide(), wheels, online=True)[lock])["packages"]
    assert online["pandas"]["file_name"].startswith("https://")
    assert {name: online[name] for name in own} == own


def test_a_site_that_is_built_again_with_a_rule_file_plays_by_it(folder, tmp_path, visit, capsys):
    rules = Rules(width=6, cards=["BY", "R./BB"] * 9, face_up=2)
    rules.save(file := tmp_path / "box.toml")
    with web_space(copy := shutil.copytree(folder, tmp_path / "site")) as site:
        table = TablePage(page := visit(site.url))
        assert Game(copied_link(table)).rules == Rules()

        assert cli.main(["site", str(copy), f"--rules={file}"]) == 0
        assert "No longer published: Woche 1 & 2/mybot.py" in capsys.readouterr().out
        page.reload()
        game = Game(copied_link(table))
        assert game.rules == rules
        page.reload()
        assert Game(copied_link(table)) == game
        assert site.blocked_urls == []
