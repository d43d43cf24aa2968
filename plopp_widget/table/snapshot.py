"""A game as the page needs it. js/table/types.ts describes the same shapes."""

import json
from typing import Any

from ..engine.cards import ROTATIONS, Card
from ..engine.history import Step
from ..engine.moves import Move
from ..engine.state import State
from ..formats.moves import move_to_dict
from ..game import Game, record_of
from .sitting import Sitting

MAX_STEPS = 30  # that are sent to be animated


def to_json(data: object) -> str:
    def plain(thing: Any) -> object:
        fields = {name: getattr(thing, name) for name in thing.__match_args__}
        return {"type": type(thing).__name__, **fields}

    return json.dumps(data, default=plain, separators=(",", ":"))


def snapshot(sitting: Sitting) -> dict[str, Any]:
    game, puzzle, rules = sitting.game, sitting.puzzle, sitting.game.rules
    count, decided = len(game.steps), sitting.last_decision()
    return {
        "seats": [
            {"name": name, "label": label, "bot": seat in sitting.bots}
            for seat, (name, label) in enumerate(
                zip(record_of(game).names, record_of(game).bots, strict=True)
            )
        ],
        "seed": None if game.seed is None else str(game.seed),
        "turns": game.turns,
        "minSize": rules.min_size,
        "awards": rules.token_awards,
        "divisor": rules.divisor,
        "starPoints": rules.star_points,
        "advanced": game.advanced,
        "solo": game.solo and {"level": game.solo, "target": game.target, "order": game.solo_order},
        "puzzle": puzzle
        and {"goal": puzzle.goal, "level": puzzle.difficulty, "solved": puzzle.is_solved(game)},
        "frame": frame(game, record_of(game).state),
        "winners": game.winners,
        "count": count,
        "steps": [step(game, n) for n in range(max(decided or 0, count - MAX_STEPS), count)],
        "options": [] if sitting.bot_to_move else [option(game, m) for m in game.legal_moves()],
        "canUndo": decided is not None,
        "canRedo": bool(record_of(game).undone),
    }


def frame(game: Game, state: State) -> dict[str, Any]:
    return {
        "turn": min(state.played // game.players + 1, game.turns),
        "current": state.current,
        "over": record_of(game).setup.is_over(state),
        "cards": [card and _turns(card) for card in state.cards],
        "board": [[card[:2] for card in column.cards] for column in state.board],
        "seats": [
            {
                "rows": seat.runway.rows,
                "tokens": seat.tokens,
                "stars": seat.stars,
                "parts": (parts := seat.score_parts(game.rules)),
                "score": sum(parts),
            }
            for seat in state.seats
        ],
        "soloDone": state.solo_done,
        "wanted": state.wanted,
    }


def option(game: Game, move: Move) -> dict[str, Any]:
    return {"move": move_to_dict(move), "events": game.preview(move)}


def step(game: Game, number: int) -> dict[str, Any]:
    made: Step = game.steps[number]
    before = frame(game, made.before)
    return {
        "number": number,
        "before": before,
        "move": move_to_dict(made.move),
        "events": made.events,
    }


def _turns(card: Card) -> list[tuple[str, ...]]:
    return [card.turned(rotation).rows for rotation in ROTATIONS]
