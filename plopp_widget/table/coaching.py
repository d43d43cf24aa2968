"""Hints and reviews as the page needs them."""

import time
from typing import Any

from ..coach import reviews as coach
from ..engine.events import Dropped
from ..engine.moves import IllegalMove, Move
from ..engine.turn import resolve
from ..game import Game, record_of
from .sitting import Sitting
from .snapshot import frame, option

PORTION = 0.25  # seconds of review between two reports of progress
NOTABLE = 0.3  # a smaller loss is within the expert's own error


def hint(sitting: Sitting) -> dict[str, Any] | None:
    """None for a puzzle that can no longer be solved."""
    game = sitting.game
    if game.over or sitting.bot_to_move:
        raise IllegalMove("no person is to move")
    move = (
        next(iter(sitting.puzzle.way_on(game)), None)
        if sitting.puzzle
        else coach.rank_moves(game)[0].move
    )
    return _explained(game, move) if move else None


def review_more(sitting: Sitting, player: int) -> dict[str, Any]:
    """Work for a moment and say how far it is. The page asks again until the result is there."""
    game, known, began = sitting.game, sitting.verdicts, time.monotonic()
    numbers = [number for number, step in enumerate(game.steps) if step.player == player]
    for done, number in enumerate(numbers):
        if number not in known:
            if time.monotonic() - began > PORTION:
                return {"player": player, "done": done / len(numbers)}
            known[number] = coach.verdict(game, number)
    verdicts = [known[number] for number in numbers]
    costly = sorted((each for each in verdicts if each.loss >= NOTABLE), key=lambda v: -v.loss)
    return {
        "player": player,
        "done": 1,
        "moves": [
            {name: getattr(each, name) for name in ("number", "turn", "expected", "loss")}
            | {"luck": luck}
            for each, luck in zip(verdicts, coach.lucks(game, verdicts), strict=True)
        ],
        "costly": [
            {
                "number": each.number,
                "loss": each.loss,
                "before": frame(then := game.at(each.number), record_of(then).state),
                "played": _explained(then, each.move),
                "better": _explained(then, each.best),
            }
            for each in costly[:3]
        ],
    }


def retried(sitting: Sitting) -> dict[str, Any]:
    loss = coach.verdict(sitting.game, sitting.retry or 0).loss
    return {"loss": loss if loss >= NOTABLE else 0}


def _explained(game: Game, move: Move) -> dict[str, Any]:
    """The move's preview, and the largest group that its marbles join."""
    after, events = resolve(record_of(game).blind_setup, record_of(game).state, move)
    landed = {cell for e in events if isinstance(e, Dropped) for cell, _ in e.marbles}
    runway = after.seats[game.current].runway
    groups = [
        group
        for group in runway.sets(2)
        if landed & set(group.cells) and group.color.letter in map(runway.__getitem__, group.cells)
    ]
    return option(game, move) | {"group": max(groups, key=lambda g: g.size, default=None)}
