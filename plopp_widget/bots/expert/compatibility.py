"""Which knowledge serves a game, and telling the user when there is none. It needs no NumPy."""

import warnings

from ...engine.checks import shown, squeezed
from ...engine.rules import STANDARD, Rules
from ...fast.bitboard import fits_bitboards
from ...game import Game
from ...locales import Phrase, say
from .weights import Knowledge

_ESSENTIALS = "width", "height", "min_size", "token_awards"  # weights mislead if one differs
_SCORING = "divisor", "star_points"

_told: set[tuple[str, str]] = set()


class StandInWarning(UserWarning):
    """The built-in expert has not learnt the rules that it plays under."""


def check_expert(expert: object, game: Game) -> Knowledge | None:
    """What a trained expert knows, if that fits the game. None for the built-in expert."""
    if expert is None or (isinstance(expert, str) and squeezed(expert).lower() == "expert"):
        return None
    knowledge = getattr(expert, "knowledge", False)
    if knowledge is None:
        return None
    if not isinstance(knowledge, Knowledge):
        raise TypeError(say("expert.not_an_expert", value=shown(expert)))
    learnt, advanced = knowledge.rules, knowledge.advanced
    theirs, ours = _differences(learnt, game, _ESSENTIALS + _SCORING)
    if advanced != game.advanced:
        theirs, ours = (*theirs, f"advanced={advanced}"), (*ours, f"advanced={game.advanced}")
    if ours:
        raise ValueError(say("expert.misfit", learnt=theirs, played=ours))
    if not fits_bitboards(game):
        raise ValueError(say("expert.unlearnable"))
    return knowledge


def weights_for(game: Game, expert: object) -> Knowledge | None:
    """What the expert plays this game by, or None if the rule of thumb must stand in."""
    if knowledge := check_expert(expert, game):
        return knowledge
    from .storage import shipped

    return shipped(game.advanced) if has_weights_for(game) else None


def has_weights_for(game: Game) -> bool:
    """Whether the built-in expert can use its weights. If not, the rule of thumb stands in."""
    return fits_bitboards(game) and not _differences(STANDARD, game, _ESSENTIALS)[1]


def stand_in_notice(game: Game, expert: object = None) -> Phrase | None:
    """Why the expert is weaker in this game than usual, and what to do. None if it is not."""
    if check_expert(expert, game):
        return None
    if not fits_bitboards(game):
        return say("expert.stand_in_for_good")
    variant = ", advanced=True" if game.advanced else ""
    for key, names in ("expert.stand_in", _ESSENTIALS), ("expert.other_scoring", _SCORING):
        if played := _differences(STANDARD, game, names)[1]:
            return say(key, played=played, call=f"train_expert(rules{variant})")
    return None


def warn_of_stand_in(game: Game, expert: object = None) -> None:
    """Give the notice as a warning, unless the user has had it."""
    if (notice := stand_in_notice(game, expert)) and _topic(notice) not in _told:
        warnings.warn(StandInWarning(notice), stacklevel=3)
        _told.add(_topic(notice))


def mark_told(game: Game) -> None:
    """For a caller that shows the notice itself."""
    if notice := stand_in_notice(game):
        _told.add(_topic(notice))


def _topic(notice: Phrase) -> tuple[str, str]:
    return notice.key, repr(notice.values)


def _differences(
    learnt: Rules, game: Game, names: tuple[str, ...]
) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Those of the named rules that differ and can matter: as learnt, and as played."""
    differing = [
        name
        for name in names
        if getattr(learnt, name) != getattr(game.rules, name)
        and (name != "star_points" or game.advanced)
    ]
    theirs, ours = (
        tuple(f"{name}={getattr(rules, name)}" for name in differing)
        for rules in (learnt, game.rules)
    )
    return theirs, ours
