"""A game as a Python script that plays it again."""

from ..engine.moves import Move
from ..engine.position import NEW_GAME
from ..engine.record import Record, wound_to
from ..engine.rules import STANDARD
from . import share


def line_for(move: Move) -> str:
    """The line that plays one move, such as `game.play(Drop(0, 90, 2))`."""
    arguments = ", ".join(repr(getattr(move, name)) for name in move.__match_args__)
    return f"game.play({type(move).__name__}({arguments}))"


def script_for(record: Record) -> str:
    """A script that makes the game, plays its moves, and ends with `game` to display it."""
    setup, moves = record.setup, [step.move for step in record.steps]
    imports = {"Game", *(type(move).__name__ for move in moves)}
    if record.seed is None or record.goal is not None:  # only a share code can express these
        arguments = [repr(share.encode(wound_to(record, 0)))]
    else:
        options = {
            "advanced": setup.advanced,
            "solo": setup.solo,
            "rules": setup.rules != STANDARD and setup.rules,
            "start": setup.start != NEW_GAME and setup.start,
            "names": any(record.names) and list(record.names),
        }
        arguments = [f"players={setup.players}", f"seed={record.seed}"]
        arguments += [f"{name}={value!r}" for name, value in options.items() if value]
        imports |= {type(options[name]).__name__ for name in ("rules", "start") if options[name]}
    head = [f"from plopp_widget import {', '.join(sorted(imports))}", ""]
    return "\n".join([*head, f"game = Game({', '.join(arguments)})", *map(line_for, moves), "game"])
