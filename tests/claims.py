"""An independent check of the coach: read its English or German text, and test each claim.

The check shares no code and no text with the coach. `phrases.py` tells whether a claim is true, and
`advantages.py` whether an advantage is a net one. Words that no phrase matches fail the check.
"""

import re
from collections import Counter

from advantages import IS_NET
from phrases import CLAIMS
from turns import Turn

# A text is about one turn first, and from one of these places on about the other.
SWITCH = {
    "en": r" better: | the coach’s first choice: |(?<=\.) (?=[^.]* (?:is weaker:|would give) )",
    "de": r" besser: | die erste wahl des coachs: |(?<=\.) (?=[^.]* (?:ist schwächer,|brächte) )",
}
CONJUNCTIONS = {"en": r"\b(and|but|is weaker)\b", "de": r"\b(und|aber|ist schwächer, denn)\b"}


def check(game, explanation, language="en"):
    """Check an `Explanation` as `check_text` does, and that its labels fit its text."""
    turns = [Turn(game, line) for line in (explanation.line, explanation.other_line) if line]
    for turn in turns:
        assert not Counter(turn.spent) - Counter(game.tokens[turn.player]), "an unseen token"
    made = check_text(explanation.text, language, *turns)
    named = [set(each.kinds) for each in CLAIMS if each.kinds and made[each.holds.__name__]]
    assert all(kinds.intersection(explanation.kinds) for kinds in named), explanation
    for kind in explanation.kinds:
        assert any(kind in kinds for kinds in named), f"{kind} is not named in {explanation}"
        better, worse = turns[::-1] if explanation.loss else turns
        assert IS_NET[kind](better, worse), f"not net: {kind} in {explanation}"
    return made


def check_text(text, language, own, other=None):
    """Assert that every claim is true and every advantage a net one. Count the claims by name."""
    made, parts = Counter(), re.split(SWITCH[language], text.lower())
    assert len(parts) <= 2, text
    for turn, compared, words in zip((own, other), (other, own), parts, strict=False):
        for patterns, holds, kinds, is_flaw in CLAIMS:
            for match in re.finditer(patterns[language], words):
                assert holds(turn, compared, match), f"untrue: {match[0]!r} in {text!r}"
                better, worse = (compared, turn) if is_flaw else (turn, compared)
                is_net = not kinds or any(IS_NET[kind](better, worse) for kind in kinds)
                assert is_net, f"not net: {match[0]!r} in {text!r}"
                made[holds.__name__] += 1
            words = re.sub(patterns[language], "", words)
        rest = re.sub(CONJUNCTIONS[language], "", words)
        assert not rest.strip(" .,:"), f"unchecked: {rest!r} in {text!r}"
    if own.is_last:
        assert not re.search(r"next turn|\byet\b|pile|noch keine|stapel", text.lower()), text
    return made
