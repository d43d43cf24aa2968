"""Record the README's animation, and the manual's screenshots.

python scripts/record.py
"""

import io
import tempfile
from pathlib import Path

from chromium import chromium
from hosts import jupyter
from light_page import LightPage
from PIL import Image
from table_page import TablePage, middle_of

from plopp_widget import Drop, PloppWidget, rank_moves
from plopp_widget.teaching.notebooks.writing import read_source

DOCS = Path(__file__).resolve().parent.parent / "docs"
OPTIONS = {"players": 2, "seed": 7, "bots": {1: "greedy"}}
# Animations run so slowly that they almost stand still. The script advances them one frame at a
# time, so that a slow machine misses no frame.
SLOWDOWN = 1000
FRAME = 50  # milliseconds
ADVANCE_ANIMATIONS = """(root, time) => {
    for (const animation of root.getAnimations({subtree: true})) animation.currentTime += time;
}"""
SHOW_POINTER = """() => {
    const dot = document.body.appendChild(document.createElement("div"));
    dot.style.cssText = `position: fixed; z-index: 99999; width: 18px; height: 18px; margin: -9px;
        border: 2px solid #fff; border-radius: 50%; background: #1f2430aa; pointer-events: none`;
    onpointermove = ({x, y}) => Object.assign(dot.style, {left: `${x}px`, top: `${y}px`});
}"""


def record_animation(page, turns=4):
    opening = PloppWidget(**OPTIONS)
    while opening.turn < 4:
        opening.play(rank_moves(opening.game)[0].move)
    light, frames, durations = LightPage(page), [], []
    table = light.open(opening.game.copy(), bots=OPTIONS["bots"], speed=1 / SLOWDOWN)
    page.evaluate(SHOW_POINTER)
    clip, last_turn = table.root.bounding_box(), opening.turn + turns

    def add_frame(milliseconds):
        frames.append(Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB"))
        durations.append(milliseconds)

    def drag(pick, place, rotation):
        (x, y), (to_x, to_y) = middle_of(pick), middle_of(place)
        page.mouse.move(x, y)
        add_frame(400)
        page.mouse.down()
        for step in range(1, 11):
            page.mouse.move(x + (to_x - x) * step / 10, y + (to_y - y) * step / 10)
            add_frame(FRAME)
            while step == 3 and table.turns_to(rotation):
                page.keyboard.press("r")
                add_frame(350)
        add_frame(900)
        page.mouse.up()

    while light.game.turn < last_turn:
        move = rank_moves(light.game)[0].move
        *picks, place = table.targets(light.game, move)
        if isinstance(move, Drop):
            drag(picks[0], place, move.rotation)
        else:
            for pick in picks:
                pick.click()
                add_frame(450)
            place.hover()
            add_frame(900)
            place.click()
        table.find(".table:not([data-moves])").wait_for()
        while not table.find(".table[data-moves]").count():
            add_frame(FRAME)
            table.root.evaluate(ADVANCE_ANIMATIONS, FRAME * SLOWDOWN)
    add_frame(1500)
    save_gif(DOCS / "game.gif", frames, durations)


def save_gif(path, frames, durations):
    """All frames share one palette, which is chosen from four of them."""
    sample = Image.new("RGB", (frames[0].width, frames[0].height * 4))
    for index, frame in enumerate(frames[:: len(frames) // 4 + 1]):
        sample.paste(frame, (0, index * frame.height))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(path, save_all=True, append_images=rest, duration=durations, loop=0)


def photograph_the_end(page):
    game = PloppWidget(**OPTIONS)
    while not game.over:
        game.play(rank_moves(game.game)[0].move)
    table = LightPage(page).open(game.game.copy(), bots=OPTIONS["bots"])
    table.find(".score-chart svg").wait_for()
    table.root.screenshot(path=DOCS / "results.png", animations="disabled")


def photograph_the_review(notebook):
    notebook.run_cell(0, "PloppWidget(replay(simulate('greedy', 1, seed=4)), bots={}, speed=0)")
    table = TablePage(notebook.page)
    table.button("Review").click()
    table.find(".review-summary g").nth(5).click(timeout=120_000)
    table.find(".other-runway").wait_for(timeout=120_000)
    notebook.page.mouse.move(0, 0)
    table.root.screenshot(path=DOCS / "review.png")


def photograph_the_explorer(notebook):
    """The lesson's maze, when both searches have found the goal."""
    (code,) = (cell.text for cell in read_source("05-flood-fill") if "maze =" in cell.text)
    notebook.run_cell(0, code.replace("show_code", "step=560, show_code"))
    notebook.page.locator(".way-back").nth(1).wait_for()
    TablePage(notebook.page).root.screenshot(path=DOCS / "explorer.png")


if __name__ == "__main__":
    with chromium() as browser:
        for record in record_animation, photograph_the_end:
            record(browser.new_page(viewport={"width": 896, "height": 520}))
        with tempfile.TemporaryDirectory() as folder, jupyter(Path(folder)) as open_notebook:
            notebook = open_notebook(browser.new_page(viewport={"width": 1366, "height": 1200}), "")
            notebook.run("from plopp_widget import *")
            photograph_the_review(notebook)
            photograph_the_explorer(notebook)
