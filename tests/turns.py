"""Turns played on a `Game`, for the checks of the coach. This module uses only public names."""

import random
from collections import Counter
from functools import cache, cached_property
from types import SimpleNamespace

from plopp_widget import Card, Color, Drop, Game, IllegalMove, Redeem, Rules, Tip, get_bot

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
OTHER_DEALS = (
    12  # how many other orders of the unseen point cards a claim about points must survive
)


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
        size, colors = self.before.rules.min_size, ()
        if use_token:  # the colour of a token that was just won is not known beforehand
            colors = Color if self.won else self.after.tokens[self.player]
        starts = {((), self.runway)}.union(*(_drops(self.runway, c.letter, size) for c in colors))
        return [(first, then) for first, start in starts for then in _chains(start, card, size)]

    def reachable(self, marbles):
        """Count those of these marbles that a new marble could join.

        For each colour, fill all gaps with it, and look at the groups that hold a new marble.
        """
        rows, cells = self.runway.rows, set()
        for letter in "BYRP":
            for group in type(self.runway)("/".join(rows).replace(".", letter)).sets(1):
                if any(rows[row][column] == "." for row, column in group.cells):
                    cells.update(group.cells if group.color.letter == letter else ())
        return sum(rows[row][column] in marbles for row, column in cells)

    @property
    def walled_in(self):
        return self.runway.marble_count - self.jokers - self.reachable("BYRP")


@cache
def _chains(runway, card, min_size):
    return {chain for chain, _ in _drops(runway, card, min_size)}


def _drops(runway, card, min_size):
    """Yield the sets that pop and the runway that is left, for each way to drop a card."""
    for rotation in 0, 90, 180, 270:
        columns = Card(card).turned(rotation).columns
        for left in range(runway.width - len(columns) + 1):
            if all(len(marbles) <= runway.room[n] for n, marbles in enumerate(columns, left)):
                yield from _endings(runway.drop(card, rotation, left), min_size)


def _endings(runway, min_size):
    standing = runway.sets(min_size)
    if not standing:
        yield (), runway
    for found in standing:
        for rest, end in _endings(runway.pop(found), min_size):
            yield ((found.color, found.size), *rest), end
