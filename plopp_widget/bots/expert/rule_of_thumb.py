"""A judgement for any rules: the score, plus a little for tokens and for sets in the making."""

from collections import Counter

from ...engine.legal import legal_moves
from ...engine.moves import Drop, Move, Redeem
from ...engine.rules import deck
from ...engine.runway import Runway
from ...engine.state import Seat, State
from ...engine.turn import resolve
from ...game import Game, record_of

SOLO_STAKE = 24  # points that it counts as lost if a solo card stays undone
_CANDIDATES = 6  # cards for which it also tries the next turn


class RuleOfThumb:
    """It stands in for `Lookahead` where nothing has been learnt."""

    def __init__(self, game: Game) -> None:
        record, rules = record_of(game), game.rules
        self.setup, self.start, self.player = record.blind_setup, record.state, game.current
        self.turns = game.turns - game.turn  # after this one
        smallest = [value for tier in rules.stacks[0] for value in tier]
        self.marble = sum(smallest) / len(smallest) / rules.min_size  # points, once it pops
        self.gain = max(self.marble - 1 / rules.divisor, self.marble / 4)  # over one that stays
        marbles = sum(len(column) for card in deck(rules) for column in card.columns)
        self.pace = self.marble * marbles / len(rules.cards)  # points a turn

    def expected_scores(self, also: Move | None = None) -> dict[Move, float]:
        """A rough final score after each legal move. It looks at all of them alike."""
        return self.scores(self.start, legal_moves(self.setup, self.start))

    def line(self, move: Move) -> tuple[Move, ...]:
        """The move, and those that it would make from there to the end of the turn."""
        line, held = [move], Counter(self.start.seats[self.player].tokens)
        state, _ = resolve(self.setup, self.start, move)
        while state.played == self.start.played:
            left = held - Counter(each.color for each in line if isinstance(each, Redeem))
            moves = legal_moves(self.setup, state)
            known = [each for each in moves if not isinstance(each, Redeem) or left[each.color]]
            scores = self.scores(state, known)
            line.append(max(scores, key=scores.__getitem__))
            state, _ = resolve(self.setup, state, line[-1])
        return tuple(line)

    def scores(self, state: State, moves: list[Move]) -> dict[Move, float]:
        turns = self.turns
        ends = {move: self.after(state, move, turns) for move in moves}
        values = {move: value for move, (value, _) in ends.items()}
        drops = sorted((move for move in moves if isinstance(move, Drop)), key=lambda m: -values[m])
        card = values[drops[0] if drops else moves[-1]] - self.value(state, turns)
        if turns and drops:
            # Of the best drops, prefer one that suits the two cards that stay face up.
            results = {move: _result(ends[move][1].seats[self.player]) for move in drops}
            rivals = list({results[move]: move for move in reversed(drops)}.values())
            rivals = sorted(rivals, key=lambda move: -values[move])[:_CANDIDATES]
            gains = {results[m]: self.next_turn(*ends[m], m.card, turns) for m in rivals}
            least, best = min(gains.values()), values[drops[0]]
            for move in drops:
                values[move] += 0.7 * (gains.get(results[move], least) - least) / self.setup.players
            surplus = max(values[move] for move in drops) - best
            values |= {move: values[move] - surplus for move in drops}
        # A token is followed by a card or a tip, which is taken to be worth the same as now.
        return {
            move: values[move] + (card - 0.01) * isinstance(move, Redeem) + turns * self.pace
            for move in moves
        }

    def after(self, state: State, move: Move, turns: int) -> tuple[float, State]:
        """The best way to settle the move's choices."""
        state, _ = resolve(self.setup, state, move)
        if not state.wanted:
            return self.value(state, turns), state
        ends = (self.after(state, choice, turns) for choice in legal_moves(self.setup, state))
        return max(ends, key=lambda end: end[0])

    def next_turn(self, value: float, state: State, slot: int, turns: int) -> float:
        """What the better of the two known cards adds."""
        known = tuple(None if index == slot else card for index, card in enumerate(state.cards))
        state = state._replace(cards=known, played=self.player, cards_drawn=0)
        drops = (move for move in legal_moves(self.setup, state) if isinstance(move, Drop))
        return max((self.after(state, move, turns - 1)[0] - value for move in drops), default=-2)

    def value(self, state: State, turns: int) -> float:
        seat, rules = state.seats[self.player], self.setup.rules
        value: float = sum(seat.score_parts(rules))
        if self.setup.solo and state.solo_done < 4:
            value -= SOLO_STAKE * (1 - state.solo_done / 4 if turns else 1)
        if turns:
            marbles, cells = seat.runway.marble_count, rules.width * rules.height
            value += (len(seat.tokens) + marbles) % rules.divisor / rules.divisor
            value += self.gain * (0.3 * len(seat.tokens) + _promise(seat.runway))
            value -= self.marble * min(turns, 3) * max(marbles - 0.4 * cells, 0) ** 2 / (2 * cells)
        return value


def _result(seat: Seat) -> tuple[object, ...]:
    """Without the colours of tokens, of which some may not be seen yet."""
    return seat.runway, len(seat.tokens), seat.points, seat.stars


def _promise(runway: Runway) -> float:
    """Groups count by their size if a marble can still reach them, and full columns count less."""
    room, total = runway.room, 0.0
    for group in runway.sets(1):
        neighbours = (
            cell
            for row, column in group.cells
            for cell in ((row - 1, column), (row, column - 1), (row, column + 1))
        )
        if any(0 <= column < len(room) and 0 <= row < room[column] for row, column in neighbours):
            total += 0.15 * group.size**2
    return total - 0.2 * room.count(0)
