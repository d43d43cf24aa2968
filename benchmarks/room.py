"""Measure how long a move takes to reach the other players in a room, and the room's memory.

Each case runs `plopp host` on loopback, with the host's page and the projector's open. The guests
are WebSocket clients in this process, so they share the cores with the room. A time runs from the
sending of a move until another player at its table has parsed the new view. The memory is the peak
of the resident sets of the command and all its processes, added up.

python benchmarks/room.py [SECONDS]
"""

import asyncio
import random
import re
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from statistics import median, quantiles
from typing import NamedTuple

import psutil
from tornado.websocket import WebSocketClosedError, websocket_connect

from plopp_widget.processes import kill_process_tree

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from room_client import PageState, new_secret, socket_url

SEATS = 4
VARIANT = {
    "advanced": False,
    "house_rules": {"diagonals": False, "pop_together": False, "face_up": 3},
}


class Case(NamedTuple):
    name: str
    guests: int
    seconds_per_round: float  # in which each guest moves once
    expert: bool = False  # whether experts play at another table all the time
    pests: bool = False  # whether one more guest floods the room, and another never reads


CASES = [
    Case("4 guests", 4, 2),
    Case("32 guests", 32, 2),
    Case("32 guests, experts at another table", 32, 2, expert=True),
    Case("32 guests, one flooding, one not reading", 32, 2, pests=True),
    # Seating takes time too. This pace gives about 64 moves a second, one for each guest in five.
    Case("320 guests", 320, 4.7),
    Case("320 guests, experts at another table", 320, 4.7, expert=True),
]


@contextmanager
def plopp_host():
    """Yield the process, the guests' link and the host's key."""
    with tempfile.TemporaryDirectory() as folder:
        options = ["--host=127.0.0.1", "--port=0", "--no-browser", f"--folder={folder}"]
        command = [sys.executable, "-m", "plopp_widget", "host", *options]
        with subprocess.Popen(command, stdout=subprocess.PIPE, encoding="utf-8") as process:
            links = filter(
                None, (re.search(r"(http\S+)host.html#(\S+)", x) for x in process.stdout)
            )
            try:
                yield psutil.Process(process.pid), *next(links).groups()
            finally:
                kill_process_tree(process.pid)


class Page(PageState):
    async def connect(self, url, role, secret):
        self.changed = asyncio.Event()
        address = socket_url(url, role, secret)
        self.socket = await websocket_connect(address, on_message_callback=self.on_message)
        return self

    def on_message(self, text):
        if text:
            self.on_update(self.receive(text))
            self.texts.clear()
            self.changed.set()

    def on_update(self, message):
        if problem := message.get("reply", {}).get("problem"):
            sys.exit(problem["text"])

    def send(self, do, /, **fields):
        return self.socket.write_message(self.request_text(do, **fields))

    async def until(self, condition):
        while not condition():
            self.changed.clear()
            await self.changed.wait()


class Guest(Page):
    def __init__(self, sent, delays):
        """`sent` has the time of each move by table and number. `delays` collects the results."""
        super().__init__()
        self.sent, self.delays = sent, delays

    def on_update(self, message):
        super().on_update(message)
        if view := message.get("view"):
            sender, began = self.sent.get((view["id"], view["count"]), (self, 0))
            if sender is not self:
                self.delays.append(1000 * (time.perf_counter() - began))

    async def play(self, seconds):
        """Make each random move about this long after the move before it was sent."""
        while True:
            await self.until(lambda: self.view and self.view["options"])
            view, now = self.view, time.perf_counter()
            _, last_move = self.sent.get((view["id"], view["count"]), (self, now))
            await asyncio.sleep(last_move + seconds * random.uniform(0.5, 1.5) - now)
            self.sent[view["id"], view["count"] + 1] = self, time.perf_counter()
            self.send("play", move=random.choice(view["options"])["move"])
            await self.until(lambda view=view: self.view is not view)


async def keep_seated(host, guests):
    """Seat the guests again whenever their game is over."""
    while True:
        host.send("pair", guests=list(guests), size=SEATS, bot="greedy", **VARIANT)
        first, *_ = guests.values()
        await first.until(lambda first=first: first.view and not first.view["frame"]["over"])
        await first.until(lambda first=first: first.view["frame"]["over"])


async def keep_experts_playing(host):
    def is_playing():
        tables = host.latest["overview"]["tables"]
        return any(each["seats"][0]["bot"] and each["status"] == "running" for each in tables)

    while True:
        host.send("open_table", seats=["expert"] * 2, **VARIANT)
        await host.until(is_playing)
        await host.until(lambda: not is_playing())


async def pester(url, name, reads):
    """Ask for the history, which is the dearest request, as fast as the socket takes it."""
    page = await Page().connect(url, "guest", new_secret())
    page.send("join", name=name)
    page.send("practise", bot="random")
    await page.until(lambda: page.view)
    for _ in range(12):
        await page.until(lambda: page.view["options"])
        page.send("play", move=(view := page.view)["options"][0]["move"])
        await page.until(lambda view=view: page.view is not view)
    if not reads:
        page.socket._on_message_callback = lambda text: asyncio.Future()
    with suppress(WebSocketClosedError):
        while True:
            await asyncio.shield(page.send("history"))
            await asyncio.sleep(0)


def megabytes(process):
    total = 0
    for each in process, *process.children(recursive=True):
        with suppress(psutil.NoSuchProcess):
            total += each.memory_info().rss
    return total / 1e6


async def measure(case, seconds, process, url, key):
    """Return the delays in milliseconds, the number of moves, and the peak memory."""
    sent, delays, guests = {}, [], {}
    host = await Page().connect(url, "host", key)
    await host.until(lambda: "overview" in host.latest)
    await Page().connect(url, "projector", host.latest["projectorKey"])
    for id in range(1, case.guests + 1):
        guest = guests[id] = await Guest(sent, delays).connect(url, "guest", new_secret())
        guest.send("join", name=f"Guest {id}")
        await guest.until(lambda guest=guest: guest.latest.get("guest", {}).get("name"))
    ids = list(guests)
    groups = [{id: guests[id] for id in ids[n : n + SEATS]} for n in range(0, len(ids), SEATS)]
    work = [keep_seated(host, group) for group in groups]
    work += [guest.play(case.seconds_per_round / SEATS) for guest in guests.values()]
    work += [keep_experts_playing(host)] if case.expert else []
    work += [pester(url, "Flood", True), pester(url, "Deaf", False)] if case.pests else []
    tasks, peak, end = list(map(asyncio.create_task, work)), 0, time.monotonic() + seconds
    while time.monotonic() < end:
        await asyncio.sleep(1)
        peak = max(peak, megabytes(process))
    for task in filter(asyncio.Task.done, tasks):
        task.result()  # raises if it has failed
    return delays, len(sent), peak


def main(seconds=60):
    baseline = None
    for case in CASES:
        with plopp_host() as room:
            delays, moves, peak = asyncio.run(measure(case, float(seconds), *room))
        slow = quantiles(delays, n=100)[94]
        baseline = baseline or slow
        print(
            f"{case.name}: {moves / float(seconds):.1f} moves a second, median "
            f"{median(delays):.1f} ms, 95 % within {slow:.1f} ms ({slow / baseline:.1f} × the "
            f"first case), at most {max(delays):.0f} ms, {peak:.0f} MB",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
