"""Explain why a move is good or costly, using only what the player could see."""

from __future__ import annotations

from dataclasses import dataclass

from ..bots.expert.advice import Advice, advise
from ..bots.expert.compatibility import warn_of_stand_in
from ..bots.registry import Bot
from ..engine.events import Scored
from ..engine.moves import Move
from ..formats.notation import parse_move
from ..game import Game, as_game
from ..locales import known_language
from .differences import MIN_NOTABLE_LOSS, main_differences
from .reviews import best_move
from .sentences import ReasonWriter
from .turn_results import TurnResult


@dataclass(frozen=True, repr=False)
class Explanation:
    """The coach's reason for or against a move, as ``explain`` returns it.

    ``str(explanation)`` is the reason. Its sentences count cards and columns from 1, as the table
    shows them, while moves in Python count from 0.

    Attributes:
        line: The move, followed by the best moves from there to the end of the turn. A line never
            spends a token that it wins on the way, because that token's colour is not known yet.
        other_line: The turn that the reason compares it with, or ``()`` if there is none. For any
            move but the best, this is the best turn.
        loss: How many points less than the best move the move is worth.
        kinds: A short label for each difference between the two turns that the reason names, such
            as ``"final"`` for the final score. It is empty if the reason names none.
        text: The reason. Its first sentence is the main point, and the details follow.

    Example:
        >>> game = Game(seed=3, start=Position(runways=["RR.RR"], cards=["BY", "RB"], turns=1))
        >>> reason = explain(game, Drop(0, 0, 0), effort=0)
        >>> reason.line
        (Drop(card=0, rotation=0, column=0),)
        >>> round(reason.loss)
        4
    """

    line: tuple[Move, ...]
    other_line: tuple[Move, ...]
    loss: float
    kinds: tuple[str, ...]
    text: str

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"<Explanation of {self.line[0]!r}: {self.text}>"


def explain(
    game: Game,
    move: Move | str,
    *,
    effort: int | None = None,
    expert: Bot | None = None,
    language: str | None = None,
) -> Explanation:
    """Say why a move is the best one, or what makes another move better.

    The coach plays two turns to their end, and names the one or two facts in which they differ
    most. The first sentence gives the main one. It compares a costly move with the best one, and
    the best move with a clearly worse one, preferably the one that scores most at once. Each fact
    is a net advantage of the better turn, but it is the coach's guess at why the expert prefers
    that turn. If no fact weighs enough, the coach says that it cannot tell why. Where a point card
    is not drawn yet, it says "at least" or "at most".

    Args:
        game: The game before the move, or a table that shows it. It is not changed.
        move: A legal move, or its text as ``parse_move`` reads it.
        effort: How far the expert looks ahead, as for ``rank_moves``.
        expert: A trained expert to judge in place of the built-in one, as for ``rank_moves``.
        language: The language of the reason, such as ``"de"``. The default is the one from
            ``set_language``.

    Returns:
        An ``Explanation``, whose ``str()`` is the reason.

    Raises:
        IllegalMove: If the move is not legal, or the game is over.
        ValueError: If the language is unknown, or ``expert`` was trained for other rules.

    Example:
        >>> game = Game(seed=3, start=Position(runways=["RR.RR"], cards=["BY", "RB"], turns=1))
        >>> print(explain(game, Drop(0, 0, 0), effort=0))
        This lowers your final score. Card 1 in columns 1–2 makes no set. You finish with 2 points
        instead of 6. Better: Card 2 ... pops 5 red for 5 points.
    """
    game = as_game(game).copy()
    language = None if language is None else known_language(language)
    # Playing the move checks it, and gives it the form that it has in `legal_moves`.
    move = game.after(parse_move(move) if isinstance(move, str) else move).moves[-1]
    advice = advise(game, effort, expert=expert, also=move)
    warn_of_stand_in(game, expert)
    return explain_with_advice(game, move, advice, language)


def explain_with_advice(
    game: Game, move: Move, advice: Advice, language: str | None
) -> Explanation:
    """Explain a legal move, given the expert's advice for this position."""
    writer, best = ReasonWriter(language), best_move(advice)
    played, loss = TurnResult(game, advice.line(move)), advice.scores[best] - advice.scores[move]
    if move == best:
        return _explain_best(played, advice, writer)
    better = TurnResult(game, advice.line(best))
    if loss < MIN_NOTABLE_LOSS:
        return Explanation(played.line, better.line, loss, (), str(writer.close(better, played)))
    differences = main_differences(better, played, loss)
    text = str(writer.correction(better, played, differences))
    return Explanation(played.line, better.line, loss, tuple(d.kind for d in differences), text)


def _explain_best(best: TurnResult, advice: Advice, writer: ReasonWriter) -> Explanation:
    game, best_score = best.game, advice.scores[best.line[0]]
    alternatives = _moves_to_compare(game, advice, best_score)
    for move in alternatives:
        worse = TurnResult(game, advice.line(move))
        if differences := main_differences(best, worse, best_score - advice.scores[move]):
            text = str(writer.hint(best, worse, differences))
            return Explanation(best.line, worse.line, 0.0, tuple(d.kind for d in differences), text)
    key = "unclear.best" if alternatives else "alike" if len(advice.scores) > 1 else "forced"
    return Explanation(best.line, (), 0.0, (), str(writer.hint_without_reason(best, key)))


def _moves_to_compare(game: Game, advice: Advice, best_score: float) -> list[Move]:
    """Choose up to three clearly worse moves to compare the best move with.

    The first scores most at once, so a beginner would play it. The others are rated highest.
    """
    scores = advice.scores
    worse = [move for move in scores if best_score - scores[move] >= MIN_NOTABLE_LOSS]
    worse.sort(key=lambda move: -scores[move])

    def points_at_once(move: Move) -> int:
        return sum(event.points for event in game.preview(move) if isinstance(event, Scored))

    return list(dict.fromkeys([max(worse, key=points_at_once), *worse[:2]])) if worse else []
