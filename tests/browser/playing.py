"""Whole games on a page, compared with the engine after every move."""

import random

from axe_playwright_python.sync_playwright import Axe

import plopp_widget

WCAG = ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"]


def play_out(table, source, make_move, decisions=1000):
    """`source` is the code of the table on the page. Returns its twin, which played along."""
    twin, rng = (
        eval(source, {name: getattr(plopp_widget, name) for name in plopp_widget.__all__}),
        random.Random(1),
    )
    for _ in range(decisions):
        table.shows(twin.game)
        if twin.over:
            break
        move = rng.choice(twin.game.legal_moves())
        make_move(twin.game, move)
        twin.play(move)
    table.shows(twin.game)
    return twin


def assert_accessible(page):
    options = {"runOnly": WCAG, "resultTypes": ["violations"]}
    found = Axe().run(page, context=".plopp", options=options).response["violations"]
    assert [(each["id"], each["nodes"][0]["html"]) for each in found] == []
