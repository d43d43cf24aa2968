"""The notebook 13-our-class, run from top to bottom in a kernel, with its room on loopback."""

import json
from contextlib import closing

import nbformat
from refresh_notebooks import NOTEBOOKS, PNG, WIDGET, execute

from plopp_widget import Rules
from plopp_widget.bots.registry import ask, get_bot
from plopp_widget.rooms.state import RoomState, deal
from plopp_widget.rooms.store import Store

ON_LOOPBACK = """
import plopp_widget
def on_loopback(open_room=plopp_widget.open_room, **options):
    return open_room(**options | {{"host": "127.0.0.1", "port": 0, "folder": {folder!r}}})
plopp_widget.open_room = on_loopback
"""
# Prints the value of an expression, and whether the room is closed before and after the button.
LAST_CELL = """
import json
is_closed = lambda: repr(room).startswith("<closed")
print(json.dumps([{expression}, is_closed(), button.click() or is_closed()]))
"""
RULES = Rules(turns=(3, 3, 3, 3))


def run_all(name, folder, expression):
    """Return the outputs of the notebook's cells, and the value of the expression after them."""
    notebook = nbformat.read(NOTEBOOKS / name, as_version=4)
    first, last = ON_LOOPBACK.format(folder=str(folder)), LAST_CELL.format(expression=expression)
    notebook.cells.insert(0, nbformat.v4.new_code_cell(first))
    notebook.cells.append(nbformat.v4.new_code_cell(last))
    *outputs, printed = (out for cell in execute(notebook).cells for out in cell.get("outputs", ()))
    value, closed_by_run_all, closed_by_button = json.loads(printed.text)
    assert (closed_by_run_all, closed_by_button) == (False, True)
    assert "Warning" not in "".join(output.get("text", "") for output in outputs)
    return [output.data for output in outputs if "data" in output], value


def play_challenge(state, seed, strategies):
    """Each guest plays like the bot that is given for their id. Other guests do not finish."""
    state.start_challenge(deal(1, RULES, advanced=False, seed=seed))
    scores = {}
    for table in state.challenge_tables():
        guest, bot = table.seats[0]
        if (strategy := bot or strategies.get(guest)) not in ("random", "novice", "greedy"):
            table.stop()  # this also saves the time of the two slow bots
            continue
        while table.running:
            table.game.play(ask(get_bot(strategy), table.game))
            table.save_last_move()
        scores[bot or state.guests[guest].name] = table.game.scores[0]
    state.end_challenge()
    return scores


def test_before_any_game_it_shows_no_results_and_leaves_the_room_open(tmp_path):
    shown, rows = run_all("de/13-our-class.ipynb", tmp_path, "len(latest)")
    invitation, ranking, button = shown
    assert "Link für die Gäste: http://127.0.0.1:" in invitation["text/html"]
    assert rows == 0
    assert ranking["text/plain"].startswith("Empty DataFrame")
    assert WIDGET in button


def test_it_compares_the_guests_who_finished_the_latest_challenge_with_the_bots(tmp_path):
    with closing(Store(tmp_path, create=True)) as store, store.transaction():
        names = ["Ada", "greedy", "Cem"]  # a guest may take a bot's name
        state = RoomState(store, RULES, connected=names)
        for name in names:
            state.join(token=name, typed_name=name)
        play_challenge(state, 1, {1: "random", 2: "random", 3: "random"})
        scores = play_challenge(state, 2, {1: "random", 2: "greedy"})
    assert scores["Ada"] < scores["greedy"]

    values = "[people.name.tolist(), spread.to_dict('index'), game.names, game.seed]"
    shown, (people, spread, *reviewed) = run_all("13-our-class.ipynb", tmp_path, values)
    assert people == ["greedy", "Ada"]
    assert {bot: row["this deal"] for bot, row in spread.items()} == {
        bot: scores[bot] for bot in ("random", "novice", "greedy")
    }
    assert spread["greedy"]["max"] < 40  # three turns, where the usual twenty give about 70 points
    assert reviewed == [["greedy"], 2]
    text = "\n".join(data["text/plain"] for data in shown)
    assert f"Interval(mean={(scores['Ada'] + scores['greedy']) / 2:g}," in text
    assert "loss" in text
    assert any(PNG in data for data in shown)
