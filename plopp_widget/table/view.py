"""A table as its page draws it."""

from ..game import from_record, record_of
from ..locales import LANGUAGES, Text, say, translated, words
from .memos import memo_text
from .protocol import Memo, Player, PuzzleState, Solo, Summary, View
from .sitting import Sitting
from .snapshot import frame, option, step
from .table import LOCK, Table

MAX_STEPS = 30  # that are sent to be animated
SECTIONS = "seats", "shared", "table", "coach", "editor"  # of the catalogue, for the page


def words_for(language: str) -> dict[str, Text]:
    return words(language, *SECTIONS)


def view_of(table: Table) -> View:
    with LOCK:
        sitting, record, revision, epoch = table.now()
        game, rules = from_record(record), record.setup.rules  # a copy that no thread can change
        legal = [] if game.current in sitting.bots else game.legal_moves()
        return {
            "revision": revision,
            "epoch": epoch,
            "id": sitting.id,
            "language": table.language,
            "languages": [(code, say("language.name", code)) for code in LANGUAGES],
            "seats": _players(sitting),
            "bots": list(table.bench.bots),
            "seed": None if game.seed is None else str(game.seed),
            "turns": game.turns,
            "minSize": rules.min_size,
            "awards": rules.token_awards,
            "divisor": rules.divisor,
            "starPoints": rules.star_points,
            "advanced": game.advanced,
            "solo": _solo(sitting),
            "puzzle": _puzzle(sitting),
            "retry": sitting.retry,
            "frame": frame(game),
            "winners": game.winners,
            "count": len(game.steps),
            "steps": [step(game, n) for n in range(_first_shown(sitting), len(game.steps))],
            "options": [option(game, move) for move in legal],
            "paused": table.paused,
            "allowHints": table.allow_hints,
            "allowUndo": table.allow_undo,
            "canUndo": table.allow_undo and sitting.last_decision() is not None,
            "canRedo": table.allow_undo and bool(record.undone),
            "canReview": table.can_review,
            "earlier": [_summary(each) for each in table.shelf.sittings],
            "memo": _memo(sitting),
            "notices": [
                {"key": notice.key, "text": translated(notice, table.language)}
                for notice in table.notices
            ],
        }


def _first_shown(sitting: Sitting) -> int:
    steps, first = sitting.game.steps, sitting.last_decision() or sitting.first_move
    while 0 < first < len(steps) and steps[first - 1].before.played == steps[first].before.played:
        first -= 1
    return max(first, len(steps) - MAX_STEPS)


def _players(sitting: Sitting) -> list[Player]:
    return [
        {"name": name, "label": sitting.labels[seat], "bot": seat in sitting.bots}
        for seat, name in enumerate(record_of(sitting.game).names)
    ]


def _solo(sitting: Sitting) -> Solo | None:
    game = sitting.game
    if game.solo is None or game.target is None:
        return None
    return {"level": game.solo, "target": game.target, "order": game.solo_order}


def _puzzle(sitting: Sitting) -> PuzzleState | None:
    if not (puzzle := sitting.puzzle):
        return None
    return {
        "goal": puzzle.goal if isinstance(puzzle.goal, int) else "clear",
        "level": puzzle.difficulty,
        "solved": puzzle.is_solved(sitting.game),
    }


def _summary(sitting: Sitting) -> Summary:
    game = sitting.game
    return {
        "id": sitting.id,
        "kind": "retry" if sitting.origin else "puzzle" if sitting.puzzle else "game",
        "seats": _players(sitting),
        "scores": game.scores,
        "turn": game.turn,
        "turns": game.turns,
        "count": len(game.steps),
        "over": game.over,
    }


def _memo(sitting: Sitting) -> Memo | None:
    if sitting.origin or not sitting.worth_keeping:
        return None
    return {**_summary(sitting), "text": memo_text(sitting)}
