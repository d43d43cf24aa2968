"""The flood-fill explorer in JupyterLab."""

import re

from page_checks import assert_accessible
from playwright.sync_api import expect


def test_the_explorer_by_mouse_and_by_keyboard(show, notebook):
    explorer, keyboard = show("FloodFillExplorer('...../RRWYY', speed=10)"), notebook.page.keyboard
    status = explorer.find(".step-description")
    explorer.button("Step").click()
    expect(explorer.find(".code-lines .current-line")).to_contain_text("frontier.popleft()")
    explorer.button("Paint yellow").click()
    explorer.button("Row 0, column 3: empty").click()
    explorer.button("yellow: a group of 4").click()
    expect(status).to_contain_text("Search for yellow")
    explorer.button("Play").click()
    expect(status).to_contain_text("The group has 4 marbles. It pops.")
    assert len(notebook.value("table.visited")) == explorer.find(".board .found").count() == 4

    for key in "s", "ArrowDown", "ArrowDown", "ArrowRight", "Enter":
        keyboard.press(key)
    expect(status).to_contain_text("from (1, 4)")
    keyboard.press("d")
    expect(explorer.find(".code-lines")).to_contain_text("frontier.pop()")
    for key in "n", "n", "b":
        keyboard.press(key)
    expect(status).to_contain_text("Take the newest cell, (1, 4)")
    notebook.run("table.step = table.last_step")
    expect(status).to_contain_text("The frontier is empty")
    assert_accessible(notebook.page)
    explorer.button("Recursive depth-first").click()
    expect(explorer.find(".code-lines")).to_contain_text("visit(cell)")
    explorer.root.get_by_label("Diagonals").press(" ")
    expect(explorer.find(".code-lines")).to_contain_text("+ corners(grid, current)")
    expect(status).to_contain_text("meet at a corner touch too")
    keyboard.press("x")
    expect(explorer.root.get_by_label("Diagonals")).not_to_be_checked()
    explorer.button("Code").click()
    expect(explorer.find(".code-lines")).to_have_count(0)


def test_a_student_watches_their_own_function(show, notebook):
    code = """def fill(grid, start, color):
    seen, todo = {start}, [start, (0, 1)]
    todo = todo[1:]
    grid[-1][0]
    return seen"""
    notebook.run_cell(1, code)
    explorer = show("FloodFillExplorer('RR', function=fill)")
    for description in "New value in seen, todo.", "New value in todo.", "asks for (-1, 0)":
        explorer.button("Step").click()
        expect(explorer.find(".step-description")).to_contain_text(description)
    variables = ["start = (0, 0)", "color = 'R'", "seen = {(0, 0)}", "todo = [(0, 1)]"]
    expect(explorer.find(".variable code")).to_have_text(variables)
    expect(explorer.button("Row 0, column 0: red, start, seen")).to_be_visible()
    expect(explorer.button("Row 0, column 1: red, todo")).to_be_visible()
    explorer.button("To the end").click()
    expect(explorer.find(".step-description")).to_contain_text("That is not the group")
    expect(explorer.find(".code-lines .current-line")).to_have_text("return seen")


def test_two_orders_show_their_ways_back_side_by_side_or_stacked(show, notebook):
    maze = "'YYYYYYYYY/YBBBBBBBY/YYYYYYYYY'"
    explorer = show(f"FloodFillExplorer({maze}, goal=(0, 4), compare='depth', show_code=False)")
    ways, boards = explorer.find(".way-length"), explorer.find(".board")

    def expect_lengths(goal, *lengths):
        expect(ways).to_have_text([f"The way back from {goal} has {n} steps." for n in lengths])
        assert [board.locator(".onWay").count() - 1 for board in boards.all()] == list(lengths)

    expect(ways).to_have_text(["The goal (0, 4) has not been found yet."] * 2)
    explorer.button("To the end").click()
    expect_lengths("(0, 4)", 4, 16)
    assert ["distance" in each.inner_text() for each in explorer.find(".painting").all()] == [1, 0]
    state = "visited, on the way back, 3 steps back, the first to (0, 2)"
    explorer.button(f"Row 0, column 3: yellow, {state}").click()
    expect_lengths("(0, 3)", 3, 17)
    assert_accessible(notebook.page)
    for key in "ArrowDown", "ArrowDown", "Enter":
        notebook.page.keyboard.press(key)
    expect(ways).to_have_text(["No way leads from the start to the goal (1, 3)."] * 2)
    assert tuple(notebook.value("table.goal")) == (1, 3)
    notebook.run("table.goal = 2, 0")
    explorer.root.get_by_label("Order of the second search").select_option("recursive")
    expect_lengths("(2, 0)", 2, 18)

    first, second = (board.bounding_box() for board in boards.all())
    assert first["y"] == second["y"]
    notebook.run("table.runway = ['Y' * 15] * 11; table.layout.width = '560px'")
    expect(explorer.find(".painting").first).to_have_css("grid-template-columns", re.compile(" "))
    expect(boards.first.locator("button")).to_have_count(165)
    last = boards.last.bounding_box()
    assert last["y"] + last["height"] - explorer.root.bounding_box()["y"] < 850
    notebook.run("table.layout.width = '400px'")
    expect(explorer.find(".two-searches")).to_have_css(
        "grid-template-columns", re.compile(r"^\S+$")
    )


def test_quick_clicks_fill_a_column(show):
    explorer = show("FloodFillExplorer('../../..')")
    explorer.button("Paint red").click()
    explorer.find(".board button").first.click(click_count=3)
    expect(explorer.find(".board .marble")).to_have_count(3)


def test_on_a_phone_the_controls_stay_right_under_the_runway(show):
    explorer = show("FloodFillExplorer('/'.join(['RRRRR'] * 4), layout={'width': '320px'})")
    slider, places = explorer.root.get_by_role("slider"), set()
    for step in 0, 40, 80:
        slider.fill(str(step))
        places.add(explorer.button("Step").bounding_box()["y"] - explorer.root.bounding_box()["y"])
    assert len(places) == 1
    assert max(places) < 450
    slider.press("n")
    expect(slider).to_have_value("81")
