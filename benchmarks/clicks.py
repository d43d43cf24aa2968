"""Measure Python's time for a click, and the size of what a widget sends to its page.

The time covers the move, all previews, the autosave, the traits and the JSON for the page.

python benchmarks/clicks.py
"""

import json
import random
import time
from statistics import median, quantiles

from plopp_widget import FloodFillExplorer, PloppWidget
from plopp_widget.formats.notation import move_to_dict
from plopp_widget.locales import LANGUAGES


def time_clicks(players, seed):
    """For each move of a random game, yield its third of the game (0 to 2) and milliseconds."""
    table, rng = PloppWidget(players=players, seed=seed, advanced=seed % 2), random.Random(seed)
    table.comm.send = lambda data, buffers=None: json.dumps(data)  # as a kernel would
    while not table.over:
        move, revision = rng.choice(table.game.legal_moves()), json.loads(table._view)["revision"]
        third, moves = 3 * (table.turn - 1) // table.game.turns, len(table.game.moves)
        request = {"do": "play", "move": move_to_dict(move), "revision": revision}
        message = {"content": {"data": {"method": "custom", "content": request}}, "buffers": []}
        began = time.perf_counter()
        table.comm.handle_msg(message)
        yield third, 1000 * (time.perf_counter() - began)
        assert len(table.game.moves) == moves + 1
    table.close()


def kilobytes(widget):
    state = widget.get_state()
    words = json.dumps(state["_words"], ensure_ascii=False, separators=(",", ":"))
    return [len(text.encode()) / 1000 for text in (state["_esm"], state["_css"], words)]


for players in 2, 4:
    timed = [click for seed in range(40) for click in time_clicks(players, seed)]
    times = [ms for _, ms in timed]
    early, late = (median(ms for third, ms in timed if third == wanted) for wanted in (0, 2))
    print(
        f"{players} players: median {median(times):.1f} ms, "
        f"99 of 100 under {quantiles(times, n=100)[-1]:.1f} ms, "
        f"last third to first {late / early:.2f} ×"
    )
for kind in PloppWidget, FloodFillExplorer:
    for language in LANGUAGES:
        script, styles, words = sizes = kilobytes(kind(language=language))
        print(
            f"{kind.__name__}, {language}: {sum(sizes):.1f} KB "
            f"(script {script:.1f}, styles {styles:.1f}, words {words:.1f})"
        )
