"""The exercises of the lesson on bots, and their cases."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from math import comb
from typing import Any, Self

from ...engine.moves import IllegalMove, Move, Pop, Redeem, Tip
from ...engine.runway import Runway
from ...game import Game
from ...locales import say
from ..checking.cases import Case, format_value
from ..checking.checkers import FunctionChecker
from ..checking.exercise import Exercise
from ..checking.feedback import Feedback
from ..checking.inspection import has_placeholder
from ..checking.limits import CallResult, call_with_limits
from ..solutions import own_bot as solution

# Rating every move takes some 50,000 lines, and rating every reply to each about fifty times that.
MAX_BOT_LINES = 5_000_000

# The cases


class _Game(Game):
    """Feedback shows it as code that a student can paste into a cell, to see its picture."""

    def __repr__(self) -> str:
        return f'Game("{self.share_code()}")'

    def __deepcopy__(self, memo: object) -> Self:
        return self.copy()


@dataclass(frozen=True, repr=False)
class _Rating:
    """The student's `score_after`, or its negative, which is highest for the worst move."""

    sign: int

    def __call__(self, game: Game, move: Move) -> int:
        return self.sign * game.after(move).scores[game.current]

    def __repr__(self) -> str:
        return "score_after" if self.sign > 0 else "lambda game, move: -score_after(game, move)"


@cache
def _positions() -> list[Game]:
    """Every position of a few games in which both players take the first legal move."""
    positions: list[Game] = []
    for seed in range(4):
        game = _Game(2, seed=seed)
        while not game.over:
            positions.append(game)
            game = game.after(game.legal_moves()[0])
    return positions


def _move_cases() -> list[Case]:
    """Cases of (game, move). In the first ones, the move changes the score."""
    cases = [(game, game.legal_moves()[-1]) for game in _positions()[::7]]
    return sorted(cases, key=lambda case: case[0].after(case[1]).scores == case[0].scores)


def _rating_cases(ties: bool) -> Iterator[Case]:
    """Cases of (game, rate) with few moves. Unless `ties`, one move is better than all others."""
    small = [game for game in _positions() if 2 <= len(game.legal_moves()) <= 12]
    for rate in _Rating(1), _Rating(-1):
        games = [g for g in small if ties or len(solution.best_moves(g, rate)) == 1]
        yield from ((game, rate) for game in games[:6])


def _runway_cases(*texts: str) -> list[Case]:
    larger = (game.runways[0] for game in _positions()[5::12])
    return [(runway,) for runway in (*map(Runway, texts), *larger)]


def _bot_positions() -> dict[str, Game]:
    """A position of each kind that a bot meets in the standard game."""

    def with_a(kind: type) -> Game:
        return next(game for game in _positions() if isinstance(game.legal_moves()[-1], kind))

    last = next(game for game in _positions() if game.after(game.legal_moves()[0]).over)
    kinds = {"token": with_a(Redeem), "pop": with_a(Pop), "tip": with_a(Tip)}
    return {"first": _positions()[0], **kinds, "last": last}


# The last exercise


class _BotChecker(FunctionChecker):
    """A bot has no single right result. It is called as in a league, and any legal move passes."""

    def check(self, answer: object, language: str) -> Feedback:
        from numpy.random import default_rng

        if not callable(function := answer):
            return super().check(answer, language)
        modules = set[str]()
        for kind, game in _bot_positions().items():
            rng = default_rng(0)
            call = call_with_limits(function, game.imagine(rng), rng, max_lines=MAX_BOT_LINES)
            if problem := self._problem(game, call):
                if self._is_unfinished(function, call):
                    return Feedback(False, say("check.not_answered"), answered=False)
                position = say(f"exercise.bot.{kind}")
                message = self._missing_helper(function, call) or say(
                    "exercise.bot.fails", position=position, game=repr(game), problem=problem
                )
                undecided = call.exceeded == "time"
                return Feedback(False, message, printed=call.printed, _undecided=undecided)
            modules.update(call.called.values())
        borrowed = [say("check.plopps_solution")] if solution.__name__ in modules else []
        if modules & {"plopp_widget.bots.basic", "plopp_widget.bots.expert.player"}:
            borrowed.append(say("exercise.bot.built_in"))
        return Feedback(True, say("exercise.bot.ready"), borrowed=tuple(borrowed))

    def _problem(self, game: Game, call: CallResult) -> str:
        """What is wrong with the call, as the end of a sentence, or "" if its move is legal."""
        if call.exceeded in ("lines", "time"):
            return say("check.joined", first=call.failure, second=say("exercise.bot.slow"))
        if call.failure:
            return call.failure
        if not isinstance(call.value, Move):
            return say("exercise.bot.no_move", result=format_value(call.value, 80))
        try:
            game.after(call.value)
        except IllegalMove:
            return say("exercise.bot.illegal", result=format_value(call.value))
        return ""

    def _is_unfinished(self, function: Any, call: CallResult) -> bool:
        """Whether a `...` is left in the bot, or in a function that it names, such as `rate`."""
        names = set(getattr(getattr(function, "__code__", None), "co_names", ()))
        names -= {helper.variable for helper in self.helpers}
        used = [function, *(getattr(function, "__globals__", {}).get(name) for name in names)]
        return call.value is ... or any(map(has_placeholder, filter(callable, used)))

    def _missing_helper(self, function: Any, call: CallResult) -> str:
        """A sentence on an earlier exercise that the bot needs, if that is not run or not done."""
        for helper in self.helpers:
            answer = getattr(function, "__globals__", {}).get(helper.variable)
            if f"name '{helper.variable}' is not defined" in call.failure:
                return say("check.helper_unknown", helper=helper.variable)
            if getattr(answer, "__code__", None) in call.called and has_placeholder(answer):
                return say("check.helper", helper=helper.variable)
        return ""


class _BotExercise(Exercise):
    _function_checker = _BotChecker


# The exercises


def _exercise(
    name: str,
    cases: Callable[[], Iterable[Case]] | None = None,
    kind: type[Exercise] = Exercise,
    **options: Any,
) -> Exercise:
    hints = [say(f"exercise.{name}.hint_{stage}") for stage in (1, 2, 3)]
    reference = getattr(solution, name)
    return kind(name, reference, cases, hints=hints, may_change_arguments=False, **options)


def _score_of_next_player(game: Game, move: Move) -> int:
    after = game.after(move)
    return after.scores[after.current]


def _pairs(lines: Iterable[Iterable[str]]) -> int:
    """Count equal neighbours, gaps included."""
    return sum(one == other for line in lines for one, other in pairwise(line))


score_after = _exercise(
    "score_after",
    _move_cases,
    mistakes={
        _score_of_next_player: say("exercise.score_after.next_player"),
        lambda game, move: game.scores[game.current]: say("exercise.score_after.before"),
        lambda game, move: game.after(move).scores: say("exercise.score_after.both"),
        lambda game, move: game.after(move).scores[0]: say("exercise.score_after.seat"),
        lambda game, move: game.after(move).scores[1]: say("exercise.score_after.seat"),
    },
)

best_move = _exercise(
    "best_move",
    lambda: _rating_cases(ties=False),
    mistakes={
        lambda game, rate: game.legal_moves()[-1]: say("exercise.best_move.last"),
        lambda game, rate: game.legal_moves()[0]: say("exercise.best_move.first"),
        lambda game, rate: rate(game, solution.best_move(game, rate)): say(
            "exercise.best_move.no_move"
        ),
        lambda game, rate: solution.best_move(game, _Rating(1)): say(
            "exercise.best_move.own_rating"
        ),
    },
    advice=lambda result, right, game, rate: (
        say("exercise.best_move.lower") if result in game.legal_moves() else None
    ),
)

best_moves = _exercise(
    "best_moves",
    lambda: _rating_cases(ties=True),
    normalize=Counter,
    advice=lambda result, right, game, rate: say(
        "exercise.best_moves.too_many" if result - right else "exercise.best_moves.too_few"
    ),
    helpers=[best_move],
    stretch=True,
)

win_share = _exercise(
    "win_share",
    lambda: [([5, -3],), ([2, 7, -1, 4],), ([0, 1],), ([-4, -2],), ([0, 0, 9, -9, 1],), ([6],)],
    mistakes={
        lambda leads: sum(x > 0 for x in leads) / len(leads): say("exercise.win_share.draw"),
        lambda leads: sum(x >= 0 for x in leads) / len(leads): say("exercise.win_share.draw"),
        lambda leads: solution.win_share(leads) * len(leads): say("exercise.win_share.count"),
        lambda leads: solution.win_share(leads) * 100: say("exercise.win_share.percent"),
    },
)

games_needed = _exercise(
    "games_needed",
    normalize=lambda games: round(games, 6),  # 1 / 0.05**2 is not exactly 400
    mistakes={
        20: say("exercise.games_needed.root"),
        200: say("exercise.games_needed.double"),
    },
)

luck_chance = _exercise(
    "luck_chance",
    lambda: [(1, 1), (1, 2), (2, 3), (0, 4), (7, 10), (60, 100)],
    mistakes={
        lambda wins, games: comb(games, wins) / 2**games: say("exercise.luck_chance.exactly"),
    },
    stretch=True,
)

stacked_pairs = _exercise(
    "stacked_pairs",
    lambda: _runway_cases("R/R", "R/B", "R", "RR", "R/B/R", "RB/RB", "B/R/R", "R/R/B", "W/R"),
    mistakes={
        lambda runway: _pairs(zip(*runway.rows, strict=True)): say("exercise.stacked_pairs.gaps"),
        lambda runway: _pairs(c[-1:] + c for c in runway.columns): say(
            "exercise.stacked_pairs.wraps"
        ),
    },
)

side_pairs = _exercise(
    "side_pairs",
    lambda: _runway_cases("RR", "RB", "R/R", "RBR", "../RR", "R.R/BYB", "RW", "BRR/YYB"),
    mistakes={lambda runway: _pairs(runway.rows): say("exercise.stacked_pairs.gaps")},
    stretch=True,
)

bot = _exercise(
    "bot",
    lambda: [(game, None) for game in _bot_positions().values()],
    _BotExercise,
    helpers=[score_after, best_move, best_moves, stacked_pairs, side_pairs],
)

EXERCISES = (  # a line for each part of the lesson
    *(score_after, best_move, best_moves),
    *(win_share, games_needed, luck_chance),
    *(stacked_pairs, bot, side_pairs),
)
