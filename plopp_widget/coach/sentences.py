"""Put moves, turns and their differences into words.

The texts are under [moveName] and [reason] in the language files. Cards and columns count from 1,
as on the table.
"""

from collections.abc import Sequence

from ..engine.colors import color_name
from ..engine.events import Dropped, Popped, PopWanted
from ..engine.moves import Drop, Pop, Redeem, Take
from ..engine.record import Step
from ..locales import say
from .differences import Difference
from .turn_results import TurnResult

# The kinds of difference that count cards in the pile.
_PILE_KINDS = "pop", "large", "huge", "chain", "soloNext", "fit"
# The kinds that have a separate sentence for a count of 0, such as "stars.worseNone".
_KINDS_WITH_ZERO_FORM = {
    "better": ("tip", "spent", "walled", "full"),
    "worse": ("solo", "stars", "won", "jokers", "ready", "jam", "pile"),
}


def move_name(step: Step, language: str | None = None) -> str:
    """Return a name such as "card 2 turned 90° in columns 3–4"."""
    match step.move:
        case Drop(card, rotation, _):
            key, columns = "turned" if rotation else "drop", _columns(step)
            return say(
                f"moveName.{key}", language, card=card + 1, degrees=rotation, columns=columns
            )
        case Redeem(color, _):
            return say("moveName.redeem", language, color=color_name(color), columns=_columns(step))
        case Pop(color, _):
            return say("moveName.pop", language, color=color_name(color), columns=_columns(step))
        case Take(color):
            return say("moveName.take", language, color=color_name(color))
    return say("moveName.tip", language)


def _columns(step: Step) -> str:
    """Name the columns that the chosen set or the dropped marbles cover."""
    if isinstance(step.move, Pop) and isinstance(wanted := step.before.wanted, PopWanted):
        color, cell = step.move.color, step.move.cell
        cells = next(
            each.cells for each in wanted.sets if each.color == color and cell in each.cells
        )
    else:
        cells = tuple(c for e in step.events if isinstance(e, Dropped) for c, _ in e.marbles)
    columns = [column + 1 for _, column in cells]
    first, last = min(columns), max(columns)
    return say("moveName.columns", n=last - first + 1, first=first, last=last)


def pops_name(drops: Sequence[Sequence[Popped]], language: str | None) -> str:
    """Name the pops of each drop, such as "4 red, then a chain of 3 blue and 3 yellow"."""
    names = []
    for pops in drops:
        *earlier, last = (
            say("moveName.set", language, n=pop.size, color=color_name(pop.color)) for pop in pops
        )
        chain = say("moveName.chain", language, sets=", ".join(earlier), last=last)
        names.append(chain if earlier else last)
    return say("moveName.then", language).join(names)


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
        return self.say("exactly" if turn.is_exact else "atLeast", n=n)

    def summary(self, turn: TurnResult) -> str:
        """Say what the turn pops and scores."""
        points = self.points(turn, turn.points)
        if drops := turn.pops_by_drop:
            what = self.say("pops", sets=pops_name(drops, self.language), points=points)
        else:
            what = self.say("scores", points=points) if turn.points else self.say("popsNothing")
        card_comes_later = any(isinstance(move, Drop) for move in turn.line[1:])
        key = "begins" if card_comes_later else "does"
        return as_sentence(self.say(key, move=self.first_move(turn), what=what))

    def praise(self, better: TurnResult, differences: Sequence[Difference]) -> str:
        """Summarise the better turn, and state its advantages."""
        if not differences:
            return f"{self.summary(better)} {self.say('unclear.better')}"
        advantages = (
            as_sentence(self._clause(each.kind, "better", each.better, better))
            for each in differences
            if each.kind != "points"  # the summary already states the points
        )
        return " ".join([self.summary(better), *advantages])

    def blame(
        self, better: TurnResult, worse: TurnResult, differences: Sequence[Difference]
    ) -> str:
        """Summarise the worse turn, and state its flaws."""
        return f"{self.summary(worse)} {self.flaws(better, worse, differences)}"

    def flaws(
        self, better: TurnResult, worse: TurnResult, differences: Sequence[Difference]
    ) -> str:
        """State the flaws of the worse turn, without naming the better move."""
        flaws = (as_sentence(self._flaw(each, better, worse)) for each in differences)
        return " ".join(flaws) or self.say("unclear.worse")

    def contrast(
        self, better: TurnResult, worse: TurnResult, differences: Sequence[Difference]
    ) -> str:
        """State the flaws of the worse turn in one sentence, which is to follow `praise`."""
        flaws = self.say("and").join(self._flaw(d, better, worse, brief=True) for d in differences)
        move, points = self.first_move(worse), self.points(worse, worse.points)
        key = "tempting" if worse.points > better.points and better.is_exact else "contrast"
        return as_sentence(self.say(key, move=move, points=points, flaws=flaws))

    def final_score(self, turn: TurnResult) -> str:
        return as_sentence(self._clause("final", "better", turn.score, turn))

    def _flaw(
        self, found: Difference, better: TurnResult, worse: TurnResult, brief: bool = False
    ) -> str:
        """With `brief`, the clause leaves out what the sentence before it has said."""
        if found.kind == "points":
            return self.say("points.worse", points=self.points(better, found.better - found.worse))
        kind = "pile" if brief and found.kind in _PILE_KINDS else found.kind
        return self._clause(kind, "worse", found.worse, worse, brief)

    def _clause(self, kind: str, side: str, n: int, turn: TurnResult, brief: bool = False) -> str:
        """Say that the "better" or the "worse" turn has `n` of the quantity `kind`.

        Every text gets the same values, and uses those that it needs.
        """
        rules, pile = turn.rules, len(turn.pile)
        extra_marbles = 2 if kind == "huge" else 1  # beyond the smallest set that pops
        sure_tokens = min(*rules.token_awards[extra_marbles:], turn.tokens_in_pile)
        share = "none" if n == 0 else "all" if n == pile else "some" if side == "better" else "few"
        solo_cards = turn.game.solo_order[turn.solo_done :]
        has_zero_form = n == 0 and kind in _KINDS_WITH_ZERO_FORM[side]
        return self.say(
            f"{kind}.{side}None" if has_zero_form else f"{kind}.{side}",
            n=n,
            cards=self.say(f"cards.{share}", count=n, n=pile),
            size=rules.min_size + extra_marbles,
            prize=self.say("prize", n=sure_tokens) if sure_tokens else "",
            points=self.points(turn, n),
            cells=rules.width * rules.height,
            marbles=turn.runway.marble_count,
            card=_best_face_up_slot(turn, kind) + 1,
            color=color_name(solo_cards[0]) if solo_cards else "",
            aside=self.say("aside") if turn.tokens_held and not brief else "",
        )


def _best_face_up_slot(turn: TurnResult, kind: str) -> int:
    """Find the card that could pop the longest chain for "readyChain", or else the largest set."""

    def value(slot: int) -> int:
        potential = turn.potential(turn.cards_left[slot])
        return potential.longest_chain if kind == "readyChain" else potential.largest_set

    return max(turn.cards_left, key=value, default=0)


def as_sentence(clause: str) -> str:
    """Give a clause a capital letter and a full stop."""
    return f"{clause[0].upper()}{clause[1:]}."
