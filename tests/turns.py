"""Turns played on a `Game`, for the checks of the coach. This module uses only public names."""

import random
from collections import Counter
from functools import cache, cached_property
from types import SimpleNamespace

from plopp_widget import Card, Color, Drop, Game, IllegalMove, Redeem, Rules, Runway, Tip, get_bot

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
JOKER_DECK = ["BW", "YW", "RW", "PW", "W./BY", "RWP", "BB", "YR", "P./RR", "YYP"] * 4
ALL_THREE = Rules(diagonals=True, pop_together=True, face_up=4)
HOUSE_VARIANTS = [
    {"rules": Rules(diagonals=True)},
    {"advanced": True, "rules": Rules(pop_together=True)},
    {"rules": Rules(face_up=1)},
    {"advanced": True, "rules": Rules(face_up=5)},
    {"players": 2, "advanced": True, "rules": Rules(diagonals=True, pop_together=True)},
    {"players": 2, "advanced": True, "rules": Rules(diagonals=True, face_up=1)},
    {"players": 4, "rules": Rules(pop_together=True, face_up=5)},
    {"solo": "hard", "advanced": True, "rules": ALL_THREE},
    {"solo": "easy", "rules": Rules(pop_together=True, cards=JOKER_DECK)},
    {"players": 3, "rules": Rules(width=4, height=3, min_size=4, diagonals=True, face_up=2)},
]
OTHER_DEALS = 12  # how many other orders of the unseen point cards a claim on points must survive


def positions(count, seed=0, variants=VARIANTS):
    """Yield games in progress, each with the move that a weak bot made next."""
    rng = random.Random(seed)
    for number in range(count):
        game = Game(seed=rng.getrandbits(32), **variants[number % len(variants)])
        bot = get_bot(rng.choice(["random", "novice", "novice", "greedy", "greedy"]))
        bot_rng = SimpleNamespace(integers=rng.randrange)
        while not game.over:
            game.play(bot(game, bot_rng))
        before = rng.randrange(len(game.moves))
        yield game.at(before), game.moves[before]


class Turn:
    """A line of moves, played to the end of the turn."""

    def __init__(self, game, line):
        self.before, self.after, self.line, self.player = game, game.copy(), line, game.current
        self.events, self.tipped = [], 0
        for move in line:
            assert (self.after.turn, self.after.current) == (game.turn, game.current)
            assert not self.after.over
            if move == Tip():
                self.tipped += self.after.runways[self.player].marble_count
            self.events.append(self.after.play(move))
        assert self.after.over or self.events_named("CardDrawn"), "the turn does not end"
        self.is_last = game.turn == game.turns
        self.runway, self.pops = self.after.runways[self.player], self.events_named("Popped")
        old, new = (each.score_parts[self.player] for each in (game, self.after))
        self.points, self.score = new.cards + new.stars - old.cards - old.stars, sum(new)
        self.stars = self.after.stars[self.player] - game.stars[self.player]
        self.solo_cards = self.after.solo_done - game.solo_done
        self.spent = [move.color for move in line if isinstance(move, Redeem)]
        self.tokens = len(self.after.tokens[self.player])
        self.won = self.tokens + len(self.spent) - len(game.tokens[self.player])
        self.slot = next((move.card for move in line if isinstance(move, Drop)), None)
        card = "" if self.slot is None else str(game.cards[self.slot])
        self.card_size = sum(map(str.isalpha, card))
        self.cards_left = {n: str(c) for n, c in enumerate(game.cards) if c and n != self.slot}
        self.jokers = "".join(self.runway.rows).count("W")
        self.full_columns = len(self.runway.rows[0].replace(".", ""))

    def events_named(self, name):
        return [e for events in self.events for e in events if type(e).__name__ == name]

    @property
    def waves(self):
        """The sets that pop, in one list for those that leave before any of them is scored."""
        waves = [[]]
        for event in (event for events in self.events for event in events):
            if type(event).__name__ == "Popped":
                waves[-1].append(event)
            elif type(event).__name__ == "Scored":
                waves.append([])
        return [wave for wave in waves if wave]

    @cached_property
    def in_deals(self):
        """This turn in the real deal, and in others that the player cannot tell from it."""
        if len(self.events_named("Scored")) < 2:  # the first point card taken always lies open
            return [self] * (1 + OTHER_DEALS)
        try:
            return [self, *(Turn(self.before.imagine(n), self.line) for n in range(OTHER_DEALS))]
        except IllegalMove:  # a played turn may spend a token that it has just won
            return [self] * (1 + OTHER_DEALS)

    @cached_property
    def pile(self):
        gone = Counter(map(str, self.before.position().gone_cards))
        return list((Counter(self.before.rules.cards) - gone).elements())

    def ways(self, card, use_token=False):
        """Each way to play a card next turn, as a list of chains: a token's, and the card's."""
        rules, colors = self.before.rules, ()
        if use_token:  # the colour of a token that was just won is not known beforehand
            colors = Color if self.won else self.after.tokens[self.player]
        starts = {((), self.runway)}.union(*(_drops(self.runway, c.letter, rules) for c in colors))
        return [(first, then) for first, start in starts for then in _chains(start, card, rules)]

    def reachable(self, marbles):
        """Count those of these marbles that a new marble could join.

        For each colour, fill all gaps with it, and look at the groups that hold a new marble.
        """
        rows, cells = self.runway.rows, set()
        for letter in "BYRP":
            filled = Runway("/".join(rows).replace(".", letter))
            for group in filled.sets(1, self.before.rules.diagonals):
                if any(rows[row][column] == "." for row, column in group.cells):
                    cells.update(group.cells if group.color.letter == letter else ())
        return sum(rows[row][column] in marbles for row, column in cells)

    @property
    def walled_in(self):
        return self.runway.marble_count - self.jokers - self.reachable("BYRP")


@cache
def _chains(runway, card, rules):
    return {chain for chain, _ in _drops(runway, card, rules)}


def _drops(runway, card, rules):
    """Yield the sets that pop and the runway that is left, for each way to drop a card."""
    for rotation in 0, 90, 180, 270:
        columns = Card(card).turned(rotation).columns
        for left in range(runway.width - len(columns) + 1):
            if all(len(marbles) <= runway.room[n] for n, marbles in enumerate(columns, left)):
                yield from _endings(runway.drop(card, rotation, left), rules)


def _endings(runway, rules):
    standing = runway.sets(rules.min_size, rules.diagonals)
    if not standing:
        yield (), runway
    elif rules.pop_together:
        wave = tuple((s.color, s.size) for s in standing if _counts_in_wave(s, standing, runway))
        for rest, end in _endings(_without(runway, standing), rules):
            yield wave + rest, end
    else:
        for found in standing:
            for rest, end in _endings(runway.pop(found), rules):
                yield ((found.color, found.size), *rest), end


def _counts_in_wave(found, standing, runway):
    """A set of jokers alone counts only if no larger set holds them, and then as blue."""
    if any(runway[cell] != "W" for cell in found.cells):
        return True
    is_held = any(found.cells[0] in other.cells and other.size > found.size for other in standing)
    return found.color == Color("blue") and not is_held


def _without(runway, sets):
    """The runway after the marbles of all these sets have left, and the others have fallen."""
    gone, rows = {cell for found in sets for cell in found.cells}, runway.rows
    columns = [
        "".join(row[c] for r, row in enumerate(rows) if (r, c) not in gone).rjust(len(rows), ".")
        for c in range(runway.width)
    ]
    return Runway("/".join(map("".join, zip(*columns, strict=True))))
