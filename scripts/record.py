"""Record the README's animation, and the manual's screenshots from a real JupyterLab.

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

DOCS = Path(__file__).resolve().parent.parent / "docs"
OPTIONS = {"players": 2, "seed": 7, "bots": {1: "greedy"}}
# The table all but stands still, and is wound on by hand, so that a slow machine misses no frame.
SLOWDOWN, FRAME = 1000, 50
WIND_ON = """(root, time) => {
    for (const animation of root.getAnimations({subtree: true})) animation.currentTime += time;
}"""
POINTER = """() => {
    const dot = document.body.appendChild(document.createElement("div"));
    dot.style.cssText = `position: fixed; z-index: 99999; width: 18px; height: 18px; margin: -9px;
        border: 2px solid #fff; border-radius: 50%; background: #1f2430aa; pointer-events: none`;
    onpointermove = ({x, y}) => Object.assign(dot.style, {left: `${x}px`, top: `${y}px`});
}"""


def film(page, turns=4):
    twin = PloppWidget(**OPTIONS)
    while twin.turn < 4:
        twin.play(rank_moves(twin.game)[0].move)
    light, frames, times = LightPage(page), [], []
    table = light.open(twin.game.copy(), bots=OPTIONS["bots"], speed=1 / SLOWDOWN)
    page.evaluate(POINTER)
    clip, last = table.root.bounding_box(), twin.turn + turns

    def shoot(milliseconds):
        frames.append(Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB"))
        times.append(milliseconds)

    def drag(pick, place, rotation):
        (x, y), (to_x, to_y) = middle_of(pick), middle_of(place)
        page.mouse.move(x, y)
        shoot(400)
        page.mouse.down()
        for step in range(1, 11):
            page.mouse.move(x + (to_x - x) * step / 10, y + (to_y - y) * step / 10)
            shoot(FRAME)
            while step == 3 and table.turns_to(rotation):
                page.keyboard.press("r")
                shoot(350)
        shoot(900)
        page.mouse.up()

    while light.game.turn < last:
        move = rank_moves(light.game)[0].move
        *picks, place = table.targets(light.game, move)
        if isinstance(move, Drop):
            drag(picks[0], place, move.rotation)
        else:
            for pick in picks:
                pick.click()
                shoot(450)
            place.hover()
            shoot(900)
            place.click()
        table.find(".table:not([data-moves])").wait_for()
        while not table.find(".table[data-moves]").count():
            shoot(FRAME)
            table.root.evaluate(WIND_ON, FRAME * SLOWDOWN)
    shoot(1500)
    sample = Image.new("RGB", (frames[0].width, frames[0].height * 4))
    for index, frame in enumerate(frames[:: len(frames) // 4 + 1]):
        sample.paste(frame, (0, index * frame.height))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(DOCS / "game.gif", save_all=True, append_images=rest, duration=times, loop=0)


def photograph(notebook):
    notebook.run_cell(0, "PloppWidget(replay(simulate('greedy', 1, seed=4)), bots={}, speed=0)")
    table = TablePage(notebook.page)
    table.button("Review").click()
    table.find(".graph g").nth(5).click(timeout=120_000)
    table.find(".other-runway").wait_for(timeout=120_000)
    notebook.page.mouse.move(0, 0)
    table.root.screenshot(path=DOCS / "review.png")

    notebook.run_cell(0, "FloodFillExplorer(color='yellow', step=12)")
    notebook.page.locator(".board").wait_for()
    TablePage(notebook.page).root.screenshot(path=DOCS / "explorer.png")


if __name__ == "__main__":
    with chromium() as browser:
        film(browser.new_page(viewport={"width": 896, "height": 520}))
        with tempfile.TemporaryDirectory() as folder, jupyter(Path(folder)) as open_notebook:
            notebook = open_notebook(browser.new_page(viewport={"width": 1366, "height": 1200}), "")
            notebook.run("from plopp_widget import *")
            photograph(notebook)
