"""Helpers that use a `Table` or a `PloppWidget` as a page does: by requests and views in JSON."""

import base64
import json
from unittest.mock import Mock

from ipykernel.kernelbase import Kernel

from plopp_widget.table.dispatch import answer
from plopp_widget.table.protocol import to_json
from plopp_widget.table.table import Table
from plopp_widget.table.view import view_of

DROP = {"move": "drop", "card": 0, "rotation": 90, "column": 2}
GAME_WITH_A_JAM = "plopp1-erj3hymbuh3lbbk75wpbixa6c5kqnkvhlcxwdq4f3nxfg"  # move 19 causes it


def against_bot(bot="greedy", **options):
    return Table(players=2, seed=7, bots={1: bot}, **options)


def view(table):
    return json.loads(to_json(view_of(table)))


def recent_ids(table):
    return [each["id"] for each in view(table)["earlier"]]


def reply_to(table, do, **fields):
    message = {"do": do, "from": "a", "revision": table.now().revision} | fields
    return json.loads(to_json(answer(table, message)))


def ask(table, do, **fields):
    """The answer to a request that must succeed."""
    reply = reply_to(table, do, **fields)
    assert (reply["problem"], reply["stale"]) == (None, False)
    return reply["answer"]


def refusal(table, do, **fields):
    """The key of the problem with a request that must fail and change nothing."""
    before = view(table)
    problem = reply_to(table, do, **fields)["problem"]
    assert view(table) == before
    return problem["key"]


def click(table, times=1):
    """Play the first legal move `times` times, or until the game is over."""
    for _ in range(times):
        if not table.game.over:
            ask(table, "play", move=view(table)["options"][0]["move"])
    return table


def whole_review(table, player=0):
    """Ask for a review until it is complete, and return its moves."""
    while (result := ask(table, "review", player=player))["moves"] is None:
        assert result["done"] < 1
    return result["moves"]


def upload(text):
    """A file's text as a page sends it."""
    return base64.b64encode(text.encode()).decode()


class Page:
    """Stands in for the page of a `PloppWidget`. It knows only what the widget's comm has sent."""

    def __init__(self, table):
        self.table, self.state = table, table.get_state()
        self.replies, self.updates = [], []
        table.comm.kernel = Mock(spec=Kernel, shell=None)  # ipywidgets 7 sends nothing without one
        table.comm.send = self.receive

    def receive(self, data, buffers=None):
        if data["method"] == "custom":
            self.replies.append(data["content"])
        else:
            self.updates.append(data["state"])
            self.state.update(data["state"])

    @property
    def view(self):
        return json.loads(self.state["_view"])

    def ask(self, do, **fields):
        request = {"do": do, "from": "a", "revision": self.view["revision"]} | fields
        data = {"method": "custom", "content": request}
        self.table.comm.handle_msg({"content": {"data": data}, "buffers": []})
        return self.replies[-1]
