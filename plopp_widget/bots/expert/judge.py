"""The old door, until the coach has moved to `advice.advise`."""

from ...engine.moves import Move
from ...game import Game
from .advice import advise


def expected_scores(game: Game, effort: int | None = None, also: Move | None = None) -> list[float]:
    return list(advise(game, effort, also=also).scores.values())
