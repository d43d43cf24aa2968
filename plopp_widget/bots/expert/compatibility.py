"""Which weights fit a game, and the notice for the user when the built-in ones do not.

An `expert` argument is what a user passed: an `Expert`, or None or "expert" for the built-in one.
"""

import warnings

from ...engine.checks import shown, squeezed
from ...engine.rules import HOUSE_RULES, STANDARD, Rules
from ...fast.bitboard import fits_bitboards
from ...game import Game
from ...locales import Phrase, say
from .weights import Weights

# Weights are useless in a game that differs in an essential rule, and rough if another differs.
_ESSENTIAL_RULES = "width", "height", "min_size", "token_awards"
_OTHER_RULES = "divisor", "star_points", *HOUSE_RULES

_shown_notices: set[tuple[str, str]] = set()


class StandInWarning(UserWarning):
    """The built-in expert has not learnt the rules that it plays under."""


def check_expert(expert: object, game: Game) -> Weights | None:
    """Return a trained expert's weights, or None for the built-in expert.

    Raises TypeError if `expert` is no expert, and ValueError if it was trained for other rules.
    """
    if expert is None or (isinstance(expert, str) and squeezed(expert).lower() == "expert"):
        return None
    weights = getattr(expert, "learnt_weights", False)
    if weights is None:
        return None
    if not isinstance(weights, Weights):
        raise TypeError(say("expert.not_an_expert", value=shown(expert)))
    names = _differing_rules(weights.rules, game, _ESSENTIAL_RULES + _OTHER_RULES)
    learnt, played = _as_arguments(weights.rules, names), _as_arguments(game.rules, names)
    if weights.advanced != game.advanced:
        learnt += (f"advanced={weights.advanced}",)
        played += (f"advanced={game.advanced}",)
    if played:
        raise ValueError(say("expert.misfit", learnt=learnt, played=played))
    check_learnable(game)
    return weights


def check_learnable(game: Game) -> None:
    """Raise ValueError if the runway or a card is too large for any trained expert."""
    if not fits_bitboards(game):
        raise ValueError(say("expert.unlearnable"))


def weights_for(game: Game, expert: object) -> Weights | None:
    """The weights with which the expert plays this game, or None if it uses the rule of thumb."""
    if weights := check_expert(expert, game):
        return weights
    from .storage import built_in_weights

    return built_in_weights(game.advanced) if has_weights_for(game) else None


def has_weights_for(game: Game) -> bool:
    """Whether the built-in weights fit the game. This does not load them."""
    return fits_bitboards(game) and not _differing_rules(STANDARD, game, _ESSENTIAL_RULES)


def stand_in_notice(game: Game, expert: object = None) -> Phrase | None:
    """Why the expert is weaker than usual in this game, and what to do. None if it is not."""
    if check_expert(expert, game):
        return None
    if not fits_bitboards(game):
        return say("expert.stand_in_for_good")
    call = "train_expert(rules, advanced=True)" if game.advanced else "train_expert(rules)"
    notices = {"expert.stand_in": _ESSENTIAL_RULES, "expert.other_rules": _OTHER_RULES}
    for key, names in notices.items():
        if differing := _differing_rules(STANDARD, game, names):
            return say(key, played=_as_arguments(game.rules, differing), call=call)
    return None


def warn_of_stand_in(game: Game, expert: object = None) -> None:
    """Give the game's notice as a warning, unless the user has already seen that notice."""
    if (notice := stand_in_notice(game, expert)) and _identity(notice) not in _shown_notices:
        warnings.warn(StandInWarning(notice), stacklevel=3)
        _shown_notices.add(_identity(notice))


def mark_notice_shown(game: Game) -> None:
    """Record that the caller has shown the game's notice, so that no warning repeats it."""
    if notice := stand_in_notice(game):
        _shown_notices.add(_identity(notice))


def _identity(notice: Phrase) -> tuple[str, str]:
    """A key for the notice that is the same in every language."""
    return notice.key, repr(notice.values)


def _differing_rules(learnt: Rules, game: Game, names: tuple[str, ...]) -> list[str]:
    """Those of the named rules in which the game differs. Stars count only in advanced games."""
    return [
        name
        for name in names
        if getattr(learnt, name) != getattr(game.rules, name)
        and (name != "star_points" or game.advanced)
    ]


def _as_arguments(rules: Rules, names: list[str]) -> tuple[str, ...]:
    """The named rules as a user would type them, such as "height=5"."""
    return tuple(f"{name}={getattr(rules, name)}" for name in names)
