"""The table as a web worker runs it: through JSON text, with only the standard library."""

import json
import subprocess
import sys

from tables import DROP

from plopp_widget.table.port import Port

WITHOUT_LIBRARIES = """
import json, sys
LIBRARIES = "numpy", "numba", "pandas", "traitlets", "anywidget", "ipywidgets", "IPython"
sys.modules.update(dict.fromkeys(LIBRARIES))
from plopp_widget.table.port import Port

posted = {}
port = Port(lambda text: posted.update(json.loads(text)), seed=7, bots=[None, "greedy", "novice"])

def send(do, **fields):
    posted["reply"] = None
    return port.receive(json.dumps({"do": do, "revision": posted["view"]["revision"], **fields}))

def first_move():
    return send("play", move=posted["view"]["options"][0]["move"], ticket=9)

while not posted["view"]["frame"]["over"]:
    assert first_move() is None and not posted["reply"]["problem"]
for do in "history", "share", "download", "again", "puzzle":
    assert send(do) is None and not posted["reply"]["problem"], do

send("new", seats=[None, "skilled"], seed="7")
while (again := first_move()) is None:
    assert not posted["reply"]["problem"]
assert posted["reply"] is None and posted["view"]["frame"]["current"] == 1
assert port.receive(again) is None and posted["reply"]["problem"]["key"] == "problem.no_numpy"

again = send("bot", ticket=10)
del sys.modules["numpy"]
assert port.receive(again) is None
assert (posted["reply"]["ticket"], posted["reply"]["problem"]) == (10, None)
assert posted["view"]["frame"]["current"] == 0
"""


def test_a_game_needs_no_library_and_the_expert_waits_for_numpy():
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_LIBRARIES], capture_output=True, text=True, timeout=300
    )
    assert done.returncode == 0, done.stderr


def test_words_and_views_come_before_the_reply():
    posted = []
    port = Port(lambda text: posted.append(text.split('"')[1]), seed=7, bots=[None, "greedy"])
    assert posted == ["words", "view"]
    for text, kinds in [
        (json.dumps({"do": "play", "move": DROP, "revision": 1}), ["view", "view", "reply"]),
        (json.dumps({"do": "language", "language": "de"}), ["words", "view", "reply"]),
        ("{", ["reply"]),
    ]:
        posted.clear()
        port.receive(text)
        assert posted == kinds
