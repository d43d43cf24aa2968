"""A game as the Python that plays it."""

from ..engine.game import Game
from ..engine.moves import Move
from ..engine.position import Position
from ..engine.rules import STANDARD


def line_for(move: Move) -> str:
    arguments = ", ".join(repr(getattr(move, name)) for name in move.__match_args__)
    return f"game.play({type(move).__name__}({arguments}))"


def script_for(game: Game) -> str:
    names = {"Game", *(type(move).__name__ for move in game.moves)}
    if game.seed is None:
        arguments = [repr(game._at(0).share_code())]
    else:
        options = {
            "advanced": game.advanced,
            "solo": game.solo,
            "rules": game.rules != STANDARD and game.rules,
            "start": game.start != Position() and game.start,
            "names": any(game._names) and list(game._names),
        }
        arguments = [f"players={game.players}", f"seed={game.seed}"]
        arguments += [f"{name}={value!r}" for name, value in options.items() if value]
        names |= {type(options[name]).__name__ for name in ("rules", "start") if options[name]}
    head = [f"from plopp_widget import {', '.join(sorted(names))}", ""]
    return "\n".join(
        [*head, f"game = Game({', '.join(arguments)})", *map(line_for, game.moves), "game"]
    )
