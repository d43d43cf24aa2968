"""Python's work for a click: the move, all previews, the traits and the JSON for the page.

python benchmarks/clicks.py
"""

import json
import random
import time
from importlib.resources import files
from statistics import median

from plopp_widget import PloppWidget
from plopp_widget.formats.saved import move_to_dict

thirds = [[], [], []]
for seed in range(40):
    table, rng = PloppWidget(players=2, seed=seed, advanced=seed % 2), random.Random(seed)
    table._send = lambda message, buffers=None: json.dumps(message)
    while not table.over:
        move, third = move_to_dict(rng.choice(table.game.legal_moves())), (table.turn - 1) // 5
        began = time.perf_counter()
        table._handle_custom_msg({"do": "play", "move": move, "revision": table._revision}, [])
        thirds[third].append(1000 * (time.perf_counter() - began))
        assert not table._error

early, middle, late = map(median, thirds)
print(f"Median: {median(ms for third in thirds for ms in third):.1f} ms")
print(f"By thirds of a game: {early:.1f}, {middle:.1f}, {late:.1f} ms")
print(f"Last third to first: {late / early:.2f} ×")
for widget in "table", "explorer":
    parts = f"static/{widget}.js", f"static/{widget}.css", "messages.json"
    sizes = [len(files("plopp_widget").joinpath(part).read_bytes()) / 1000 for part in parts]
    print(f"The {widget}'s script, styles and the catalogue: {sum(sizes):.1f} KB", sizes)
