"""A judgement for any rules: the score, plus a little for tokens and for sets in the making."""

from ..engine.game import Game
from ..engine.legal import legal_moves
from ..engine.moves import Drop, Move, Redeem
from ..engine.runway import Runway
from ..engine.setup import Setup
from ..engine.state import State
from ..engine.turn import resolve

SOLO_STAKE = 24  # points that it counts as lost if a solo card stays undone


def expected_scores(game: Game) -> list[float]:
    """A rough final score for the mover after each of `game.legal_moves()`."""
    judge, state, moves = _Judge(game), game._state, game.legal_moves()
    values = [judge.after(state, move) for move in moves]
    # A token is followed by a card or a tip, which is taken to be worth the same as now.
    cards = [value for value, move in zip(values, moves, strict=True) if isinstance(move, Drop)]
    card = (max(cards) if cards else values[-1]) - judge.value(state) - 0.01
    return [
        value + card * isinstance(move, Redeem) + judge.turns * judge.pace
        for value, move in zip(values, moves, strict=True)
    ]


class _Judge:
    def __init__(self, game: Game) -> None:
        self.setup: Setup = game._blind_setup()
        self.player, self.turns = game.current, game.turns - game.turn
        rules = game.rules
        smallest = [value for tier in rules.stacks[0] for value in tier]
        self.marble = sum(smallest) / len(smallest) / rules.min_size  # points, once it pops
        marbles = sum(len(column) for card in rules._deck for column in card.columns)
        self.pace = self.marble * marbles / len(rules.cards)  # points a turn

    def after(self, state: State, move: Move) -> float:
        state, _ = resolve(self.setup, state, move)
        if state.wanted:
            return max(self.after(state, choice) for choice in legal_moves(self.setup, state))
        return self.value(state)

    def value(self, state: State) -> float:
        seat, rules = state.seats[self.player], self.setup.rules
        value: float = sum(seat.score_parts(rules))
        if self.setup.solo and state.solo_done < 4:
            value -= SOLO_STAKE * (1 - state.solo_done / 4 if self.turns else 1)
        if self.turns:
            left = (len(seat.tokens) + seat.runway.marble_count) % rules.divisor / rules.divisor
            value += left + self.marble * (0.7 * len(seat.tokens) + _promise(seat.runway))
        return value


def _promise(runway: Runway) -> float:
    """Groups count by their size if a marble can still reach them, and high columns count less."""
    room, total = runway.room, 0.0
    for group in runway._sets(1):
        neighbours = (
            cell
            for row, column in group.cells
            for cell in ((row - 1, column), (row, column - 1), (row, column + 1))
        )
        if any(0 <= column < len(room) and 0 <= row < room[column] for row, column in neighbours):
            total += 0.2 * group.size**1.5
    return total - 0.2 * room.count(0)
