"""The coach's facts as sentences, in one language."""

from collections.abc import Sequence

from ..engine.colors import color_name
from ..engine.moves import Drop
from ..locales import say
from .differences import Difference
from .names import move_name, pops_name
from .outcomes import Outcome

_COUNTS_OF_THE_PILE = "pop", "large", "huge", "chain", "soloNext", "fit"
# The kinds that have words of their own for a count of 0.
_NONE = {
    "better": ("tip", "spent", "walled", "full"),
    "worse": ("solo", "stars", "won", "jokers", "ready", "jam", "pile"),
}


class Speaker:
    def __init__(self, language: str | None) -> None:
        self.language = language

    def say(self, key: str, **values: object) -> str:
        return say(f"reason.{key}", self.language, **values)

    def name(self, outcome: Outcome) -> str:
        return move_name(outcome.steps[0], self.language)

    def does(self, outcome: Outcome) -> str:
        """What the turn pops and scores."""
        points = self.points(outcome, outcome.points)
        if outcome.drops:
            what = self.say("pops", sets=pops_name(outcome.drops, self.language), points=points)
        else:
            what = self.say("scores", points=points) if outcome.points else self.say("popsNothing")
        goes_on = any(isinstance(later, Drop) for later in outcome.line[1:])
        move = self.name(outcome)
        return sentence(self.say("begins" if goes_on else "does", move=move, what=what))

    def praise(self, better: Outcome, differences: Sequence[Difference]) -> str:
        """The reason for the better turn."""
        merits = [
            sentence(self._clause(each.kind, "better", each.better, better))
            for each in differences
            if each.kind != "points"  # `does` has said them
        ]
        doubt = [] if differences else [self.say("unclear.better")]
        return " ".join([self.does(better), *merits, *doubt])

    def blame(self, better: Outcome, worse: Outcome, differences: Sequence[Difference]) -> str:
        """The reason against the worse turn."""
        return f"{self.does(worse)} {self.flaws(better, worse, differences)}"

    def flaws(self, better: Outcome, worse: Outcome, differences: Sequence[Difference]) -> str:
        flaws = (sentence(self._flaw(each, better, worse)) for each in differences)
        return " ".join(flaws) or self.say("unclear.worse")

    def contrast(self, better: Outcome, worse: Outcome, differences: Sequence[Difference]) -> str:
        """What the worse turn lacks, in a sentence that follows the praise."""
        flaws = self.say("and").join(self._flaw(d, better, worse, brief=True) for d in differences)
        move, points = self.name(worse), self.points(worse, worse.points)
        is_tempting = worse.points > better.points and better.is_exact
        return sentence(
            self.say(
                "tempting" if is_tempting else "contrast", move=move, points=points, flaws=flaws
            )
        )

    def final_score(self, outcome: Outcome) -> str:
        return sentence(self._clause("final", "better", outcome.score, outcome))

    def _flaw(self, found: Difference, better: Outcome, worse: Outcome, brief: bool = False) -> str:
        if found.kind == "points":
            return self.say("points.worse", points=self.points(better, found.better - found.worse))
        kind = "pile" if brief and found.kind in _COUNTS_OF_THE_PILE else found.kind
        return self._clause(kind, "worse", found.worse, worse, brief)

    def points(self, outcome: Outcome, n: int) -> str:
        return self.say("exactly" if outcome.is_exact else "atLeast", n=n)

    def _clause(self, kind: str, side: str, n: int, outcome: Outcome, brief: bool = False) -> str:
        rules, pile = outcome.rules, len(outcome.pile)
        extra = 2 if kind == "huge" else 1
        prize = min(*rules.token_awards[extra:], outcome.tokens_in_pile)
        share = "none" if n == 0 else "all" if n == pile else "some" if side == "better" else "few"
        solo_cards = outcome.game.solo_order[outcome.solo_done :]
        return self.say(
            f"{kind}.{side}None" if n == 0 and kind in _NONE[side] else f"{kind}.{side}",
            n=n,
            cards=self.say(f"cards.{share}", count=n, n=pile),
            size=rules.min_size + extra,
            prize=self.say("prize", n=prize) if prize else "",
            points=self.points(outcome, n),
            cells=rules.width * rules.height,
            marbles=outcome.runway.marble_count,
            card=_ready_card(outcome, kind),
            color=color_name(solo_cards[0]) if solo_cards else "",
            aside=self.say("aside") if outcome.tokens_held and not brief else "",
        )


def _ready_card(outcome: Outcome, kind: str) -> int:
    """The number of the face-up card that could pop the longest chain, or else the largest set."""

    def promise(slot: int) -> int:
        prospect = outcome.prospect(outcome.staying[slot])
        return prospect.links if kind == "readyChain" else prospect.largest

    return 1 + max(outcome.staying, key=promise, default=0)


def sentence(clause: str) -> str:
    return f"{clause[0].upper()}{clause[1:]}."
