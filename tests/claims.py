"""An independent check of the coach: read its English text, and test each claim on a `Game`.

This module shares no code with the coach and uses only public names. Each `@claim` pairs a regular
expression with a function `(turn, other, match)` that tells whether the matched words are true of
`turn`. `other` is the turn that it is compared with. Words that no claim matches fail the check.
"""

import random
import re
from collections import Counter
from functools import cache, cached_property
from types import SimpleNamespace

from plopp_widget import Drop, Game, Pop, Position, Redeem, Rules, Take, Tip, get_bot

CLAIMS = {}  # the function for each pattern, in the order in which they are tried
VARIANTS = [
    {},
    {"advanced": True},
    {"players": 2},
    {"players": 2, "advanced": True},
    {"players": 4},
    {"solo": "easy"},
    {"solo": "hard", "advanced": True},
    {"players": 3, "rules": Rules(width=4, height=3, token_awards=(0, 2, 1), tokens=(2, 2, 2, 2))},
]


def positions(count, seed=0):
    """Yield games in progress, each with the move that a weak bot made next."""
    rng = random.Random(seed)
    for number in range(count):
        game = Game(seed=rng.getrandbits(32), **VARIANTS[number % len(VARIANTS)])
        bot = get_bot(rng.choice(["random", "novice", "novice", "greedy", "greedy"]))
        bot_rng = SimpleNamespace(integers=rng.randrange)
        while not game.over:
            game.play(bot(game, bot_rng))
        before = rng.randrange(len(game.moves))
        yield game.at(before), game.moves[before]


def check(game, explanation):
    """Assert that every claim of an explanation is true, and count the claims of each kind."""
    own = Turn(game, explanation.line)
    other = Turn(game, explanation.other_line) if explanation.other_line else None
    text, made = str(explanation), Counter()
    # The text is about the explained turn first, and from one of these places on about the other.
    switch = r" Better: | (?=With )|(?<=\.) (?=[^.]* would score )| (?=The coach rates it about)"
    parts = [part.lower() for part in re.split(switch, text)]
    for turn, compared, words in zip((own, other), (other, own), parts, strict=False):
        for pattern, holds in CLAIMS.items():
            for match in re.finditer(pattern, words):
                assert holds(turn, compared, match), f"untrue: {match[0]!r} in {text!r}"
                made[holds.__name__] += 1
            words = re.sub(pattern, "", words)
        assert not re.sub(r"\b(with|instead|and|but)\b|[ .,]", "", words), (
            f"unchecked: {words!r} in {text!r}"
        )
    if game.turn == game.turns:
        assert not re.search(r"next turn|later|afterwards|\byet\b|pile|risk|could", text), text
    return made


class Turn:
    """A line of moves, played to the end of the turn in the real deal."""

    def __init__(self, game, line):
        self.before, self.after, self.line, self.player = game, game.copy(), line, game.current
        self.events, self.tipped = [], 0
        for move in line:
            assert (self.after.turn, self.after.current) == (game.turn, game.current)
            assert not self.after.over
            if move == Tip():
                self.tipped += self.after.runways[self.player].marble_count
            self.events.append(self.after.play(move))
        assert self.after.over or self.count("CardDrawn"), "the line stops before the turn's end"
        self.spent = [move.color for move in line if isinstance(move, Redeem)]
        assert not Counter(self.spent) - Counter(game.tokens[self.player]), "an unseen token"
        self.runway = self.after.runways[self.player]
        old, new = (each.score_parts[self.player] for each in (game, self.after))
        self.points = new.cards + new.stars - old.cards - old.stars
        self.used_slot = next((move.card for move in line if isinstance(move, Drop)), None)
        self.cards_left = [c for slot, c in enumerate(game.cards) if c and slot != self.used_slot]
        self.last_pile_test = None  # the test that a later "those cards could do that" refers to

    def events_named(self, name):
        return [e for events in self.events for e in events if type(e).__name__ == name]

    def count(self, name):
        return len(self.events_named(name))

    @cached_property
    def pile(self):
        drawn = [e.card for s in self.before.steps for e in s.events if hasattr(e, "card")]
        seen = Counter(map(str, [*self.before.at(0).cards, *drawn]))
        return list((Counter(self.before.rules.cards) - seen).elements())

    def ways(self, card):
        return _ways(self.runway, str(card), self.before.rules)

    def largest_set(self, card):
        return max((pop.size for pops in self.ways(card) for pop in pops), default=0)

    def can_chain(self, card):
        return any(len(pops) > 1 for pops in self.ways(card))


@cache
def _ways(runway, card, rules):
    """Return the pops for each way to drop a card on a runway."""

    def endings(game):
        if game.over:
            yield game.pops
        for move in game.legal_moves():
            if move != Tip():
                yield from endings(game.after(move))

    start = Position(runways=[runway], cards=[card], turns=1)
    return list(endings(Game(seed=0, rules=rules, start=start)))


def claim(pattern):
    return lambda holds: CLAIMS.setdefault(pattern, holds)


def number(word):
    return int({"no": 0, "none": 0, "a": 1, "an": 1, "one": 1}.get(word, word))


def agrees(actual, at_least, said):
    """Check the two groups of `POINTS` against the actual points."""
    return actual >= int(said) if at_least else actual == int(said)


COLOR, POINTS = "(blue|yellow|red|purple)", r"(at least )?(\d+) points?"
COLUMNS, TOKEN_NOTE = r"columns? (\d+)(?:–(\d+))?", r"(?: \(not counting your tokens\))?"
CARDS = r"(?:(?:only )?(\d+|none) of the|(all)) (\d+) cards in the pile"


def covers(cells, first, last):
    """Check the two groups of `COLUMNS` against the columns of some cells."""
    columns = [column + 1 for _, column in cells]
    return (min(columns), max(columns)) == (int(first), int(last or first))


def landed(turn):
    return [cell for cell, _ in turn.events[0][0].marbles]


@claim(rf"card (\d)(?: turned (\d+)°)? in {COLUMNS}")
def card_name(turn, _, m):
    is_named = (turn.line[0].card + 1, turn.line[0].rotation) == (int(m[1]), int(m[2] or 0))
    return is_named and covers(landed(turn), m[3], m[4])


@claim(rf"a {COLOR} token in column (\d+)")
def token_name(turn, _, m):
    return turn.line[0] == Redeem(m[1], int(m[2]) - 1)


@claim(rf"choosing the {COLOR} set in {COLUMNS}")
def choice_name(turn, _, m):
    popped = turn.events[0][0]
    return (
        isinstance(turn.line[0], Pop) and popped.color == m[1] and covers(popped.cells, m[2], m[3])
    )


@claim(rf"the extra point card in the {COLOR} row")
def extra_card_name(turn, _, m):
    return turn.line[0] == Take(m[1])


@claim("tipping the runway out")
def tip_name(turn, _, m):
    return turn.line[0] == Tip()


@claim("begins a turn that")
def card_comes_later(turn, _, m):
    return isinstance(turn.line[0], Redeem | Tip | Pop | Take) and turn.used_slot is not None


@claim(rf"pops ((?:\d|a chain)[^.]*) for {POINTS}")
def pops(turn, _, m):
    said = [re.findall(rf"(\d+) {COLOR}", drop) for drop in m[1].split(", then ")]
    real = []
    for popped in turn.events_named("Popped"):
        real += [[]] * (popped.link == 1 or not real)
        real[-1].append((str(popped.size), popped.color))
    chains = sum(len(drop) > 1 for drop in real)
    return said == real and m[1].count("chain") == chains and agrees(turn.points, m[2], m[3])


@claim("pops nothing")
def pops_nothing(turn, _, m):
    return not turn.count("Popped") and not turn.points


@claim(rf"(?:scores|would score) {POINTS}(?: in this turn)?")
def scores(turn, _, m):
    return agrees(turn.points, m[1], m[2])


@claim(rf"you score {POINTS} less in this turn")
def fewer_points(turn, other, m):
    return agrees(other.points - turn.points, m[1], m[2]) and int(m[2]) > 0


@claim(rf"you finish (lower, )?with {POINTS}")
def final_score(turn, other, m):
    score = turn.after.scores[turn.player]
    is_lower = not m[1] or score < other.after.scores[turn.player]
    return turn.before.turn == turn.before.turns and agrees(score, m[2], m[3]) and is_lower


@claim(r"(?:that completes|you complete(?: only)?) (\w+) solo cards?")
def solo_card(turn, _, m):
    return turn.after.solo_done - turn.before.solo_done == number(m[1])


@claim(
    r"the chains? wins? (\w+) stars? and (\w+) extra point cards?|you win(?: only)? (\w+) stars?"
)
def stars(turn, _, m):
    won = turn.after.stars[turn.player] - turn.before.stars[turn.player]
    return all(won == number(word) for word in m.groups() if word)


@claim(
    r"(?:that wins|you win(?: only)?) (\w+) tokens?"
    r"(?:, which (?:is a|are) free marbles? for later)?"
)
def tokens_won(turn, _, m):
    held = [len(each.tokens[turn.player]) for each in (turn.before, turn.after)]
    return held[1] - held[0] + len(turn.spent) == number(m[1])


@claim(r"you (?:spend only|use up) (\w+) tokens?|you save your tokens for later")
def tokens_spent(turn, _, m):
    return len(turn.spent) == number(m[1] or "no") and turn.before.tokens[turn.player]


@claim(
    r"you tip the runway out and lose its (\d+)? ?marbles?|you need not tip the runway out"
    r"|you lose only (\w+) marbles? when you tip"
)
def forced_tip(turn, _, m):
    return turn.tipped == (0 if "need not" in m[0] else number(m[1] or m[2] or "one"))


@claim(r"you take a card with(?: only)? (\w+) marbles?(?:, and more marbles make more sets)?")
def card_size(turn, _, m):
    return len(re.findall("[A-Z]", str(turn.before.cards[turn.used_slot]))) == number(m[1])


def pile_count_is_true(turn, m, passes):
    """Check the words that `CARDS` matched against the cards in the pile that pass a test."""
    turn.last_pile_test = passes
    said = len(turn.pile) if m[2] else number(m[1])
    return int(m[3]) == len(turn.pile) and said == sum(passes(turn, card) for card in turn.pile)


@claim(
    rf"next turn, {CARDS} could pop a set of (\d) or more(?: and win (\w+) tokens?)?{TOKEN_NOTE}"
)
def pile_large_sets(turn, _, m):
    rules, size = turn.before.rules, int(m[4])
    won = sum(type(e).__name__ == "TokenWon" for step in turn.after.steps for e in step.events)
    prize = min(*rules.token_awards[size - rules.min_size :], sum(rules.tokens) - won)
    is_counted = pile_count_is_true(turn, m, lambda t, card: t.largest_set(card) >= size)
    return is_counted and (not m[5] or number(m[5]) == prize)


@claim(rf"next turn, {CARDS} could pop a set{TOKEN_NOTE}")
def pile_pops(turn, _, m):
    return pile_count_is_true(turn, m, lambda t, card: t.largest_set(card) > 0)


@claim(rf"next turn, {CARDS} could pop a chain(?: and win a star)?{TOKEN_NOTE}")
def pile_chains(turn, _, m):
    return pile_count_is_true(turn, m, Turn.can_chain) and turn.before.advanced


@claim(rf"next turn, {CARDS} could complete the {COLOR} solo card{TOKEN_NOTE}")
def pile_solo_cards(turn, _, m):
    def completes(t, card):
        pops = (pop for way in t.ways(card) for pop in way)
        return any(pop.color == m[4] and pop.size > t.before.rules.min_size for pop in pops)

    is_next = turn.after.solo_order[turn.after.solo_done] == m[4]
    return is_next and pile_count_is_true(turn, m, completes)


@claim(rf"next turn, {CARDS} could still be dropped{TOKEN_NOTE}")
def pile_fits(turn, _, m):
    return pile_count_is_true(turn, m, lambda t, card: bool(t.ways(card)))


@claim(r"(?:only )?(\d+|none) of those cards could then do that")
def pile_in_comparison(turn, other, m):
    return number(m[1]) == sum(other.last_pile_test(turn, card) for card in turn.pile)


@claim(
    rf"the runway is jammed(?: for the cards left face up, and {CARDS}"
    rf"|: no card, face up or in the pile,) would fit{TOKEN_NOTE}"
    r", so you risk having to tip out (\d+) marbles"
)
def jam(turn, _, m):
    fitting = sum(bool(turn.ways(card)) for card in turn.pile)
    is_jammed = not any(map(turn.ways, turn.cards_left)) and fitting == number(m[1] or "no")
    return (
        is_jammed and m[3] in (None, str(len(turn.pile))) and turn.runway.marble_count == int(m[4])
    )


@claim("the runway stays open: a card that is left face up still fits")
def no_jam(turn, _, m):
    return any(map(turn.ways, turn.cards_left))


@claim(rf"card (\d) stays face up, and could pop a (?:set of (\d+)|chain) next turn{TOKEN_NOTE}")
def face_up_card_pops(turn, _, m):
    card = turn.after.cards[int(m[1]) - 1]
    can = turn.largest_set(card) == int(m[2]) if m[2] else turn.can_chain(card)
    stays = int(m[1]) - 1 != turn.used_slot and card in turn.cards_left
    return turn.before.players == 1 and stays and can


@claim(
    r"the cards left face up could pop "
    rf"(?:a set of (\d+) at most|(nothing|no chain) next turn){TOKEN_NOTE}"
)
def face_up_cards_pop_less(turn, _, m):
    if m[2] == "no chain":
        return not any(map(turn.can_chain, turn.cards_left))
    return max(map(turn.largest_set, turn.cards_left), default=0) == int(m[1] or 0)


@claim(
    r"(\w+) jokers? lies? on your runway afterwards, and counts? as any colour"
    r"|you are left with(?: only)? (\w+) jokers?"
)
def jokers(turn, _, m):
    return "".join(turn.runway.rows).count("W") == number(m[1] or m[2])


@claim(
    r"(?:only )?(\w+) marbles? ends? up walled in"
    r"(?:, where no new marble can join (?:it|them)|: new marbles can reach every group)"
)
def walled_in(turn, _, m):
    """For each colour, fill all gaps with it, and count its marbles in groups with no new one."""
    rows, walled = turn.runway.rows, 0
    for letter in "BYRP":
        for group in type(turn.runway)("/".join(rows).replace(".", letter)).sets(1):
            old = [rows[row][column] for row, column in group.cells]
            walled += old.count(letter) * (group.color.letter == letter and "." not in old)
    return walled == number(m[1])


@claim(
    r"(?:only )?(\w+) columns? (?:is|are) full afterwards(?:, which leaves cards less room)?"
    r"|every column still has room afterwards"
)
def full_columns(turn, _, m):
    return len(turn.runway.rows[0].replace(".", "")) == number(m[1] or "no")


@claim(r"your runway (gets crowded|has more room afterwards), with (\d+) of its (\d+) places taken")
def crowded(turn, other, m):
    letters = "".join(turn.runway.rows)
    is_fuller = turn.runway.marble_count > other.runway.marble_count
    is_counted = (len(letters.replace(".", "")), len(letters)) == (int(m[2]), int(m[3]))
    return is_counted and is_fuller == (m[1] == "gets crowded")


@claim(r"the coach rates (?:this move highest|this higher|this lower), but cannot tell why")
def cannot_tell(turn, _, m):
    return True


@claim(r"the coach rates (?:it about as high as its first choice|all other moves about as high)")
def about_as_good(turn, _, m):
    return len(turn.before.legal_moves()) > 1


@claim("there is no other move")
def only_move(turn, _, m):
    return len(turn.before.legal_moves()) == 1
