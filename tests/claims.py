"""An independent check of the coach: it reads the English text and tries each claim on a `Game`.

It shares no code with the coach, uses public names alone, and fails on words that it cannot check.
"""

import random
import re
from collections import Counter
from functools import cache, cached_property

from plopp_widget import Drop, Game, Pop, Position, Redeem, Rules, Take, Tip, get_bot

CLAIMS = {}
SETTINGS = [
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
    """Games in progress, each with the move that a weak player makes next."""
    rng = random.Random(seed)
    for number in range(count):
        game = Game(seed=rng.getrandbits(32), **SETTINGS[number % len(SETTINGS)])
        bot = get_bot(rng.choice(["random", "novice", "novice", "greedy", "greedy"]))
        dice = type("Dice", (), {"integers": staticmethod(rng.randrange)})
        while not game.over:
            game.play(bot(game, dice))
        before = rng.randrange(len(game.moves))
        yield game.at(before), game.moves[before]


def check(game, explanation):
    """How often each kind of claim was made. An untrue one raises `AssertionError`."""
    own = Turn(game, explanation.line)
    other = Turn(game, explanation.other_line) if explanation.other_line else None
    text, made = str(explanation), Counter()
    parts = r" Better: | (?=With )|(?<=\.) (?=[^.]* would score )| (?=The coach rates it about)"
    for turn, rival, words in zip((own, other), (other, own), re.split(parts, text), strict=False):
        words = words.lower()
        for pattern, holds in CLAIMS.items():
            for match in re.finditer(pattern, words):
                assert holds(turn, rival, match), f"untrue: {match[0]!r} in {text!r}"
                made[holds.__name__] += 1
            words = re.sub(pattern, "", words)
        assert not re.sub(r"\b(with|instead|and|but)\b|[ .,]", "", words), (
            f"unchecked: {words!r} in {text!r}"
        )
    if game.turn == game.turns:
        assert not re.search(r"next turn|later|afterwards|\byet\b|pile|risk|could", text), text
    return made


class Turn:
    """A line, played in the real deal."""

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
        self.used = next((move.card for move in line if isinstance(move, Drop)), None)
        self.staying = [c for slot, c in enumerate(game.cards) if c and slot != self.used]
        self.asked = None  # what the last count of the pile's cards was about

    def of_kind(self, name):
        return [e for events in self.events for e in events if type(e).__name__ == name]

    def count(self, name):
        return len(self.of_kind(name))

    @cached_property
    def pile(self):
        drawn = [e.card for s in self.before.steps for e in s.events if hasattr(e, "card")]
        seen = Counter(map(str, [*self.before.at(0).cards, *drawn]))
        return list((Counter(self.before.rules.cards) - seen).elements())

    def ways(self, card):
        return _ways(self.runway, str(card), self.before.rules)

    def largest(self, card):
        return max((pop.size for pops in self.ways(card) for pop in pops), default=0)

    def chains(self, card):
        return any(len(pops) > 1 for pops in self.ways(card))


@cache
def _ways(runway, card, rules):
    """The pops of each way to drop a card."""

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
    return actual >= int(said) if at_least else actual == int(said)


COLOR, POINTS = "(blue|yellow|red|purple)", r"(at least )?(\d+) points?"
COLUMNS, ASIDE = r"columns? (\d+)(?:–(\d+))?", r"(?: \(not counting your tokens\))?"
CARDS = r"(?:(?:only )?(\d+|none) of the|(all)) (\d+) cards in the pile"


def covers(cells, first, last):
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
def goes_on(turn, _, m):
    return isinstance(turn.line[0], Redeem | Tip | Pop | Take) and turn.used is not None


@claim(rf"pops ((?:\d|a chain)[^.]*) for {POINTS}")
def pops(turn, _, m):
    said = [re.findall(rf"(\d+) {COLOR}", drop) for drop in m[1].split(", then ")]
    real = []
    for popped in turn.of_kind("Popped"):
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
def fewer_points(turn, rival, m):
    return agrees(rival.points - turn.points, m[1], m[2]) and int(m[2]) > 0


@claim(rf"you finish (lower, )?with {POINTS}")
def final_score(turn, rival, m):
    score = turn.after.scores[turn.player]
    is_lower = not m[1] or score < rival.after.scores[turn.player]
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
    return len(re.findall("[A-Z]", str(turn.before.cards[turn.used]))) == number(m[1])


def counted(turn, m, passes):
    turn.asked = passes
    said = len(turn.pile) if m[2] else number(m[1])
    return int(m[3]) == len(turn.pile) and said == sum(passes(turn, card) for card in turn.pile)


@claim(rf"next turn, {CARDS} could pop a set of (\d) or more(?: and win (\w+) tokens?)?{ASIDE}")
def coming_large_sets(turn, _, m):
    rules, size = turn.before.rules, int(m[4])
    won = sum(type(e).__name__ == "TokenWon" for step in turn.after.steps for e in step.events)
    prize = min(*rules.token_awards[size - rules.min_size :], sum(rules.tokens) - won)
    return counted(turn, m, lambda t, card: t.largest(card) >= size) and prize == number(
        m[5] or str(prize)
    )


@claim(rf"next turn, {CARDS} could pop a set{ASIDE}")
def coming_pops(turn, _, m):
    return counted(turn, m, lambda t, card: t.largest(card) > 0)


@claim(rf"next turn, {CARDS} could pop a chain(?: and win a star)?{ASIDE}")
def coming_chains(turn, _, m):
    return counted(turn, m, Turn.chains) and turn.before.advanced


@claim(rf"next turn, {CARDS} could complete the {COLOR} solo card{ASIDE}")
def coming_solo_cards(turn, _, m):
    def completes(t, card):
        pops = (pop for way in t.ways(card) for pop in way)
        return any(pop.color == m[4] and pop.size > t.before.rules.min_size for pop in pops)

    return turn.after.solo_order[turn.after.solo_done] == m[4] and counted(turn, m, completes)


@claim(rf"next turn, {CARDS} could still be dropped{ASIDE}")
def coming_fits(turn, _, m):
    return counted(turn, m, lambda t, card: bool(t.ways(card)))


@claim(r"(?:only )?(\d+|none) of those cards could then do that")
def fewer_coming(turn, rival, m):
    return number(m[1]) == sum(rival.asked(turn, card) for card in turn.pile)


@claim(
    rf"the runway is jammed(?: for the cards left face up, and {CARDS}"
    rf"|: no card, face up or in the pile,) would fit{ASIDE}"
    r", so you risk having to tip out (\d+) marbles"
)
def jam(turn, _, m):
    fitting = sum(bool(turn.ways(card)) for card in turn.pile)
    is_jammed = not any(map(turn.ways, turn.staying)) and fitting == number(m[1] or "no")
    return (
        is_jammed and m[3] in (None, str(len(turn.pile))) and turn.runway.marble_count == int(m[4])
    )


@claim("the runway stays open: a card that is left face up still fits")
def no_jam(turn, _, m):
    return any(map(turn.ways, turn.staying))


@claim(rf"card (\d) stays face up, and could pop a (?:set of (\d+)|chain) next turn{ASIDE}")
def ready_card(turn, _, m):
    card = turn.after.cards[int(m[1]) - 1]
    can = turn.largest(card) == int(m[2]) if m[2] else turn.chains(card)
    return turn.before.players == 1 and int(m[1]) - 1 != turn.used and card in turn.staying and can


@claim(
    r"the cards left face up could pop "
    rf"(?:a set of (\d+) at most|(nothing|no chain) next turn){ASIDE}"
)
def no_ready_card(turn, _, m):
    if m[2] == "no chain":
        return not any(map(turn.chains, turn.staying))
    return max(map(turn.largest, turn.staying), default=0) == int(m[1] or 0)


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
    """Fill every gap with one colour, and see which of its marbles stay apart from the new ones."""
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
def crowded(turn, rival, m):
    letters = "".join(turn.runway.rows)
    is_fuller = turn.runway.marble_count > rival.runway.marble_count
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
