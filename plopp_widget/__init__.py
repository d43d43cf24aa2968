"""Plopp: a marble-dropping board game for Jupyter.

The names in `__all__` are the public ones. The modules behind them are private and may move.
"""

from importlib import import_module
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
    pass

# Imported on first use, so that a script or a worker process does not wait for Jupyter or pandas.
_LAZY = {
    "FloodFillExplorer": ".widgets.explorer",
    "PloppEnv": ".lab.environment",
    "PloppWidget": ".widgets.table",
    "Puzzle": ".lab.puzzles",
    "check_flood_fill": ".lab.checker",
    "count_runways": ".lab.transfer",
    "plot_chain_lengths": ".lab.plots",
    "plot_pop_sizes": ".lab.plots",
    "plot_score_distribution": ".lab.plots",
    "rank_moves": ".lab.coach",
    "replay": ".lab.simulation",
    "review": ".lab.coach",
    "simulate": ".lab.simulation",
    "simulate_pops": ".lab.simulation",
    "tournament": ".lab.tournaments",
}

__all__ = [
    "Card",
    "CardDrawn",
    "Color",
    "Drop",
    "Dropped",
    "Fell",
    "Game",
    "GameEnded",
    "IllegalMove",
    "Pop",
    "PopWanted",
    "Popped",
    "Position",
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
    "get_bot",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(_LAZY[name], __name__), name)


def __dir__() -> list[str]:
    return list(__all__)
