"""Why a move is good or costly, from what lay open."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..bots.expert.advice import Advice, advise
from ..bots.expert.compatibility import warn_of_stand_in
from ..bots.registry import Bot
from ..engine.events import Scored
from ..engine.moves import Move
from ..formats.notation import parse_move
from ..game import Game, as_game
from ..locales import known_language
from .differences import NOTABLE, main_differences
from .outcomes import Outcome
from .reviews import best_move
from .sentences import Speaker


@dataclass(frozen=True, repr=False)
class Explanation:
    """A move with its reason, which `str()` gives."""

    line: tuple[Move, ...]  # the move, and the best way from there to the end of the turn
    other_line: tuple[Move, ...]  # what the reason compares it with, if anything
    loss: float  # how many points less than the best move it is worth
    kinds: tuple[str, ...]  # of the differences that the reason names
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
    """Why `move` is the best one, or what makes another better. `game` is left as it is."""
    game = as_game(game).copy()
    language = None if language is None else known_language(language)
    move = game.after(parse_move(move) if isinstance(move, str) else move).moves[-1]
    advice = advise(game, effort, expert=expert, also=move)
    warn_of_stand_in(game, expert)
    return explained(game, move, advice, language)


def explained(game: Game, move: Move, advice: Advice, language: str | None) -> Explanation:
    speaker, best = Speaker(language), best_move(advice)
    own, loss = Outcome(game, advice.line(move)), advice.scores[best] - advice.scores[move]
    if move == best:
        return _of_the_best(own, advice, speaker)
    better = Outcome(game, advice.line(best))
    if loss < NOTABLE:
        close = speaker.say("close", move=speaker.name(better))
        return Explanation(own.line, better.line, loss, (), f"{speaker.does(own)} {close}")
    differences = main_differences(better, own, loss)
    blame = speaker.blame(better, own, differences)
    praise = speaker.praise(better, differences) if differences else speaker.does(better)
    text = speaker.say("instead", blame=blame, praise=praise)
    return Explanation(own.line, better.line, loss, tuple(d.kind for d in differences), text)


def _of_the_best(best: Outcome, advice: Advice, speaker: Speaker) -> Explanation:
    game, top = best.game, advice.scores[best.line[0]]
    rivals = [Outcome(game, advice.line(move)) for move in _rivals(game, advice, top)]
    for rival in rivals:
        if differences := main_differences(best, rival, top - advice.scores[rival.line[0]]):
            praise = speaker.praise(best, differences)
            text = f"{praise} {speaker.contrast(best, rival, differences)}"
            return Explanation(best.line, rival.line, 0.0, tuple(d.kind for d in differences), text)
    sentences = [speaker.does(best)]
    if game.turn == game.turns:
        sentences.append(speaker.final_score(best))
    verdict = "unclear.best" if rivals else "alike" if len(advice.scores) > 1 else "forced"
    return Explanation(best.line, (), 0.0, (), " ".join([*sentences, speaker.say(verdict)]))


def _rivals(game: Game, advice: Advice, top: float) -> Sequence[Move]:
    """Of the clearly worse moves, the one that scores most at once, and the one rated highest."""
    scores = advice.scores
    worse = sorted((m for m in scores if top - scores[m] >= NOTABLE), key=lambda m: -scores[m])

    def at_once(move: Move) -> int:
        return sum(event.points for event in game.preview(move) if isinstance(event, Scored))

    return list(dict.fromkeys([max(worse, key=at_once), worse[0]])) if worse else []
