"""Record the README's animation, and the manual's screenshots.

python scripts/record.py
"""

import io
import tempfile
from contextlib import closing
from pathlib import Path

from chromium import chromium
from hosts import jupyter
from light_page import LightPage
from PIL import Image
from table_page import TablePage, middle_of

from plopp_widget import Drop, Game, PloppWidget, Rules, get_bot, open_room, rank_moves
from plopp_widget.bots.registry import ask
from plopp_widget.rooms.state import RoomState, deal
from plopp_widget.rooms.store import Store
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


def store_a_challenge(folder, seed):
    """The bots have finished. Weakened experts make the sample guests' moves."""
    guests = {"Ada": (0.7, 99), "Ben": (0.1, 99), "Cem": (0.8, 14)}  # skill, and turn to stop at
    with closing(Store(folder, create=True)) as store, store.transaction():
        state = RoomState(store, Rules(), connected=guests)
        for name in guests:
            state.join(token=name, typed_name=name)
        state.start_challenge(deal(1, Rules(), advanced=False, seed=seed))
        for table in state.challenge_tables():
            guest, bot = table.seats[0]
            skill, last_turn = guests[state.guests[guest].name] if guest else (None, 99)
            while table.running and table.game.turn < last_turn:
                table.play_for_bot(ask(get_bot(bot or "expert", skill=skill), table.game))


def photograph_the_room(browser, folder, seed=7):
    """The projector beside the phone of a guest who has come late."""
    store_a_challenge(folder, seed)
    with open_room(host="127.0.0.1", port=0, folder=folder) as room:
        phone = browser.new_page(viewport={"width": 360, "height": 640}, has_touch=True)
        phone.emulate_media(reduced_motion="reduce")
        phone.goto(room.url)
        phone.get_by_label("Your name").fill("Dana")
        phone.get_by_role("button", name="Join").tap()
        phone.locator(".table").wait_for()
        table, game = TablePage(phone), Game(1, seed=seed)
        while game.turn < 8:
            table.tap(game, move := rank_moves(game)[0].move)
            game.play(move)
            table.wait_for(len(game.moves))
        projector = browser.new_page(viewport={"width": 1138, "height": 640})
        projector.goto(room.host_url)
        link = projector.get_by_role("link", name="Open the page for the projector")
        projector.goto(room.url + link.get_attribute("href"))
        projector.get_by_role("img", name=f"turn {game.turn} of").wait_for()
        shots = (page.screenshot(animations="disabled") for page in (projector, phone))
        left, right = (Image.open(io.BytesIO(shot)) for shot in shots)
    gap = 12
    both = Image.new("RGB", (left.width + gap + right.width, left.height), "#1f2430")
    both.paste(left)
    both.paste(right, (left.width + gap, 0))
    both.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=1).save(
        DOCS / "room.png", optimize=True
    )


if __name__ == "__main__":
    with chromium() as browser:
        for record in record_animation, photograph_the_end:
            record(browser.new_page(viewport={"width": 896, "height": 520}))
        with tempfile.TemporaryDirectory() as folder:
            photograph_the_room(browser, Path(folder))
        with tempfile.TemporaryDirectory() as folder, jupyter(Path(folder)) as open_notebook:
            notebook = open_notebook(browser.new_page(viewport={"width": 1366, "height": 1200}), "")
            notebook.run("from plopp_widget import *")
            photograph_the_review(notebook)
            photograph_the_explorer(notebook)
