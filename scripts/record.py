"""Record the README's animation and the manual's screenshots from a real JupyterLab.

python scripts/record.py
"""

import io
import tempfile
import time
from pathlib import Path

from chromium import chromium
from hosts import jupyter
from PIL import Image
from table_page import TablePage, middle_of

from plopp_widget import Drop, PloppWidget, rank_moves

DOCS = Path(__file__).resolve().parent.parent / "docs"
OPTIONS = {"players": 2, "seed": 7, "bots": {1: "greedy"}}
SLOWDOWN = 6  # the table runs this much slower while it is filmed, so that no frame is missed
POINTER = """() => {
    const dot = document.body.appendChild(document.createElement("div"));
    dot.style.cssText = `position: fixed; z-index: 99999; width: 18px; height: 18px; margin: -9px;
        border: 2px solid #fff; border-radius: 50%; background: #1f2430aa; pointer-events: none`;
    onpointermove = ({x, y}) => Object.assign(dot.style, {left: `${x}px`, top: `${y}px`});
}"""


def film(notebook, turns=4):
    page, twin = notebook.page, PloppWidget(**OPTIONS)
    while twin.turn < 4:
        twin.play(rank_moves(twin.game)[0].move)
    notebook.run_cell(
        0, f"PloppWidget({twin.game.share_code()!r}, bots={{1: 'greedy'}}, speed=1 / {SLOWDOWN})"
    )
    table, frames, times = TablePage(page), [], []
    table.wait_for(len(twin.game.moves))
    page.evaluate(POINTER)
    clip, last = table.root.bounding_box(), twin.turn + turns

    def shoot(milliseconds=None):
        began = time.perf_counter()
        frames.append(Image.open(io.BytesIO(page.screenshot(clip=clip))).convert("RGB"))
        if milliseconds is None:
            page.wait_for_timeout(max(50 * SLOWDOWN - 1000 * (time.perf_counter() - began), 0))
        times.append(milliseconds or round(1000 * (time.perf_counter() - began) / SLOWDOWN))

    def drag(pick, place, rotation):
        (x, y), (to_x, to_y) = middle_of(pick), middle_of(place)
        page.mouse.move(x, y)
        shoot(400)
        page.mouse.down()
        for step in range(1, 11):
            page.mouse.move(x + (to_x - x) * step / 10, y + (to_y - y) * step / 10)
            shoot(50)
            while step == 3 and table.turns_to(rotation):
                page.keyboard.press("r")
                shoot(350)
        shoot(900)
        page.mouse.up()

    while twin.turn < last:
        move = rank_moves(twin.game)[0].move
        *picks, place = table.targets(twin.game, move)
        if isinstance(move, Drop):
            drag(picks[0], place, move.rotation)
        else:
            for pick in picks:
                pick.click()
                shoot(450)
            place.hover()
            shoot(900)
            place.click()
        twin.play(move)
        while table.find(".table").get_attribute("data-moves") != str(len(twin.game.moves)):
            shoot()
    shoot(1500)
    sample = Image.new("RGB", (frames[0].width, frames[0].height * 4))
    for index, frame in enumerate(frames[:: len(frames) // 4 + 1]):
        sample.paste(frame, (0, index * frame.height))
    palette = sample.quantize(255, Image.Quantize.MAXCOVERAGE, kmeans=2)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(DOCS / "game.gif", save_all=True, append_images=rest, duration=times, loop=0)


def photograph(notebook):
    notebook.page.evaluate("localStorage.removeItem('plopp.games.1')")  # no offer to go on
    notebook.run_cell(0, "PloppWidget(replay(simulate('greedy', 1, seed=4)), bots={}, speed=0)")
    table = TablePage(notebook.page)
    table.button("Review").click()
    table.find(".graph g").nth(5).click(timeout=120_000)
    notebook.page.mouse.move(0, 0)
    table.root.screenshot(path=DOCS / "review.png")

    notebook.run_cell(0, "FloodFillExplorer(color='yellow', step=12)")
    notebook.page.locator(".board").wait_for()
    TablePage(notebook.page).root.screenshot(path=DOCS / "explorer.png")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, jupyter(Path(folder)) as open_notebook:
        rank_moves(PloppWidget(**OPTIONS))  # compile before the clock runs
        with chromium() as browser:
            notebook = open_notebook(browser.new_page(viewport={"width": 1366, "height": 1200}), "")
            notebook.run("from plopp_widget import *")
            film(notebook)
            photograph(notebook)
