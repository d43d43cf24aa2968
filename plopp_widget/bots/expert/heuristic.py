"""The rule of thumb, by which the expert plays under rules that no weights fit.

It values a position by its score, plus a little for tokens and for groups that can still grow into
sets. It runs on the plain engine, so it works with any rules.
"""

import zlib
from collections import Counter

from ...engine.legal import legal_moves
from ...engine.moves import Drop, Move, Redeem
from ...engine.record import completions
from ...engine.rules import deck
from ...engine.runway import Runway, neighbours
from ...engine.state import Seat, State
from ...engine.turn import resolve
from ...game import Game, record_of
from .evaluation import SOLO_PENALTY
from .skill import attention_at, attention_needed

_MAX_CANDIDATES = 6  # the next turn is tried for this many of the best drops

ValuedState = tuple[float, State]  # a value, and the state in which a drop is settled


class Heuristic:
    """The rule of thumb in one position. It has the methods of `Lookahead`, but no effort."""

    def __init__(self, game: Game, skill: float = 1) -> None:
        record, rules = record_of(game), game.rules
        self.attention = attention_at(skill)
        self.setup, self.start, self.player = record.blind_setup, record.state, game.current
        self.later_turns = game.turns - game.turn
        smallest_sets = [value for tier in rules.stacks[0] for value in tier]
        self.marble_points = sum(smallest_sets) / len(smallest_sets) / rules.min_size  # if it pops
        # How much more a marble scores by popping than by staying on the runway until the end.
        self.pop_gain = max(self.marble_points - 1 / rules.divisor, self.marble_points / 4)
        marbles = sum(len(column) for card in deck(rules) for column in card.columns)
        self.turn_points = self.marble_points * marbles / len(rules.cards)

    def best_move(self) -> Move:
        """The best of the moves that the player notices."""
        scores = self.expected_scores()
        situation = zlib.crc32(f"{self.start.cards} {self.later_turns}".encode())
        needed = {move: attention_needed(nth, situation) for nth, move in enumerate(scores)}
        attention = max(self.attention, min(needed.values()))
        return max((move for move in scores if needed[move] <= attention), key=scores.__getitem__)

    def expected_scores(self, also: Move | None = None) -> dict[Move, float]:
        """A rough final score after each legal move. `also` makes no difference here."""
        return self._scores(self.start, legal_moves(self.setup, self.start))

    def line(self, move: Move) -> tuple[Move, ...]:
        """The move, and the best moves after it until the end of the turn.

        The line spends only tokens that the player holds now, since new ones have unknown colours.
        """
        line, held = [move], Counter(self.start.seats[self.player].tokens)
        state, _ = resolve(self.setup, self.start, move)
        while state.played == self.start.played:
            left = held - Counter(each.color for each in line if isinstance(each, Redeem))
            moves = legal_moves(self.setup, state)
            certain = [each for each in moves if not isinstance(each, Redeem) or left[each.color]]
            scores = self._scores(state, certain)
            line.append(max(scores, key=scores.__getitem__))
            state, _ = resolve(self.setup, state, line[-1])
        return tuple(line)

    def _scores(self, state: State, moves: list[Move]) -> dict[Move, float]:
        turns = self.later_turns
        ends = {move: self._best_completion(state, move, turns) for move in moves}
        values = {move: value for move, (value, _) in ends.items()}
        drops = sorted((move for move in moves if isinstance(move, Drop)), key=lambda m: -values[m])
        # A token is followed by the best card, or by the tip if no card fits. Assume that this will
        # gain almost as much as it does now.
        after_token = values[drops[0] if drops else moves[-1]] - self._value(state, turns) - 0.01
        if turns and drops:
            values |= self._values_with_next_turn(drops, ends)
        return {
            move: value + after_token * isinstance(move, Redeem) + turns * self.turn_points
            for move, value in values.items()
        }

    def _values_with_next_turn(
        self, drops: list[Drop], ends: dict[Move, ValuedState]
    ) -> dict[Move, float]:
        """Favour the drops that suit the cards that stay face up. `drops` has the best first.

        The highest value stays the same, so that drops can still be compared with tokens.
        """
        values: dict[Move, float] = {drop: ends[drop][0] for drop in drops}
        results = {drop: _visible_result(ends[drop][1].seats[self.player]) for drop in drops}
        best_for_result = {results[drop]: drop for drop in reversed(drops)}
        candidates = sorted(best_for_result.values(), key=lambda drop: -values[drop])
        gains = {
            results[drop]: self._next_turn_gain(*ends[drop], drop.card)
            for drop in candidates[:_MAX_CANDIDATES]
        }
        least_gain, best_value = min(gains.values()), values[drops[0]]
        for drop in drops:
            # The more players there are, the less likely it is that the cards are still there.
            gain = gains.get(results[drop], least_gain) - least_gain
            values[drop] += 0.7 * gain / self.setup.players
        rise = max(values.values()) - best_value
        return {drop: value - rise for drop, value in values.items()}

    def _next_turn_gain(self, value: float, state: State, played_slot: int) -> float:
        """What the best drop of a card that stays face up adds to `value`, or -2 if none fits."""
        cards = tuple(None if slot == played_slot else c for slot, c in enumerate(state.cards))
        # Go back to this player's first turn and a full deck, so that the engine lets them move.
        state = state._replace(cards=cards, played=self.player, cards_drawn=0)
        drops = (move for move in legal_moves(self.setup, state) if isinstance(move, Drop))
        values = (self._best_completion(state, drop, self.later_turns - 1)[0] for drop in drops)
        return max((next_value - value for next_value in values), default=-2)

    def _best_completion(self, state: State, move: Move, turns: int) -> ValuedState:
        """Play the move, and make the best of the choices that it leads to."""
        ends = (steps[-1].after for steps in completions(self.setup, state, move))
        return max(((self._value(end, turns), end) for end in ends), key=lambda pair: pair[0])

    def _value(self, state: State, turns: int) -> float:
        """The player's score, adjusted for how well the position suits the `turns` to come."""
        seat, rules = state.seats[self.player], self.setup.rules
        value: float = sum(seat.score_parts(rules))
        if self.setup.solo and state.solo_done < 4:
            value -= SOLO_PENALTY * (1 - state.solo_done / 4 if turns else 1)
        if turns:
            marbles, cells = seat.runway.marble_count, rules.width * rules.height
            # The score rounds the points for marbles and tokens down, so add the fraction.
            value += (len(seat.tokens) + marbles) % rules.divisor / rules.divisor
            potential = _set_potential(seat.runway, rules.diagonals)
            value += self.pop_gain * (0.3 * len(seat.tokens) + potential)
            crowding = max(marbles - 0.4 * cells, 0)  # a crowded runway is likely to jam
            value -= self.marble_points * min(turns, 3) * crowding**2 / (2 * cells)
        return value


def _visible_result(seat: Seat) -> tuple[object, ...]:
    """A key for what a drop led to. It omits the colours of tokens, since new ones are unknown."""
    return seat.runway, len(seat.tokens), seat.points, seat.stars


def _set_potential(runway: Runway, diagonals: bool) -> float:
    """A bonus for each group that borders on a free cell, less a penalty for each full column."""
    room, total = runway.room, 0.0
    for group in runway.sets(1, diagonals):
        around = (each for cell in group.cells for each in neighbours(cell, diagonals))
        if any(0 <= column < len(room) and 0 <= row < room[column] for row, column in around):
            total += 0.15 * group.size**2
    return total - 0.2 * room.count(0)
