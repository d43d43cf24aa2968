"""Plopp: a marble-dropping board game for Jupyter.

The names in `__all__` are the public ones. The modules behind them are private and may move.
"""

from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from .bots.registry import get_bot
from .engine.cards import Card
from .engine.colors import Color
from .engine.events import (
    CardDrawn,
    Dropped,
    Event,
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
from .engine.moves import Drop, IllegalMove, Move, Pop, Redeem, Take, Tip
from .engine.position import Position
from .engine.record import PopRecord, Step
from .engine.rules import Rules
from .engine.runway import MarbleSet, Runway
from .engine.state import ScoreParts
from .extras import import_public
from .formats.notation import parse_move
from .game import Game
from .interrupts import uninterrupted
from .locales import set_language

if TYPE_CHECKING:
    from .batch.afterstates import Afterstates, afterstates
    from .batch.training import train_expert
    from .batch.value_bot import ValueBot, value_bot
    from .bots.asking import BotError
    from .bots.expert.player import Expert, load_expert
    from .coach.reasons import Explanation, explain
    from .coach.reviews import RankedMove, ReviewedMove, rank_moves, review
    from .experiments.intervals import Interval, mean_interval, rate_interval
    from .experiments.leagues import League, league
    from .experiments.plots import (
        plot_chain_lengths,
        plot_pop_sizes,
        plot_rule_comparison,
        plot_score_distribution,
        plot_scores,
    )
    from .experiments.replays import replay
    from .experiments.rollouts import rollouts
    from .experiments.simulation import simulate, simulate_moves, simulate_pops
    from .experiments.studies import compare_rules
    from .experiments.tournaments import tournament
    from .puzzles.puzzle import Puzzle
    from .rl.environment import PloppEnv as PloppEnv  # not in __all__: it needs an extra
    from .server.room import Room, open_room
    from .teaching.checking.exercise import Exercise
    from .teaching.checking.feedback import Feedback
    from .teaching.counting.runways import count_runways
    from .teaching.exercises.catalogue import check_exercise, check_flood_fill
    from .teaching.grading.folder import grade
    from .teaching.lessons import start_lesson
    from .teaching.worksheets import Question, Worksheet, worksheet
    from .widgets.explorer import FloodFillExplorer
    from .widgets.table import PloppWidget

# Imported on first use, so that a script or a worker process does not wait for Jupyter or pandas.
_LAZY = {
    "Afterstates": ".batch.afterstates",
    "BotError": ".bots.asking",
    "Exercise": ".teaching.checking.exercise",
    "Expert": ".bots.expert.player",
    "Explanation": ".coach.reasons",
    "Feedback": ".teaching.checking.feedback",
    "FloodFillExplorer": ".widgets.explorer",
    "Interval": ".experiments.intervals",
    "League": ".experiments.leagues",
    "PloppEnv": ".rl.environment",
    "PloppWidget": ".widgets.table",
    "Puzzle": ".puzzles.puzzle",
    "Question": ".teaching.worksheets",
    "RankedMove": ".coach.reviews",
    "ReviewedMove": ".coach.reviews",
    "Room": ".server.room",
    "ValueBot": ".batch.value_bot",
    "Worksheet": ".teaching.worksheets",
    "afterstates": ".batch.afterstates",
    "check_exercise": ".teaching.exercises.catalogue",
    "check_flood_fill": ".teaching.exercises.catalogue",
    "compare_rules": ".experiments.studies",
    "count_runways": ".teaching.counting.runways",
    "explain": ".coach.reasons",
    "grade": ".teaching.grading.folder",
    "league": ".experiments.leagues",
    "load_expert": ".bots.expert.player",
    "mean_interval": ".experiments.intervals",
    "open_room": ".server.room",
    "plot_chain_lengths": ".experiments.plots",
    "plot_pop_sizes": ".experiments.plots",
    "plot_rule_comparison": ".experiments.plots",
    "plot_score_distribution": ".experiments.plots",
    "plot_scores": ".experiments.plots",
    "rank_moves": ".coach.reviews",
    "rate_interval": ".experiments.intervals",
    "replay": ".experiments.replays",
    "review": ".coach.reviews",
    "rollouts": ".experiments.rollouts",
    "simulate": ".experiments.simulation",
    "simulate_moves": ".experiments.simulation",
    "simulate_pops": ".experiments.simulation",
    "start_lesson": ".teaching.lessons",
    "tournament": ".experiments.tournaments",
    "train_expert": ".batch.training",
    "value_bot": ".batch.value_bot",
    "worksheet": ".teaching.worksheets",
}

__all__ = [
    "Afterstates",
    "BotError",
    "Card",
    "CardDrawn",
    "Color",
    "Drop",
    "Dropped",
    "Event",
    "Exercise",
    "Expert",
    "Explanation",
    "Feedback",
    "Fell",
    "FloodFillExplorer",
    "Game",
    "GameEnded",
    "IllegalMove",
    "Interval",
    "League",
    "MarbleSet",
    "Move",
    "PloppWidget",
    "Pop",
    "PopRecord",
    "PopWanted",
    "Popped",
    "Position",
    "Puzzle",
    "Question",
    "RankedMove",
    "Redeem",
    "Refilled",
    "ReviewedMove",
    "Room",
    "Rules",
    "Runway",
    "ScoreParts",
    "Scored",
    "SoloCardDone",
    "StarWon",
    "Step",
    "Take",
    "TakeWanted",
    "Tip",
    "Tipped",
    "TokenWon",
    "ValueBot",
    "Worksheet",
    "afterstates",
    "check_exercise",
    "check_flood_fill",
    "compare_rules",
    "count_runways",
    "explain",
    "get_bot",
    "grade",
    "league",
    "load_expert",
    "mean_interval",
    "open_room",
    "parse_move",
    "plot_chain_lengths",
    "plot_pop_sizes",
    "plot_rule_comparison",
    "plot_score_distribution",
    "plot_scores",
    "rank_moves",
    "rate_interval",
    "replay",
    "review",
    "rollouts",
    "set_language",
    "simulate",
    "simulate_moves",
    "simulate_pops",
    "start_lesson",
    "tournament",
    "train_expert",
    "value_bot",
    "worksheet",
]


def __getattr__(name: str) -> Any:
    if name not in _LAZY:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    with uninterrupted():  # half of pandas would stay imported for good
        return import_public(_LAZY[name], name)


def __dir__() -> list[str]:
    return [*__all__, "PloppEnv"] if find_spec("pettingzoo") else list(__all__)
