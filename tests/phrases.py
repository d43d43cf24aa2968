"""Every phrase of the coach in English and in German, with a test of whether it is true.

Each `@claim` pairs two regular expressions with a function `(turn, other, match)` that tells
whether the matched words are true of `turn`. `other` is the turn that it is compared with. An
`@advantage` or a `@flaw` compares the two, and names the labels that it can stand for.
"""

import re
from collections.abc import Callable
from itertools import combinations
from typing import NamedTuple

from advantages import (
    IS_NET,
    card_counts,
    chains,
    completes_solo_card,
    count_cards,
    fits,
    largest_ready_set,
    pops_at_least,
)

from plopp_widget import Color, Drop, Pop, Redeem, Take, Tip, explain, rank_moves


class Claim(NamedTuple):
    patterns: dict[str, str]  # by language
    holds: Callable
    kinds: tuple[str, ...]  # if it compares the turns, the labels that it can stand for
    is_flaw: bool  # whether it is said of the worse turn


CLAIMS = []  # in the order in which they are tried


def claim(english, german, kinds=(), is_flaw=False):
    def register(holds):
        CLAIMS.append(Claim({"en": english, "de": german}, holds, kinds, is_flaw))
        return holds

    return register


def advantage(kinds, english, german):
    return claim(english, german, tuple(kinds.split()))


def flaw(kinds, english, german):
    return claim(english, german, tuple(kinds.split()), is_flaw=True)


# The parts that the patterns share. Each reads both languages' words, and a function checks it.

NUMBER = r"(?P<n>\d+|an?|one|no|none|eine?n?|keine?[nr]?)"
INSTEAD = r"(?: (?:instead of|statt) (?P<best>\d+))?"
POINTS = r"(?P<bound>at least |mindestens |at most |höchstens )?(?P<n>\d+) (?:points?|punkte?)\b"
COLUMNS = r"(?:columns?|spalte) (?P<first>\d+)(?:–(?P<last>\d+))?"
TOKENS = (
    r"(?:(?P<with>, even with a token| trotz bonusplättchen)"
    r"|(?P<without> without tokens| ohne bonusplättchen))?"
)
CARDS_EN = r"(?:only )?(?P<n>\d+|none|no) (?:card|of the (?P<pile>\d+) cards) in the pile"
CARDS_DE = r"mit (?:nur )?(?P<n>\d+|keiner) (?:karte|der (?P<pile>\d+) karten) im stapel"
VERSUS_EN = r" \((?P<best>\d+) after the best move\)"
VERSUS_DE = r" \(nach dem besten zug mit (?P<best>\d+)\)"
COLOR_EN = "(?P<color>blue|yellow|red|purple)"
GERMAN_COLORS = {"blau": "blue", "gelb": "yellow", "rot": "red", "lila": "purple"}


def german_color(ending):
    """A colour with this adjective ending. "Lila" takes none."""
    return f"(?P<color>(?:blau|gelb|rot){ending}|lila)"


def color(word):
    return Color(next((GERMAN_COLORS[stem] for stem in GERMAN_COLORS if stem in word), word))


def number(word):
    return int(word) if word.isdigit() else 0 if word.startswith(("no", "kein")) else 1


def agrees(values, m):
    """Check `POINTS` against the values that the deals give."""
    said, bound = int(m["n"]), (m["bound"] or "").strip()
    if bound in ("at least", "mindestens"):
        return min(values) >= said
    return max(values) <= said if bound else set(values) == {said}


def counts_agree(own, others, m):
    """Check `NUMBER` and `INSTEAD`. The other turn's count may be left out only beside a 0."""
    return number(m["n"]) == own and (int(m["best"]) == others if m["best"] else 0 in (own, others))


def covers(cells, m):
    """Check `COLUMNS` against the columns of some cells."""
    columns = [column + 1 for _, column in cells]
    return (min(columns), max(columns)) == (int(m["first"]), int(m["last"] or m["first"]))


def token_note_is_true(worse, better, m):
    """Check `TOKENS`: a spare token is said to count, and other tokens to be left out."""
    has_spare = worse.tokens > better.tokens
    return (bool(m["with"]), bool(m["without"])) == (has_spare, better.tokens > 0 and not has_spare)


def pile_counts_agree(worse, better, m, test):
    """Check the words about cards in the pile, and `TOKENS`."""
    (high, low), _ = card_counts(better, worse, test)
    said = int(m["best"]), number(m["n"]), int(m["pile"] or 1)
    return said == (high, low, len(worse.pile)) and token_note_is_true(worse, better, m)


def kind_of_size(turn, m):
    return {1: "large", 2: "huge"}.get(int(m["size"]) - turn.before.rules.min_size)


# The moves


@claim(r"\(then ([^)]*)\)", r"\(danach ([^)]*)\)")
def later_moves(turn, _, m):
    if m[1] in ("the rest of the chain", "der rest der kette"):
        return isinstance(turn.line[0], Take) and all(pop.link > 2 for pop in turn.pops)
    said = []
    for words in re.split(", | and | und ", m[1]):
        if found := re.fullmatch(rf"{NUMBER} (tokens?|bonusplättchen)", words):
            said += ["token"] * number(found["n"])
        elif found := re.fullmatch(r"(?:card|karte) (\d)", words):
            said.append(f"card {int(found[1]) - 1}")
        else:
            said.append({"tipping": "tip", "auskippen": "tip"}.get(words, words))
    names = {Redeem: "token", Tip: "tip", Drop: f"card {turn.slot}"}
    real = [names[type(move)] for move in turn.line[1:] if type(move) in names]
    return sorted(said) == sorted(real)


@claim(
    rf"card (\d)(?: \(turned (\d+)°\))? in {COLUMNS}",
    rf"karte (\d)(?: \(um (\d+)° gedreht\))? in {COLUMNS}",
)
def card_name(turn, _, m):
    move, landed = turn.line[0], [cell for cell, _ in turn.events[0][0].marbles]
    return (move.card + 1, move.rotation) == (int(m[1]), int(m[2] or 0)) and covers(landed, m)


@claim(
    rf"a {COLOR_EN} token in column (\d+)",
    rf"ein {german_color('es')} bonusplättchen in spalte (\d+)",
)
def token_name(turn, _, m):
    return turn.line[0] == Redeem(color(m["color"]), int(m[2]) - 1)


@claim(
    rf"choosing the {COLOR_EN} set in {COLUMNS}",
    rf"die wahl der {german_color('en')} gruppe in {COLUMNS}",
)
def choice_name(turn, _, m):
    popped = turn.events[0][0]
    is_named = isinstance(turn.line[0], Pop) and popped.color == color(m["color"])
    return is_named and covers(popped.cells, m)


@claim(
    rf"the extra point card from the {COLOR_EN} row",
    rf"die weitere punktekarte aus der {german_color('en')} reihe",
)
def extra_card_name(turn, _, m):
    return turn.line[0] == Take(color(m["color"]))


@claim("tipping the runway out", "das auskippen der rollbahn")
def tip_name(turn, _, m):
    return turn.line[0] == Tip()


# What a turn pops and scores


@claim(rf"pops (\d+) sets for {POINTS}", rf"lässt (\d+) gruppen ploppen und bringt {POINTS}")
def many_pops(turn, _, m):
    return len(turn.pops) == int(m[1]) and agrees([each.points for each in turn.in_deals], m)


@claim(rf"pops ((?:\d|a chain)[^.]*) for {POINTS}", rf"lässt (\d[^.]*) ploppen und bringt {POINTS}")
def pops(turn, _, m):
    """The parts between the "then"s name the sets that pop, in their order."""
    drops, real = [], []
    for wave in turn.waves:
        drops += [[]] * (wave[0].link == 1 or not drops)
        drops[-1].append(wave)
    for waves in drops:
        if len(waves) > 1 and max(map(len, waves)) == 1:
            real.append(([(pop.size, pop.color) for (pop,) in waves], "chain", 0))
        else:
            real += map(describe_wave, waves)
    said = [read_sets(words) for words in re.split(", then |, dann ", m[1])]
    return said == real and agrees([each.points for each in turn.in_deals], m)


def describe_wave(wave):
    """The sets that pop at one moment, how they pop, and how many marbles are in several."""
    shared = {cell for a, b in combinations(wave, 2) for cell in a.cells if cell in b.cells}
    return [(pop.size, pop.color) for pop in wave], "at once" * (len(wave) > 1), len(shared)


def read_sets(words):
    """Read what `describe_wave` returns, or a chain. It is None if any word is left over."""
    one_set = r"(\d+) (blue|yellow|red|purple|blaue|gelbe|rote|lila)\b"
    found = re.fullmatch(
        rf"(?P<chain>a chain of )?(?:{one_set}(?:, | and | und )?)+(?: kugeln)?"
        r"(?:(?P<kette> als kette)|(?P<once> at once| gleichzeitig))?"
        r"(?: \((?:with|mit) (?P<n>\d+|a|einem) (?:shared jokers?|gemeinsamen jokern?)\))?",
        words,
    )
    if not found:
        return None
    how = "chain" * bool(found["chain"] or found["kette"]) + "at once" * bool(found["once"])
    sets = [(int(n), color(word)) for n, word in re.findall(one_set, words)]
    return sets, how, number(found["n"] or "no")


@claim("makes no set( yet)?", "ergibt (noch )?keine gruppe")
def no_set(turn, _, m):
    return not turn.pops and not turn.points


@claim(
    rf"(?:scores|would give you) {POINTS}(?: this turn)?",
    rf"(?:bringt|brächte in diesem zug) {POINTS}",
)
def scores(turn, _, m):
    return agrees([each.points for each in turn.in_deals], m)


@flaw(
    "final",
    rf"you finish with {POINTS} instead of (?P<best>\d+)(?P<open> or more)?",
    rf"du kommst auf {POINTS} statt auf (?P<open>mindestens )?(?P<best>\d+)",
)
def final_scores(worse, better, m):
    best, said = [each.score for each in better.in_deals], int(m["best"])
    best_agrees = min(best) >= said if m["open"] else set(best) == {said}
    return best_agrees and agrees([each.score for each in worse.in_deals], m)


@claim(rf"you finish with {POINTS}", rf"du hast am ende {POINTS}")
def final_score(turn, _, m):
    return turn.is_last and agrees([each.score for each in turn.in_deals], m)


# First sentences that give no number. They are true if the advantage is a net one.


def opening(kind, better, worse=None):
    """Add the English and German sentence for the better turn, and those for the worse one."""
    for register, side, sentences in (advantage, "better", better), (flaw, "worse", worse):
        if sentences:

            def holds(turn, other, m):
                return True

            holds.__name__ = f"{kind}_{side}"
            register(kind, *(rf"{sentence}\." for sentence in sentences))(holds)


opening(
    "final",
    ("this gives you a higher final score", "so hast du am ende mehr punkte"),
    ("this lowers your final score", "so hast du am ende weniger punkte"),
)
opening(
    "points",
    ("this scores more", "das bringt mehr punkte"),
    ("this misses points", "das lässt punkte liegen"),
)
opening("solo", ("this completes more solo cards", "das erfüllt mehr solokarten"))
opening("stars", ("this wins more stars", "das bringt mehr sternplättchen"))
opening(
    "won",
    ("this leaves you more tokens", "so hast du mehr bonusplättchen"),
    ("this leaves you fewer tokens", "so hast du weniger bonusplättchen"),
)
opening("spent", ("this gets by with fewer tokens", "das kommt mit weniger bonusplättchen aus"))
opening(
    "tip",
    ("this tips out fewer marbles", "so kippst du weniger kugeln aus"),
    ("this throws marbles away", "das verschenkt kugeln"),
)
opening(
    "marbles",
    ("this gives you more marbles to build with", "so bekommst du mehr kugeln zum bauen"),
    ("this gives you fewer marbles to build with", "so bekommst du weniger kugeln zum bauen"),
)
opening(
    "pop",
    ("this prepares your next set", "das bereitet die nächste gruppe vor"),
    ("this makes your next set harder", "das erschwert die nächste gruppe"),
)
opening(
    "chain",
    ("this prepares a chain", "das bereitet eine kette vor"),
    ("this makes it harder to start a chain", "das erschwert eine kette"),
)
opening(
    "soloNext",
    ("this prepares the next solo card", "das bereitet die nächste solokarte vor"),
    ("this makes the next solo card harder", "das erschwert die nächste solokarte"),
)
opening(
    "fit",
    ("this leaves room for more cards", "so passen danach mehr karten"),
    ("this leaves room for fewer cards", "so passen danach weniger karten"),
)
opening(
    "jam",
    ("this keeps your runway open", "das hält deine rollbahn frei"),
    ("this risks a jam", "so droht deine rollbahn zu verstopfen"),
)
opening(
    "readyChain",
    None,
    ("this misses the chance to set up a chain", "das vergibt die chance auf eine kette"),
)
opening(
    "jokers",
    ("this leaves you more jokers", "so hast du mehr joker"),
    ("this leaves you fewer jokers", "so hast du weniger joker"),
)
opening(
    "walled",
    ("this leaves fewer marbles walled in", "so sind weniger kugeln eingemauert"),
    ("this leaves more marbles walled in", "so sind mehr kugeln eingemauert"),
)
opening(
    "crowded",
    ("this leaves you more room", "das lässt dir mehr platz"),
    ("this crowds your runway", "so wird es auf deiner rollbahn eng"),
)
opening(
    "full",
    ("this keeps more columns open", "das hält mehr spalten offen"),
    ("this leaves fewer columns open", "so bleiben weniger spalten offen"),
)


# First sentences that say more. Their numbers must be the net ones.


@advantage("solo", rf"this completes {NUMBER} solo cards?", rf"das erfüllt {NUMBER} solokarten?")
def completes_solo_cards(better, worse, m):
    return better.solo_cards == better.solo_cards - worse.solo_cards == number(m["n"])


@flaw("solo", rf"this misses {NUMBER} solo cards?", rf"so entgeh(?:t|en) dir {NUMBER} solokarten?")
def misses_solo_cards(worse, better, m):
    return better.solo_cards - worse.solo_cards == number(m["n"])


@advantage("stars", rf"this wins {NUMBER} stars?", rf"das bringt {NUMBER} sternplättchen")
def wins_stars(better, worse, m):
    return better.stars == better.stars - worse.stars == number(m["n"])


@flaw("stars", rf"this misses {NUMBER} stars?", rf"so entgeh(?:t|en) dir {NUMBER} sternplättchen")
def misses_stars(worse, better, m):
    return better.stars - worse.stars == number(m["n"])


@advantage("won", rf"this wins {NUMBER} tokens?", rf"das bringt {NUMBER} bonusplättchen")
def wins_tokens(better, worse, m):
    kept = better.won - len(better.spent)
    return better.won == kept == better.tokens - worse.tokens == number(m["n"])


@advantage("spent", rf"this saves {NUMBER} tokens?", rf"das spart {NUMBER} bonusplättchen")
def saves_tokens(better, worse, m):
    return not better.spent and costs_tokens(worse, better, m)


@flaw("spent", rf"this costs you {NUMBER} tokens?", rf"das kostet dich {NUMBER} bonusplättchen")
def costs_tokens(worse, better, m):
    return len(worse.spent) - len(better.spent) >= better.tokens - worse.tokens == number(m["n"])


@advantage("tip", "this saves you from tipping", "das erspart dir das auskippen")
def needs_no_tip(better, worse, m):
    return Tip() not in better.line


@advantage(
    "large huge",
    r"this prepares a set of (?P<size>\d+) or more",
    r"das bereitet eine gruppe ab (?P<size>\d+) kugeln vor",
)
def prepares_large_set(better, worse, m):
    kind = kind_of_size(better, m)
    return kind and IS_NET[kind](better, worse)


@flaw(
    "large huge",
    r"this makes it harder to pop (?P<size>\d+) or more",
    r"das erschwert eine gruppe ab (?P<size>\d+) kugeln",
)
def hinders_large_set(worse, better, m):
    return prepares_large_set(better, worse, m)


def face_up_card_passes(turn, m, test):
    card = turn.cards_left.get(int(m["card"]) - 1)
    return card and count_cards(turn, turn, [card], test)


@advantage(
    "ready",
    r"this sets up card (?P<card>\d) for a set of (?P<size>\d+)",
    r"das bereitet eine (?P<size>\d+)er-gruppe mit karte (?P<card>\d) vor",
)
def readies_set(better, worse, m):
    size = int(m["size"])
    is_largest = largest_ready_set(better, better) == size
    return is_largest and face_up_card_passes(better, m, pops_at_least(size))


@flaw(
    "ready",
    r"this misses the chance to set up a set of (\d+)",
    r"das vergibt die chance auf eine (\d+)er-gruppe",
)
def readies_no_set(worse, better, m):
    return largest_ready_set(better, better) == int(m[1])


@advantage(
    "readyChain",
    r"this sets up card (?P<card>\d) for a chain",
    r"das bereitet eine kette mit karte (?P<card>\d) vor",
)
def readies_chain(better, worse, m):
    return face_up_card_passes(better, m, chains)


# The worse turn in numbers


@flaw("points", rf"you score {POINTS} less this turn", rf"du holst in diesem zug {POINTS} weniger")
def point_gap(worse, better, m):
    pairs = zip(better.in_deals, worse.in_deals, strict=True)
    return agrees([high.points - low.points for high, low in pairs], m)


@flaw(
    "solo",
    rf"you complete {NUMBER} solo cards?{INSTEAD}",
    rf"du erfüllst {NUMBER} solokarten?{INSTEAD}",
)
def solo_card_counts(worse, better, m):
    return counts_agree(worse.solo_cards, better.solo_cards, m)


@flaw(
    "stars", rf"you win {NUMBER} stars?{INSTEAD}", rf"du bekommst {NUMBER} sternplättchen{INSTEAD}"
)
def star_counts(worse, better, m):
    return counts_agree(worse.stars, better.stars, m)


@flaw(
    "won spent",
    rf"you are left with {NUMBER} tokens?{INSTEAD}",
    rf"du hast danach {NUMBER} bonusplättchen{INSTEAD}",
)
def token_counts(worse, better, m):
    return counts_agree(worse.tokens, better.tokens, m)


@flaw(
    "tip",
    rf"you tip out {NUMBER} marbles?{INSTEAD}",
    rf"du verlierst beim auskippen {NUMBER} kugeln?{INSTEAD}",
)
def tipped_marbles(worse, better, m):
    return counts_agree(worse.tipped, better.tipped, m)


@flaw(
    "marbles",
    rf"the card has {NUMBER} marbles?{INSTEAD}",
    rf"die karte hat {NUMBER} kugeln?{INSTEAD}",
)
def card_sizes(worse, better, m):
    return counts_agree(worse.card_size, better.card_size, m)


@flaw(
    "pop",
    rf"{CARDS_EN} could make a set next turn{TOKENS}{VERSUS_EN}",
    rf"eine gruppe gelänge danach{TOKENS} {CARDS_DE}{VERSUS_DE}",
)
def pile_sets(worse, better, m):
    return pile_counts_agree(worse, better, m, pops_at_least(1))


@flaw(
    "large huge",
    rf"{CARDS_EN} could pop (?P<size>\d+) or more next turn{TOKENS}{VERSUS_EN}",
    rf"eine gruppe ab (?P<size>\d+) kugeln gelänge danach{TOKENS} {CARDS_DE}{VERSUS_DE}",
)
def pile_large_sets(worse, better, m):
    is_counted = pile_counts_agree(worse, better, m, pops_at_least(int(m["size"])))
    return is_counted and prepares_large_set(better, worse, m)


@flaw(
    "chain",
    rf"{CARDS_EN} could start a chain next turn{TOKENS}{VERSUS_EN}",
    rf"eine kette gelänge danach{TOKENS} {CARDS_DE}{VERSUS_DE}",
)
def pile_chains(worse, better, m):
    return pile_counts_agree(worse, better, m, chains)


@flaw(
    "soloNext",
    rf"{CARDS_EN} could complete a solo card next turn{TOKENS}{VERSUS_EN}",
    rf"die nächste solokarte gelänge danach{TOKENS} {CARDS_DE}{VERSUS_DE}",
)
def pile_solo_cards(worse, better, m):
    return pile_counts_agree(worse, better, m, completes_solo_card)


@flaw(
    "fit",
    rf"{CARDS_EN} would fit next turn{TOKENS}{VERSUS_EN}",
    rf"du fändest danach{TOKENS} {CARDS_DE} platz{VERSUS_DE}",
)
def pile_fits(worse, better, m):
    return pile_counts_agree(worse, better, m, fits)


@flaw(
    "jam",
    rf"no card left face up would fit next turn{TOKENS}, "
    r"and only (?P<n>\d+) of the (?P<pile>\d+) in the pile",
    rf"danach passt{TOKENS} keine übrige offene karte, "
    r"und aus dem stapel nur (?P<n>\d+) von (?P<pile>\d+)",
)
def few_cards_fit(worse, better, m):
    real = count_cards(worse, better, worse.pile, fits), len(worse.pile)
    return real == (int(m["n"]), int(m["pile"])) and token_note_is_true(worse, better, m)


@flaw("jam", rf"no card would fit next turn{TOKENS}", rf"danach passt{TOKENS} keine karte mehr")
def no_card_fits(worse, better, m):
    return not count_cards(worse, better, worse.pile, fits) and token_note_is_true(worse, better, m)


@flaw(
    "ready",
    r"no card left face up could (?:make a set|pop a set of more than (?P<n>\d+)) "
    rf"next turn{TOKENS}",
    rf"keine übrige offene karte ergibt danach{TOKENS} (?:eine |mehr als eine (?P<n>\d+)er-)gruppe",
)
def face_up_sets(worse, better, m):
    is_counted = largest_ready_set(worse, better) == int(m["n"] or 0)
    return is_counted and token_note_is_true(worse, better, m)


@flaw(
    "readyChain",
    rf"no card left face up could start a chain next turn{TOKENS}",
    rf"keine übrige offene karte ergibt danach{TOKENS} eine kette",
)
def face_up_chains(worse, better, m):
    return token_note_is_true(worse, better, m)


@flaw(
    "jokers",
    rf"you are left with {NUMBER} jokers?{INSTEAD}",
    rf"du hast danach {NUMBER} joker{INSTEAD}",
)
def joker_counts(worse, better, m):
    return counts_agree(worse.jokers, better.jokers, m)


@flaw(
    "walled",
    rf"{NUMBER} marbles? ends? up walled in{INSTEAD}",
    rf"danach (?:ist|sind) {NUMBER} kugeln?{INSTEAD} eingemauert",
)
def walled_in_counts(worse, better, m):
    return counts_agree(worse.walled_in, better.walled_in, m)


@flaw(
    "crowded",
    rf"your runway holds {NUMBER} marbles?{INSTEAD}",
    rf"auf deiner rollbahn lieg(?:t|en) danach {NUMBER} kugeln?{INSTEAD}",
)
def marble_counts(worse, better, m):
    return counts_agree(worse.runway.marble_count, better.runway.marble_count, m)


@flaw(
    "full",
    rf"{NUMBER} columns? ends? up full{INSTEAD}",
    rf"danach (?:ist|sind) {NUMBER} spalten?{INSTEAD} voll",
)
def full_column_counts(worse, better, m):
    return counts_agree(worse.full_columns, better.full_columns, m)


# No reason


@claim(
    "the coach (?:likes this best|prefers this|rates this lower), but cannot tell why",
    "der coach findet das (?:am besten|stärker|schwächer), kann aber nicht sagen, warum",
)
def cannot_tell(turn, other, m):
    return turn.line != other.line if other else len(turn.before.legal_moves()) > 1


@claim("this is about as good as the best move", "das ist etwa so gut wie der beste zug")
def about_as_good(turn, _, m):
    return explain(turn.before, turn.line[0]).loss < 0.3


@claim("all moves are about equally good here", "hier sind alle züge etwa gleich gut")
def all_alike(turn, _, m):
    best, *others = (expected for _, expected in rank_moves(turn.before))
    return others and best - others[-1] < 0.3


@claim("this is your only move", "das ist dein einziger zug")
def only_move(turn, _, m):
    return len(turn.before.legal_moves()) == 1
