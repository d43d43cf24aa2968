"""Plopp: a marble-dropping board game for Jupyter.

The names in `__all__` are the public ones. The modules behind them are private and may move.
"""

from importlib import import_module
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from .bots.roster import get_bot
from .engine.cards import Card
from .engine.colors import Color
from .engine.events import (
    CardDrawn,
    Dropped,
    Fell,
    GameEnded,
    Popped,
    PopWanted,
    Refilled,
    Scored,
    SoloCardDone,
    StarWon,
    TakeWanted,
    Tipped,
    TokenWon,
)
from .engine.game import Game
from .engine.moves import Drop, IllegalMove, Pop, Redeem, Take, Tip
from .engine.position import Position
from .engine.rules import Rules
from .engine.runway import Runway

if TYPE_CHECKING:
    from .lab.batches import BotError
    from .lab.checker import check_flood_fill
    from .lab.coach import rank_moves, review
    from .lab.environment import PloppEnv as PloppEnv  # not in __all__: it needs an extra
    from .lab.exercises import check_exercise
    from .lab.intervals import mean_interval, rate_interval
    from .lab.plots import plot_chain_lengths, plot_pop_sizes, plot_score_distribution, plot_scores
    from .lab.puzzles import Puzzle
    from .lab.replays import replay
    from .lab.simulation import simulate, simulate_pops
    from .lab.tournaments import tournament
    from .lab.transfer import count_runways
    from .widgets.explorer import FloodFillExplorer
    from .widgets.table import PloppWidget

# Imported on first use, so that a script or a worker process does not wait for Jupyter or pandas.
_LAZY = {
    "BotError": ".lab.batches",
    "FloodFillExplorer": ".widgets.explorer",
    "PloppEnv": ".lab.environment",
    "PloppWidget": ".widgets.table",
    "Puzzle": ".lab.puzzles",
    "check_exercise": ".lab.exercises",
    "check_flood_fill": ".lab.checker",
    "count_runways": ".lab.transfer",
    "mean_interval": ".lab.intervals",
    "plot_chain_lengths": ".lab.plots",
    "plot_pop_sizes": ".lab.plots",
    "plot_score_distribution": ".lab.plots",
    "plot_scores": ".lab.plots",
    "rank_moves": ".lab.coach",
    "rate_interval": ".lab.intervals",
    "replay": ".lab.replays",
    "review": ".lab.coach",
    "simulate": ".lab.simulation",
    "simulate_pops": ".lab.simulation",
    "tournament": ".lab.tournaments",
}

__all__ = [
    "BotError",
    "Card",
    "CardDrawn",
    "Color",
    "Drop",
    "Dropped",
    "Fell",
    "FloodFillExplorer",
    "Game",
    "GameEnded",
    "IllegalMove",
    "PloppWidget",
    "Pop",
    "PopWanted",
    "Popped",
    "Position",
    "Puzzle",
    "Redeem",
    "Refilled",
    "Rules",
    "Runway",
    "Scored",
    "SoloCardDone",
    "StarWon",
    "Take",
    "TakeWanted",
    "Tip",
    "Tipped",
    "TokenWon",
    "check_exercise",
    "check_flood_fill",
    "count_runways",
    "get_bot",
    "mean_interval",
    "plot_chain_lengths",
    "plot_pop_sizes",
    "plot_score_distribution",
    "plot_scores",
    "rank_moves",
    "rate_interval",
    "replay",
    "review",
    "simulate",
    "simulate_pops",
    "tournament",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return [*__all__, "PloppEnv"] if find_spec("pettingzoo") else list(__all__)
