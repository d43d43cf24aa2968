"""A plain table as its page sees it: through JSON."""

import base64
import json

from plopp_widget.table.dispatch import answer
from plopp_widget.table.snapshot import to_json
from plopp_widget.table.table import Table
from plopp_widget.table.view import view_of

DROP = {"move": "drop", "card": 0, "rotation": 90, "column": 2}


def duel(bot="greedy", **options):
    return Table(players=2, seed=7, bots={1: bot}, **options)


def view(table):
    return json.loads(to_json(view_of(table)))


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
    """Play the first option, so many times or to the end."""
    for _ in range(times):
        if not table.game.over:
            ask(table, "play", move=view(table)["options"][0]["move"])
    return table


def upload(text):
    return base64.b64encode(text.encode()).decode()
