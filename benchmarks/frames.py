"""Measure the frame times while a long chain of pops is animated on a slowed-down processor.

python benchmarks/frames.py
"""

import statistics
import sys
from itertools import pairwise
from pathlib import Path

sys.path.append(str(Path(__file__).resolve().parent.parent / "scripts"))
from chromium import chromium
from light_page import LightPage

from plopp_widget import Drop, Game, Position

SLOWDOWN, RUNS = 4, 3
RUNWAY, CARD, MOVE = "BRY../RYRYY/RPYRB/BBPPY", "RY", Drop(0, 0, 3)
RECORD_FRAME_TIMES = """() => {
    window.stamps = [];
    const record = () => { stamps.push(performance.now()); requestAnimationFrame(record); };
    requestAnimationFrame(record);
}"""


def frames_of_a_chain(light, full_screen):
    """Play the chain. Return its number of pops, and the milliseconds between its frames."""
    game = Game(seed=1, start=Position(runways=[RUNWAY] * 4, cards=[CARD, "BY", "RP"]))
    table, page = light.open(game, speed=1), light.page
    if full_screen:
        table.fill_screen()
    lane = table.lane(game, MOVE)
    lane.hover()
    page.evaluate(RECORD_FRAME_TIMES)
    page.wait_for_timeout(300)
    page.evaluate("stamps.length = 0")
    page.mouse.down()
    page.mouse.up()
    page.wait_for_function("document.querySelector('[data-moves=\"1\"]')", polling=500)
    stamps = page.evaluate("stamps")
    return len(light.game.pops), [b - a for a, b in pairwise(stamps)]


def measure_frames(browser, width, height, full_screen):
    page = browser.new_page(viewport={"width": width, "height": height})
    light, times = LightPage(page), []
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    for _ in range(RUNS):
        pops, frames = frames_of_a_chain(light, full_screen)
        times += frames
    page.close()
    print(
        f"A chain of {pops} at {width}×{height}, {'full screen' if full_screen else 'in a cell'}, "
        f"four players, {SLOWDOWN} times slower: "
        f"{len(times)} frames, median {statistics.median(times):.0f} ms, "
        f"longest {max(times):.0f} ms, {sum(time > 50 for time in times)} over 50 ms"
    )


if __name__ == "__main__":
    with chromium() as browser:
        for screen in (1280, 800, False), (390, 720, False), (1920, 1080, True):
            measure_frames(browser, *screen)
