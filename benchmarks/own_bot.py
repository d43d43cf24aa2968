"""Measure the lesson on bots: its ideas against greedy, and the league of a class of 28.

python benchmarks/own_bot.py ideas    # about five minutes
python benchmarks/own_bot.py league   # about two minutes on two cores
"""

import io
import json
import resource
import sys
import time
from contextlib import redirect_stdout
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from numpy.random import default_rng

from plopp_widget import league
from plopp_widget.teaching.notebooks.writing import Edition

SOLVED = Edition("en", "browser", solutions=True).notebook("11-own-bot", solved=True)
WEIGHTS = "0.3 * runway.marble_count + 1 * stacked_pairs(runway)"
GRID = list(product((0.1, 0.3, 0.5, 0.7), (0.5, 1)))


def with_weights(marble, pair):
    assert WEIGHTS in SOLVED
    return SOLVED.replace(
        WEIGHTS, WEIGHTS.replace("1 *", f"{pair} *").replace("0.3", str(marble), 1)
    )


def ideas():
    """Play with the lesson's own `duel`, and see how often its rule of thumb holds."""
    print("marble  pair  games  won   blocks of 20 games within 1/√20 of that")
    for marble, pair in (0, 0), *GRID, (0.5, 0), (0, 1), (1, 1):
        lesson, games = {}, 1000 if (marble, pair) in [(0, 0), (0.3, 1)] else 400
        with redirect_stdout(io.StringIO()):
            for cell in json.loads(with_weights(marble, pair))["cells"]:
                if cell["cell_type"] == "code":
                    exec("".join(cell["source"]), lesson)
            lesson["dice"] = default_rng(0)
            leads = lesson["duel"](lesson["bot"], lesson["greedy"], games // 2)
        share = lesson["win_share"](leads)
        blocks = [lesson["win_share"](leads[i : i + 20]) for i in range(0, games, 20)]
        near = sum(abs(block - share) <= 20**-0.5 for block in blocks)
        print(f"{marble:6} {pair:5} {games:6} {share:4.0%}   {near} of {len(blocks)}", flush=True)


def class_league():
    """Every notebook works, and has a measuring run of 100 games left in it."""
    with TemporaryDirectory() as folder:
        with ZipFile(file := Path(folder, "class.zip"), "w") as archive:
            for number in range(28):
                notebook = with_weights(*GRID[number % len(GRID)]).replace("# measure", "measure")
                student = f"Student {number}_{number}_assignsubmission_file"
                archive.writestr(f"{student}/11-own-bot.ipynb", notebook)
        began = time.perf_counter()
        result = league(file, also="greedy", seed=0)
        played = time.perf_counter()
        result.save_page(page := Path(folder, "page.html"))
        seconds, megabytes = time.perf_counter() - played, page.stat().st_size / 1e6
    workers = resource.getrusage(resource.RUSAGE_CHILDREN)
    games, faults = len(result.games) // 2, len(result.faults)
    print(f"28 notebooks and greedy, {games:,} games, {faults} faults: {played - began:.0f} s")
    print(f"The workers took {workers.ru_utime + workers.ru_stime:.0f} s of processor time")
    print(f"The page took {seconds:.0f} s more, and has {megabytes:.1f} MB")


if __name__ == "__main__":
    {"ideas": ideas, "league": class_league}[sys.argv[1]]()
