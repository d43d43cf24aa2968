"""Measure how fast the site loads, how much it downloads, and how long a lesson's checks take.

python benchmarks/site.py [page] [lessons] [--site DIR]

It builds the site, unless DIR holds one, and serves it to Chromium on this computer. Each visit
is a first one, with nothing in the browser's cache. It fails if a target is missed.
"""

import argparse
import statistics
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

sys.path.append(str(Path(__file__).parents[1] / "scripts"))
from chromium import chromium
from lite_page import LitePage, notebook_url, solved_cells
from web_space import web_space

from plopp_widget.site.build import build_site
from plopp_widget.teaching.exercises.catalogue import LESSONS

VISITS = 5
TRACK_LONGEST_TASK = """window.longest = 0;
new PerformanceObserver(list => {
    longest = Math.max(longest, ...list.getEntries().map(task => task.duration));
}).observe({type: "longtask"});"""


def report(what, value, unit, target=None):
    """Print one measurement, and return whether it meets its target."""
    met = target is None or value <= target
    verdict = "" if target is None else f"(target {target}{'' if met else ', MISSED'})"
    print(f"{what:<58}{value:7.2f} {unit:<3}{verdict}", flush=True)
    return met


def seconds_until(page, selector, action):
    began = time.perf_counter()
    action()
    page.wait_for_function("selector => document.querySelector(selector)", arg=selector, polling=20)
    return time.perf_counter() - began


def measure_front_page(browser, server):
    waits = []
    for visit in range(1, VISITS + 1):
        server.reset()
        page = browser.new_page()
        page.set_default_timeout(120_000)
        page.add_init_script(TRACK_LONGEST_TASK)
        waits.append(seconds_until(page, "[data-moves]", lambda page=page: page.goto(server.url)))
        if visit < VISITS:
            page.close()
    yield report(f"Playable, median of {VISITS} visits", statistics.median(waits), "s", 5)
    yield report("Playable, slowest visit", max(waits), "s")
    yield report("Fetched by then, gzipped", server.gzipped_bytes() / 1e6, "MB", 8)
    server.reset()
    hint = seconds_until(page, ".stepper", lambda: page.keyboard.press("h"))
    yield report("First hint, with fetching NumPy", hint, "s")
    yield report("Fetched for it, gzipped", server.gzipped_bytes() / 1e6, "MB")
    yield report("Longest pause of the page (0: none over 50)", page.evaluate("longest"), "ms")
    page.close()


def measure_lessons(browser, server):
    for lesson in LESSONS:
        server.reset()
        page, began = browser.new_page(), time.perf_counter()
        page.goto(notebook_url(server.url, f"en/{lesson}.ipynb"))
        notebook, checks = LitePage(page), {}
        first, *others = solved_cells(lesson, "en")
        notebook.run(0, first)
        yield report(f"{lesson}: open, and its first cell run", time.perf_counter() - began, "s")
        yield report("Fetched by then, gzipped", server.gzipped_bytes() / 1e6, "MB")
        for number, source in enumerate(others, 1):
            text, seconds = notebook.run(number, source)
            if "check_exercise(" in source:
                assert "✓" in text, text
                checks[source.split('check_exercise("')[1].split('"')[0]] = seconds
        slowest = max(checks, key=checks.get)
        yield report(f"Slowest of {len(checks)} checks ({slowest})", checks[slowest], "s", 3)
        endless = "def endless(*_):\n    while True:\n        list(range(100))\n"
        exercise = next(each.name for each in LESSONS[lesson] if callable(each.reference))
        _, seconds = notebook.run(1, f"{endless}check_exercise({exercise!r}, endless)")
        yield report("Check of an answer that never ends", seconds, "s", 3)
        page.close()


def main():
    parts = {"page": measure_front_page, "lessons": measure_lessons}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(parts))
    parser.add_argument("--site", type=Path)
    options = parser.parse_args()
    with TemporaryDirectory() as scratch:
        if options.site is None:
            build_site(Path(scratch))
        with web_space(options.site or scratch) as server, chromium() as browser:
            met = [each for name in options.parts for each in parts[name](browser, server)]
    return not all(met)


if __name__ == "__main__":
    sys.exit(main())
