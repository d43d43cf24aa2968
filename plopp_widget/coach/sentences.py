"""Put outcomes and their differences into sentences, from [reason] in the language files."""

from collections.abc import Sequence

from ..engine.colors import color_name
from ..engine.moves import Drop
from ..locales import say
from .differences import Difference
from .names import move_name, pops_name
from .outcomes import Outcome

# The kinds of difference that count cards in the pile.
_PILE_KINDS = "pop", "large", "huge", "chain", "soloNext", "fit"
# The kinds that have a separate sentence for a count of 0, such as "stars.worseNone".
_KINDS_WITH_ZERO_FORM = {
    "better": ("tip", "spent", "walled", "full"),
    "worse": ("solo", "stars", "won", "jokers", "ready", "jam", "pile"),
}


class Speaker:
    """Writes the coach's sentences in one language. None means the default language."""

    def __init__(self, language: str | None) -> None:
        self.language = language

    def say(self, key: str, **values: object) -> str:
        return say(f"reason.{key}", self.language, **values)

    def first_move(self, outcome: Outcome) -> str:
        return move_name(outcome.steps[0], self.language)

    def points(self, outcome: Outcome, n: int) -> str:
        """Return "5 points", or "at least 5 points" if the turn takes an unseen point card."""
        return self.say("exactly" if outcome.is_exact else "atLeast", n=n)

    def summary(self, outcome: Outcome) -> str:
        """Say what the turn pops and scores."""
        points = self.points(outcome, outcome.points)
        if drops := outcome.pops_by_drop:
            what = self.say("pops", sets=pops_name(drops, self.language), points=points)
        else:
            what = self.say("scores", points=points) if outcome.points else self.say("popsNothing")
        card_comes_later = any(isinstance(move, Drop) for move in outcome.line[1:])
        key = "begins" if card_comes_later else "does"
        return sentence(self.say(key, move=self.first_move(outcome), what=what))

    def praise(self, better: Outcome, differences: Sequence[Difference]) -> str:
        """Summarise the better turn, and state its advantages."""
        if not differences:
            return f"{self.summary(better)} {self.say('unclear.better')}"
        advantages = (
            sentence(self._clause(each.kind, "better", each.better, better))
            for each in differences
            if each.kind != "points"  # the summary already states the points
        )
        return " ".join([self.summary(better), *advantages])

    def blame(self, better: Outcome, worse: Outcome, differences: Sequence[Difference]) -> str:
        """Summarise the worse turn, and state its flaws."""
        return f"{self.summary(worse)} {self.flaws(better, worse, differences)}"

    def flaws(self, better: Outcome, worse: Outcome, differences: Sequence[Difference]) -> str:
        """State the flaws of the worse turn, without naming the better move."""
        flaws = (sentence(self._flaw(each, better, worse)) for each in differences)
        return " ".join(flaws) or self.say("unclear.worse")

    def contrast(self, better: Outcome, worse: Outcome, differences: Sequence[Difference]) -> str:
        """State the flaws of the worse turn in one sentence, which is to follow `praise`."""
        flaws = self.say("and").join(self._flaw(d, better, worse, brief=True) for d in differences)
        move, points = self.first_move(worse), self.points(worse, worse.points)
        key = "tempting" if worse.points > better.points and better.is_exact else "contrast"
        return sentence(self.say(key, move=move, points=points, flaws=flaws))

    def final_score(self, outcome: Outcome) -> str:
        return sentence(self._clause("final", "better", outcome.score, outcome))

    def _flaw(self, found: Difference, better: Outcome, worse: Outcome, brief: bool = False) -> str:
        """With `brief`, the clause leaves out what the sentence before it has said."""
        if found.kind == "points":
            return self.say("points.worse", points=self.points(better, found.better - found.worse))
        kind = "pile" if brief and found.kind in _PILE_KINDS else found.kind
        return self._clause(kind, "worse", found.worse, worse, brief)

    def _clause(self, kind: str, side: str, n: int, outcome: Outcome, brief: bool = False) -> str:
        """Say that the "better" or the "worse" turn has `n` of the quantity `kind`.

        Every text gets the same values, and uses those that it needs.
        """
        rules, pile = outcome.rules, len(outcome.pile)
        extra_marbles = 2 if kind == "huge" else 1  # beyond the smallest set that pops
        sure_tokens = min(*rules.token_awards[extra_marbles:], outcome.tokens_in_pile)
        share = "none" if n == 0 else "all" if n == pile else "some" if side == "better" else "few"
        solo_cards = outcome.game.solo_order[outcome.solo_done :]
        has_zero_form = n == 0 and kind in _KINDS_WITH_ZERO_FORM[side]
        return self.say(
            f"{kind}.{side}None" if has_zero_form else f"{kind}.{side}",
            n=n,
            cards=self.say(f"cards.{share}", count=n, n=pile),
            size=rules.min_size + extra_marbles,
            prize=self.say("prize", n=sure_tokens) if sure_tokens else "",
            points=self.points(outcome, n),
            cells=rules.width * rules.height,
            marbles=outcome.runway.marble_count,
            card=_best_face_up_slot(outcome, kind) + 1,
            color=color_name(solo_cards[0]) if solo_cards else "",
            aside=self.say("aside") if outcome.tokens_held and not brief else "",
        )


def _best_face_up_slot(outcome: Outcome, kind: str) -> int:
    """Find the card that could pop the longest chain for "readyChain", or else the largest set."""

    def value(slot: int) -> int:
        potential = outcome.potential(outcome.cards_left[slot])
        return potential.longest_chain if kind == "readyChain" else potential.largest_set

    return max(outcome.cards_left, key=value, default=0)


def sentence(clause: str) -> str:
    """Give a clause a capital letter and a full stop."""
    return f"{clause[0].upper()}{clause[1:]}."
