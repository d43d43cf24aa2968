"""Put turns and their differences into words. The texts are under [reason] in `locales`."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from ..engine.events import Popped
from ..engine.moves import Take
from ..locales import listed, say
from .differences import SET_KINDS, Difference
from .move_names import later_move_names, move_name, pops_name, wave_name
from .outlook import Outlook
from .turn_results import TurnResult, Wave

_MAX_SETS_NAMED = 3  # a summary only counts the sets of a turn that pops more
# The kinds whose flaw has a separate text for a quantity of 0, such as "stars.flawNone".
_KINDS_WITH_ZERO_FORM = "solo", "stars", "tokens", "jokers", "ready", "jam"


class Reason(NamedTuple):
    """A comment of the coach, in two parts."""

    point: str  # one short sentence that says why
    details: str

    def __str__(self) -> str:
        return f"{self.point} {self.details}".rstrip()


def split_reason(text: str) -> Reason:
    """Split a text after its first sentence."""
    point, *details = re.split(r"(?<=[.!?])\s+", text, maxsplit=1)
    return Reason(point, "".join(details))


def as_sentence(clause: str) -> str:
    """Give a clause a capital letter and a full stop."""
    return f"{clause[0].upper()}{clause[1:]}."


class ReasonWriter:
    """Writes the coach's sentences in one language. None means the default language."""

    def __init__(self, language: str | None) -> None:
        self.language = language

    def say(self, key: str, **values: object) -> str:
        return say(f"reason.{key}", self.language, **values)

    def first_move(self, turn: TurnResult) -> str:
        return move_name(turn.steps[0], self.language)

    def points(self, turn: TurnResult, n: int) -> str:
        """Return "5 points", or "at least 5 points" if the turn takes an unseen point card."""
        return self.say("atLeast" if turn.unseen_points else "exactly", n=n)

    def summary(self, turn: TurnResult) -> str:
        """Say in one sentence which moves the turn makes, and what it pops and scores."""
        return as_sentence(self.say("does", move=self._moves(turn), what=self._result(turn)))

    def hint(
        self, best: TurnResult, worse: TurnResult, differences: Sequence[Difference]
    ) -> Reason:
        """Give the main advantage, summarise the best turn, and compare the worse one with it."""
        contrast = self.say(
            "tempting" if worse.points > best.points else "contrast",
            move=self._moves(worse),
            points=self.points(worse, worse.points),
            flaws=self.say("and").join(self._flaw(each, best, worse) for each in differences),
        )
        point, summary = self.praise(best, differences)
        return Reason(point, f"{summary} {as_sentence(contrast)}")

    def hint_without_reason(self, best: TurnResult, key: str) -> Reason:
        """Summarise the best turn after the text `key`, which says why there is no reason."""
        sentences = [self.summary(best)]
        if best.game.turn == best.game.turns:
            sentences.append(self.say("finalScore", points=self.points(best, best.score)))
        return Reason(self.say(key), " ".join(sentences))

    def praise(self, better: TurnResult, differences: Sequence[Difference]) -> Reason:
        """Give the main advantage of the better turn, and summarise it."""
        if not differences:
            return Reason(self.say("unclear.better"), self.summary(better))
        main = differences[0]
        key = "betterAlone" if _is_outright(main, better) else "better"
        return Reason(self._point(main, key, better), self.summary(better))

    def blame(
        self, better: TurnResult, worse: TurnResult, differences: Sequence[Difference]
    ) -> Reason:
        """Give the main flaw of the worse turn, summarise it, and state its flaws in numbers."""
        point, details = self.flaws(better, worse, differences)
        return Reason(point, f"{self.summary(worse)} {details}".rstrip())

    def flaws(
        self, better: TurnResult, worse: TurnResult, differences: Sequence[Difference]
    ) -> Reason:
        """State the flaws of the worse turn, without naming a move."""
        if not differences:
            return Reason(self.say("unclear.worse"), "")
        main, *others = differences
        point_says_all = main.kind in ("solo", "stars") and not main.worse
        stated = others if point_says_all else differences
        sentences = (as_sentence(self._flaw(each, better, worse)) for each in stated)
        return Reason(self._point(main, "worse", worse), " ".join(sentences))

    def correction(
        self, better: TurnResult, worse: TurnResult, differences: Sequence[Difference]
    ) -> Reason:
        """Blame the worse turn, and then name the better one."""
        point, details = self.blame(better, worse, differences)
        named = self.summary(better) if better.points else as_sentence(self._moves(better))
        return Reason(point, f"{details} {self.say('instead', better=named)}")

    def close(self, better: TurnResult, worse: TurnResult) -> Reason:
        """Summarise a turn that is nearly as good as the better one."""
        first_choice = self.say("firstChoice", move=self._moves(better))
        return Reason(self.say("close"), f"{self.summary(worse)} {first_choice}")

    def _moves(self, turn: TurnResult) -> str:
        move, later = self.first_move(turn), later_move_names(turn.line[1:])
        if isinstance(turn.line[0], Take) and turn.events(Popped) and not later:
            later = [say("moveName.later.chain")]  # a point card itself pops nothing
        return self.say("followedBy", move=move, later=listed(later)) if later else move

    def _result(self, turn: TurnResult) -> str:
        points, count = self.points(turn, turn.points), len(turn.events(Popped))
        if count > _MAX_SETS_NAMED:
            return self.say("pops", sets=self.say("manySets", n=count), points=points)
        if count:
            drops = map(self._pops_of_drop, turn.waves_by_drop)
            return self.say("pops", sets=self.say("then").join(drops), points=points)
        if turn.points:
            return self.say("scores", points=points)
        return self.say("noSet" if turn.game.turn == turn.game.turns else "noSetYet")

    def _pops_of_drop(self, waves: Sequence[Wave]) -> str:
        """Name a drop's sets as one chain, or wave by wave if some of them pop at once."""
        if all(len(wave) == 1 for wave in waves):
            return pops_name([wave[0] for wave in waves], self.language)
        return self.say("then").join(wave_name(wave, self.language) for wave in waves)

    def _point(self, found: Difference, key: str, turn: TurnResult) -> str:
        kind = "large" if found.kind == "huge" else found.kind
        size = found.better if kind == "ready" else _set_size(found, turn)
        card = _ready_slot(turn, kind) + 1 if kind in ("ready", "readyChain") else None
        return self.say(f"{kind}.{key}", n=abs(found.better - found.worse), size=size, card=card)

    def _flaw(self, found: Difference, better: TurnResult, worse: TurnResult) -> str:
        """Return a clause with the quantity in the worse turn, and that in the better one."""
        if found.kind == "points":
            is_exact = not (better.unseen_points or worse.unseen_points)
            points = self.say("exactly" if is_exact else "atLeast", n=found.better - found.worse)
            return self.say("points.flaw", points=points)
        if found.kind == "final":
            points = self.say("atMost" if worse.unseen_points else "exactly", n=found.worse)
            best = self.say("orMore", n=found.better) if better.unseen_points else found.better
            return self.say("final.flaw", points=points, best=best)
        kind = {"won": "tokens", "spent": "tokens", "huge": "large"}.get(found.kind, found.kind)
        has_zero_form = not found.worse and kind in _KINDS_WITH_ZERO_FORM
        share, pile = "cards.few" if found.worse else "cards.none", len(worse.pile)
        # Every text gets the same values, and uses those that it needs.
        return self.say(
            f"{kind}.flawNone" if has_zero_form else f"{kind}.flaw",
            n=found.worse,
            pile=pile,
            instead=self.say("insteadOf", n=found.better) if found.better else "",
            cards=self.say(share, count=found.worse, n=pile),
            versus=self.say("versus", n=found.better),
            size=_set_size(found, worse),
            tokens=self._token_note(better, worse),
        )

    def _token_note(self, better: TurnResult, worse: TurnResult) -> str:
        """Say whether what the cards could do after the worse turn includes a token."""
        if worse.tokens_held > better.tokens_held:
            return self.say("withToken")
        return self.say("withoutTokens") if better.tokens_held else ""


def _is_outright(found: Difference, better: TurnResult) -> bool:
    """Whether the better turn can simply be said to win or avoid what the difference counts."""
    if found.kind == "spent":
        return not better.tokens_spent
    if found.kind == "won":
        return not better.tokens_spent and better.tokens_won == found.better - found.worse
    return found.kind in ("solo", "stars", "tip") and 0 in (found.better, found.worse)


def _ready_slot(turn: TurnResult, kind: str) -> int:
    """Find the card that could pop the longest chain for "readyChain", or else the largest set."""
    values = {
        slot: card.longest_chain if kind == "readyChain" else card.largest_set
        for slot, card in Outlook(turn).face_up.items()
    }
    return max(values, key=values.__getitem__, default=0)


def _set_size(found: Difference, turn: TurnResult) -> int:
    """The size from which a set counts for a difference of one of the `SET_KINDS`."""
    return turn.rules.min_size + (SET_KINDS.index(found.kind) if found.kind in SET_KINDS else 0)
