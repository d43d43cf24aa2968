"""Positions and moves in the shapes of `protocol`."""

import json
from typing import Any, cast

from ..engine.cards import ROTATIONS, Card
from ..engine.events import Dropped, Event, Scored, StarWon
from ..engine.moves import Drop, Move, Redeem
from ..engine.record import Step as MadeStep
from ..engine.rules import Rules
from ..engine.state import Seat, State
from ..formats.notation import move_to_dict
from ..game import Game, record_of
from . import protocol
from .protocol import Frame, MoveData, Option, Step


def to_json(data: object) -> str:
    """A dataclass, such as an event, becomes an object with its name as `type`."""

    def plain(thing: Any) -> object:
        fields = {name: getattr(thing, name) for name in thing.__match_args__}
        return {"type": type(thing).__name__, **fields}

    return json.dumps(data, default=plain, separators=(",", ":"), check_circular=False)


def frame(game: Game, state: State | None = None) -> Frame:
    """What lies open in this state of the game, by default its present one."""
    record = record_of(game)
    state = state or record.state
    return {
        "turn": min(state.played // game.players + 1, game.turns),
        "current": state.current,
        "over": record.setup.is_over(state),
        "cards": [_rotations(card) if card else None for card in state.cards],
        "board": [[(card.value, card.tier) for card in column.cards] for column in state.board],
        "seats": [_seat(seat, game.rules) for seat in state.seats],
        "soloDone": state.solo_done,
        "wanted": state.wanted,
    }


def option(game: Game, move: Move) -> Option:
    """A legal move, as far as a player can foresee it."""
    return _described(move, game.preview(move))


def step(game: Game, number: int) -> Step:
    made = game.steps[number]
    return {
        **_described(made.move, made.events),
        "number": number,
        "before": frame(game, made.before),
        "scores": _running_scores(made, game.rules),
    }


def _described(move: Move, events: tuple[Event, ...]) -> Option:
    columns: range | list[int] = []
    if isinstance(move, Drop | Redeem) and isinstance(dropped := events[0], Dropped):
        columns = range(move.column, 1 + max(cell[1] for cell, _ in dropped.marbles))
    return {
        "move": cast(MoveData, move_to_dict(move)),
        "columns": list(columns),
        "events": events,
        "points": sum(event.points for event in events if isinstance(event, Scored)),
    }


def _running_scores(made: MadeStep, rules: Rules) -> list[int]:
    """Marbles count only as they lie at the end, or the score would rise and fall with each pop."""
    before, after = (s.seats[made.player].score_parts(rules) for s in (made.before, made.after))
    shown, gained, scores = sum(before), 0, []
    for event in made.events:
        if isinstance(event, Scored | StarWon):
            gained += event.points if isinstance(event, Scored) else rules.star_points
            shown = before.cards + before.stars + gained + after.leftovers
        scores.append(shown)
    return [*scores[:-1], sum(after)]


def _seat(seat: Seat, rules: Rules) -> protocol.Seat:
    parts = seat.score_parts(rules)
    return {
        "rows": seat.runway.rows,
        "tokens": seat.tokens,
        "stars": seat.stars,
        "parts": parts,
        "score": sum(parts),
    }


def _rotations(card: Card) -> list[tuple[str, ...]]:
    return [card.turned(rotation).rows for rotation in ROTATIONS]
