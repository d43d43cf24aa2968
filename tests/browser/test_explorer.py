"""The flood-fill explorer in JupyterLab."""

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
    code = "def fill(grid, start, color):\n    seen = {start}\n    grid[-1][0]\n    return seen"
    notebook.run_cell(1, code)
    explorer = show("FloodFillExplorer('RR', function=fill)")
    for description in "notes (0, 0) as visited", "(-1, 0), which is off", "That is not the group":
        explorer.button("Step").click()
        expect(explorer.find(".step-description")).to_contain_text(description)
    expect(explorer.find(".code-lines .current-line")).to_have_text("return seen")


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
