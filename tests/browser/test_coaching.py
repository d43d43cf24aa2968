"""Hints, the review and puzzles in JupyterLab."""

import pytest
from games import played
from playing import assert_accessible
from playwright.sync_api import expect
from table_page import TablePage

from plopp_widget import Game, Puzzle

FINISHED = "PloppWidget({!r}, speed=0)"


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_hint_shows_the_best_move_and_why(show, notebook, language):
    start = "Position(runways=['RR.RR'], cards=['BY', 'RB'], turns=1)"
    table = show(f"PloppWidget(seed=1, speed=0, start={start}, language={language!r})")
    if language == "en":
        table.button("Hint").click()
    else:
        table.root.press("h")
    reason = {"en": "pops 5 red for", "de": "lässt 5× Rot für"}
    expect(table.find(".prompt small")).to_contain_text("°", timeout=120_000)  # it may compile
    assert reason[language] in table.prompt.inner_text()
    assert table.find(".ghost").count() == 2
    notebook.page.keyboard.press("Enter")
    table.wait_for(1)
    assert notebook.value("table.pops[0].size") == 5


def test_a_review_leads_to_positions_and_to_a_second_try(show, notebook):
    game = played(1, players=4)
    table = show(FINISHED.format(game.share_code()))
    table.button("Review").click()
    expect(table.find("progress")).to_be_visible()
    expect(table.find(".graph g")).to_have_count(10, timeout=120_000)
    expect(table.find(".pair")).to_have_count(3)
    assert_accessible(notebook.page)

    table.find(".graph g").nth(4).click()
    number = next(n for n, step in enumerate(game.steps) if step.turn == 5)
    table.shows(game.at(number))
    notebook.page.keyboard.press("ArrowRight")
    table.shows(game.at(number + 1))

    table.button("Try again").first.click()
    expect(table.prompt).to_contain_text("Find a better move")
    expect(table.find(".field")).to_be_in_viewport(ratio=0.9)
    table.root.press("h")
    expect(table.prompt).to_contain_text("Hint:")
    table.root.press("Enter")
    expect(table.prompt).to_contain_text("Well done")
    table.button("Back to the review").click()
    expect(table.find(".pair")).to_have_count(3)
    assert Game(notebook.value("table.game.share_code()")) == game


def solve(table, puzzle, make_move):
    game = puzzle.game()
    for move in puzzle.solution:
        table.shows(game, point_board=False)
        make_move(game, move)
        game.play(move)
    table.shows(game, point_board=False)


def test_puzzles_are_checked_hinted_and_followed_by_the_next(show):
    table = show("PloppWidget(speed=0)")
    table.button("New game").click()
    table.root.get_by_label("What to play").select_option("puzzle")
    table.root.get_by_label("Level").select_option("medium")
    table.root.get_by_label("Seed").fill("3")
    table.button("Start").click()
    expect(table.prompt).to_contain_text("Pop 3 sets")
    table.find(".columns button").nth(4).click()
    expect(table.prompt).to_contain_text("Not quite")
    table.button("Try again").click()
    table.wait_for(0)
    table.button("Hint").click()
    expect(table.prompt).to_contain_text("Ask again")
    assert table.find(".ghost").count() == 0
    solve(table, Puzzle.generate(3, "medium"), table.click)
    expect(table.prompt).to_contain_text("Solved")
    table.root.press("Enter")
    solve(table, Puzzle.generate(4, "medium"), table.type)
    expect(table.prompt).to_contain_text("Solved")


def test_a_teacher_types_a_puzzle_in_german(show):
    table = show("PloppWidget(speed=0, language='de')")
    table.button("Neues Spiel").click()
    table.root.get_by_label("Was spielen?").select_option("own")
    table.root.get_by_label("Rollbahn: B").fill("rr...\n")
    for cards, answer in ("BY", "keine Lösung"), ("r rr", "2 Lösungen"):
        table.root.get_by_label("Kugelkarten").fill(cards)
        table.button("Los").click()
        expect(table.problem).to_contain_text(answer)
    table.root.get_by_label("Kugelkarten").fill("rr")
    table.button("Los").click()
    expect(table.prompt).to_contain_text("Leere die Rollbahn")


def test_the_coach_works_by_touch(new_page, open_notebook):
    page = new_page(viewport={"width": 360, "height": 740}, has_touch=True)
    cells = (
        "PloppWidget(Puzzle.generate(1, 'hard'), speed=0)",
        FINISHED.format(played(1, players=4).share_code()),
    )
    notebook = open_notebook(page, *cells, app="notebook")
    notebook.run("from plopp_widget import PloppWidget, Puzzle")
    notebook.run_cell(0)
    table = TablePage(page)
    solve(table, Puzzle.generate(1, "hard"), table.tap)
    table.button("Next puzzle").tap()
    table.wait_for(0)
    table.button("Hint").tap()
    expect(table.prompt).to_contain_text("Hint:")

    notebook.run_cell(1)
    table = TablePage(page, 1)
    table.button("Review").tap()
    table.find(".graph g").first.tap(timeout=120_000)
    table.wait_for(0)
    expect(page.locator(".jp-mod-outputsScrolled")).to_have_count(0)
    table.button("Try again").first.tap()
    expect(table.prompt).to_contain_text("Find a better move")
