"""Hints, the review, second tries and puzzles, as a player sees them."""

import pytest
from games import at, played
from light_page import LightPage
from page_checks import assert_accessible, requests_sent
from playwright.sync_api import expect

from plopp_widget import Drop, Game, Puzzle, Rules, explain, rank_moves
from plopp_widget.table import advice

JAMMED = "plopp1-erj3hymbuh3lbbk75wpbixa6c5kqnkvhlcxwdq4f3nxfg"
MISSED_CHAIN = "plopp1-amal3in74um5wj5dvdetieuruucg5xwzmdz27kaf3w336"
PHONE = {"viewport": {"width": 390, "height": 720}, "has_touch": True}

_MARBLES = """field => [...field.querySelectorAll('[data-cell]')]
    .map(({dataset}) => dataset.cell + dataset.letter).sort()"""


@pytest.fixture(scope="module", autouse=True)
def compile_expert():
    """Compile the expert first, so that hints and reviews use its full search."""
    rank_moves(Game())


@pytest.fixture(scope="module")
def laptop(new_page):
    return LightPage(new_page(viewport={"width": 1280, "height": 800}))


@pytest.fixture(scope="module")
def phone(new_page):
    return LightPage(new_page(**PHONE))


def assert_shows_runway(field, runway):
    cells = [
        f"{row},{column}{letter}"
        for row, letters in enumerate(runway.rows)
        for column, letter in enumerate(letters)
        if letter != "."
    ]
    expect(field.locator("[data-cell]")).to_have_count(len(cells))
    assert field.evaluate(_MARBLES) == sorted(cells)


def step_to_the_end(table):
    next_button = table.find(".stepper button").last
    steps = int(table.find(".stepper small").inner_text().split("/")[1])
    for step in range(2, steps + 1):
        next_button.press("Enter")
        expect(table.find(".stepper small")).to_have_text(f"{step}/{steps}")


def set_dark_theme(page):
    page.evaluate("document.documentElement.setAttribute('theme', 'dark')")


@pytest.mark.parametrize("language", ["en", "de"])
def test_a_hint_shows_the_best_move_and_why(laptop, language):
    table = laptop.open(at("RR.RR", ["BY", "RB"], turns=1), language=language)
    if language == "en":
        table.button("Hint").click()
    else:
        table.root.press("h")
        set_dark_theme(laptop.page)
    expect(table.find(".hint-panel")).to_contain_text(
        {"en": "pops 5 red for", "de": "5 rote Kugeln"}[language]
    )
    expect(table.find(".main-runway .ghost")).to_have_count(2)
    assert_accessible(laptop.page)
    laptop.page.keyboard.press("Enter")
    table.wait_for(1)
    assert laptop.game.pops[0].size == 5
    expect(table.find(".hint-panel")).to_have_count(0)


def test_a_hint_steps_through_its_turn_and_a_click_on_the_runway_only_goes_back(laptop):
    game = Game(MISSED_CHAIN).at(36)
    table = laptop.open(game.copy())
    table.root.press("h")
    step_to_the_end(table)
    end = game.copy()
    for move in explain(game, rank_moves(game)[0].move).line:
        end.play(move)
    assert_shows_runway(table.find(".main-runway"), end.runways[0])
    expect(table.prompt).to_contain_text("18 points")
    table.button("Back to the position").dblclick()
    table.shows(game)
    assert "play" not in requests_sent(laptop)
    step_to_the_end(table)
    table.button("Close the hint").click()
    table.shows(game)


@pytest.mark.parametrize("origin", ["hint", "history", "review"])
def test_an_analysis_shows_three_turns_takes_own_moves_and_leads_back(laptop, origin):
    game = Game(JAMMED).at(19) if origin == "hint" else Game(JAMMED)
    table, position = laptop.open(game, bots={1: "greedy"}), Game(JAMMED).at(19)
    moves = game.moves
    table.button(origin.title()).click()
    if origin == "history":
        table.find(".moves button").nth(19).click()
    table.wait_for(19)  # the review opens on this move, which is the costliest
    table.button("Analyse").click()
    ranked = rank_moves(position)[:3]
    expect(table.find(".best-turn b")).to_have_text([f"{score:.1f}" for _, score in ranked])
    table.find(".best-turn").nth(1).click()
    step_to_the_end(table)
    assert_shows_runway(table.find(".main-runway"), position.after(ranked[1].move).runways[0])
    assert_accessible(laptop.page)

    table.button("Back to the position").click()
    table.wait_for(19)
    for count in 20, 21:  # the second move is in the bot's seat
        table.click(laptop.game, laptop.game.legal_moves()[-1])
        table.wait_for(count)
    expect(table.find(".best-turn").first).to_be_visible()
    table.button("Back to the game").click()
    expect(table.find(f".in-{'play' if origin == 'hint' else origin}")).to_be_visible()
    table.wait_for(19)
    assert laptop.game is game
    assert game.moves == moves


def test_a_better_hint_is_offered_and_does_not_change_the_selected_card(laptop, monkeypatch):
    game = Game(JAMMED).at(19)
    quick = explain(game, Drop(0, 0, 3))
    monkeypatch.setattr(advice, "first_hint", lambda *_: (quick, True))
    table = laptop.open(game.copy())
    table.root.press("h")
    offer = table.button("Show a better move")
    expect(offer).to_be_visible()
    expect(table.find(".card").first).to_have_attribute("aria-pressed", "true")
    table.find(".stepper button").last.click()
    offer.click()
    expect(table.find(".hint-panel")).to_contain_text(str(explain(game, rank_moves(game)[0].move)))
    laptop.page.keyboard.press("Enter")
    table.wait_for(20)
    assert laptop.game.moves[19] == rank_moves(game)[0].move


def test_a_hint_on_another_runway_suggests_training_an_expert(laptop):
    table = laptop.open(rules=Rules(width=6), seed=1)
    table.root.press("h")
    expect(table.root.get_by_text("train_expert")).to_have_count(1)


def test_a_review_opens_on_the_costliest_move_and_compares_it_with_a_better_one(laptop):
    game = Game(JAMMED)
    table = laptop.open(game)
    table.button("Review").click()
    expect(table.find(".graph g")).to_have_count(15)
    expect(table.find(".review-move")).to_contain_text("Turn 10 cost about")
    expect(table.find(".review-move p").first).to_contain_text("This risks a jam.")
    assert_accessible(laptop.page)
    step_to_the_end(table)
    assert_shows_runway(table.find(".main-runway"), game.at(20).runways[0])
    better = game.at(19)
    for move in explain(better, game.moves[19]).other_line:
        better.play(move)
    assert_shows_runway(table.find(".other-runway"), better.runways[0])

    table.find(".graph g").nth(10).click()  # the turn began with a forced tip, which cost nothing
    expect(table.find(".review-move")).to_contain_text("Turn 11 cost")
    expect(table.find(".review-move p").first).to_contain_text("Card 2 (turned 270°)")
    table.root.press("ArrowLeft")
    expect(table.find(".review-move")).to_contain_text("nothing much better")
    table.root.press("ArrowLeft")
    table.wait_for(21)
    assert_shows_runway(table.find(".main-runway"), game.at(21).runways[1])

    table.root.get_by_label("Whose moves").select_option("1")
    expect(table.find(".review-move p").first).to_contain_text("Played:")
    expect(table.find(".main-runway .field")).to_have_attribute("data-seat", "1")


def test_a_second_try_gets_feedback_and_leads_back_to_the_review(laptop):
    game = Game(JAMMED)
    table = laptop.open(game, bots={0: "random", 1: "greedy"})
    table.button("Review").click()
    table.button("Try again").click()
    expect(table.prompt).to_contain_text("Find a better move")
    expect(table.find(".main-plate")).not_to_contain_text("bot")
    table.wait_for(19)
    table.click(laptop.game, Drop(0, 0, 3))
    expect(table.find(".feedback")).to_contain_text("This risks a jam.")
    table.button("Undo").click()
    table.wait_for(19)
    expect(table.button("Undo")).to_have_attribute("aria-disabled", "true")
    table.click(laptop.game, rank_moves(laptop.game)[0].move)
    expect(table.find(".feedback")).to_contain_text("Well done")
    table.button("Back to the review").click()
    expect(table.find(".review-move")).to_contain_text("Turn 10 cost about")
    assert laptop.game.share_code() == JAMMED


@pytest.mark.extended
def test_a_review_fits_the_screen_in_jupyterlab(show, notebook):
    notebook.page.set_viewport_size({"width": 1280, "height": 800})
    table = show(f"PloppWidget({played(1, players=4).share_code()!r}, speed=0)")
    table.button("Review").click()
    expect(table.find(".stepper")).to_be_visible(timeout=180_000)  # it may compile
    for part in "svg.graph", ".main-runway", ".other-runway", ".review-move":
        expect(table.find(part)).to_be_in_viewport(ratio=0.99)


def test_a_review_fits_the_screen_on_a_phone(phone):
    table = phone.open(JAMMED, language="de")
    set_dark_theme(phone.page)
    table.button("Auswertung").tap()
    table.find(".graph g").nth(8).tap()
    expect(table.find(".review-move")).to_contain_text("Zug 9 kostete")
    table.find(".stepper button").last.tap()
    for part in "svg.graph", ".main-runway", ".other-runway", ".review-move p >> nth=0":
        expect(table.find(part)).to_be_in_viewport(ratio=0.99)
    assert phone.page.evaluate("scrollY === 0 && document.body.scrollWidth <= innerWidth")
    assert_accessible(phone.page)
    table.button("Neuer Versuch").tap()
    expect(table.prompt).to_contain_text("Finde einen besseren Zug")


def solve(table, puzzle, make_move):
    game = puzzle.game()
    for move in puzzle.solution:
        table.shows(game, point_board=False)
        make_move(game, move)
        game.play(move)
    table.shows(game, point_board=False)


def test_puzzles_are_checked_hinted_and_followed_by_the_next(laptop):
    puzzle, table = Puzzle.generate(3, "medium"), laptop.open()
    table.button("New game").click()
    table.button("Puzzle").click()
    table.root.get_by_label("Level").select_option("medium")
    table.root.get_by_label("Deal number").fill("3")
    table.button("Start").click()
    expect(table.prompt).to_contain_text("Pop 3 sets")
    table.find(".columns button").nth(4).click()
    expect(table.find(".headline")).to_contain_text("Not quite")
    table.button("Try again").click()
    table.wait_for(0)

    card = puzzle.solution[0].card
    table.button("Hint").click()
    expect(table.find(".card").nth(card)).to_have_attribute("aria-pressed", "true")
    expect(table.find(".hint-panel")).to_contain_text("Use card")
    expect(table.find(".ghost, .hint-ring")).to_have_count(0)
    table.find(".card").nth((card + 1) % 3).click()
    expect(table.find(".hint-panel")).to_contain_text(f"Use card {card + 1}.")
    table.button("Show where").click()
    expect(table.find(".hint-panel")).to_contain_text(f"card {card + 1} ")
    expect(table.find(".hint-ring")).not_to_have_count(0)
    solve(table, puzzle, table.click)
    expect(table.find(".headline")).to_contain_text("Solved")
    table.root.press("Enter")
    solve(table, Puzzle.generate(4, "medium"), table.type)
    expect(table.find(".headline")).to_contain_text("Solved")


def test_a_puzzle_and_its_hint_work_by_touch(phone):
    table = phone.open(Puzzle.generate(1, "hard"))
    solve(table, Puzzle.generate(1, "hard"), table.tap)
    table.button("Next puzzle").tap()
    table.wait_for(0)
    table.button("Hint").tap()
    expect(table.find(".hint-panel")).to_contain_text("Begin with a")
    expect(table.find(".hint-panel")).to_be_in_viewport(ratio=0.99)
