"""Measure how long a player waits for the coach at a table. Each case runs in a fresh process.

python benchmarks/hints.py
"""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median

CASES = "with Numba, nothing compiled yet", "without Numba"


def measure(case, codes):
    if case == "without Numba":
        sys.modules["numba"] = None
    from plopp_widget.table.dispatch import answer
    from plopp_widget.table.table import Table

    def timed(table, do, **fields):
        """Repeat a request until its work is done, as the page does. Return answer and seconds."""
        began = time.perf_counter()
        while True:
            reply = answer(table, {"do": do, "revision": table.now().revision, **fields})
            assert not reply["problem"], reply
            result = reply["answer"]
            if result.get("waiting"):
                time.sleep(0.6)
            elif result.get("done", 1) == 1:
                return result, time.perf_counter() - began

    games = [Table(code).game for code in codes]
    positions = [game.at(number) for game in games for number in range(0, len(game.moves), 3)]
    table = Table(positions[5])
    hint, first = timed(table, "hint")
    print(f"  The first hint, with its imports: {first:.2f} s")
    result, wait = timed(Table(games[0]), "review", player=0)
    print(f"  A review of {len(result['moves'])} moves straight after it: {wait:.1f} s")
    print(f"  The hint's closer look: {timed(table, 'improve', move=hint['move'])[1]:.1f} s more")
    waits = [timed(Table(game), "hint")[1] for game in positions]
    print(f"  {len(waits)} more hints: median {median(waits):.2f} s, longest {max(waits):.2f} s")
    _, wait = timed(Table(games[0]), "review", player=0)
    print(f"  The review again, at a new table: {wait:.1f} s")


def share_codes():
    """Use the skilled bot: it keeps tokens as people do, and tokens make the search slow."""
    from plopp_widget import replay, simulate

    frames = (
        simulate("skilled", 2, seed=1, advanced=each, progress=False) for each in (False, True)
    )
    return [replay(row).share_code() for frame in frames for row in frame.itertuples()]


if sys.argv[1:]:  # this is the child process for one case
    measure(sys.argv[1], sys.argv[2:])
else:
    codes = share_codes()
    for name in CASES:
        print(f"A table {name}:", flush=True)
        with tempfile.TemporaryDirectory() as cache:
            environment = os.environ | {"NUMBA_CACHE_DIR": cache}
            subprocess.run([sys.executable, __file__, name, *codes], env=environment, check=True)
