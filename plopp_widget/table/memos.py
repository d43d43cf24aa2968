"""A sitting as the text that a browser stores. docs/protocol.md describes the format."""

import json
from dataclasses import replace

from ..engine.checks import integer, items
from ..engine.record import checked_name, played
from ..formats import files, saved, share
from ..formats.notation import parse_move
from ..game import record_of
from ..locales import say
from ..puzzles.puzzle import Puzzle
from .seating import Bench
from .sitting import Sitting

FORMAT = 1


def memo_text(sitting: Sitting) -> str:
    """It is made at every click, so the moves are listed and not packed into the code."""
    record, puzzle = record_of(sitting.game), sitting.puzzle
    memo = {
        "format": FORMAT,
        "id": sitting.id,
        "start": sitting.opening_code,
        "moves": [str(step.move) for step in record.steps],
        "names": record.names,
        "bots": sitting.labels,
        "puzzle": [puzzle.seed, puzzle.difficulty] if puzzle and puzzle.difficulty else None,
    }
    return json.dumps(memo, separators=(",", ":"))


def sitting_from(text: str, bench: Bench) -> Sitting:
    try:
        if len(text) > files.MAX_BYTES:
            raise ValueError(say("files.too_large", most=f"{files.MAX_BYTES:,}"))
        memo = json.loads(text)
        if integer("format", memo["format"], 1) > FORMAT:
            raise ValueError(say("files.newer", given=memo["format"], known=FORMAT))
        record = share.decode(memo["start"])
        for move in items("moves", memo["moves"], 0, saved.MAX_MOVES):
            record = played(record, parse_move(move))
        names, labels = (
            tuple(map(checked_name, items(key, memo[key], record.setup.players)))
            for key in ("names", "bots")
        )
        sitting = bench.own(replace(record, names=names), labels)
        sitting.id = checked_name(memo["id"]) or sitting.id
        if memo["puzzle"] and sitting.puzzle == (generated := Puzzle.generate(*memo["puzzle"])):
            sitting.puzzle = generated  # which knows its level, and the puzzle that follows
    except (LookupError, RecursionError, TypeError, ValueError) as error:
        raise ValueError(say("problem.memo")) from error
    return sitting
