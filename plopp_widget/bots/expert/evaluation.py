"""The value function: the final score to expect from a position in which nothing is left to pop.

The value is the player's points so far, plus the weights of the active features for the points
still to come. A *pattern* feature depends on where the marbles lie, and a *count* feature does not.

Training updates weights with the same functions that sum them, so that both find the same active
features. These functions first add `delta` to each active weight. The search passes 0.
"""

from typing import Annotated, Any, NamedTuple

from ...engine.rules import STANDARD, Rules, turns_for
from ...fast.bitboard import Marbles, occupied
from ...fast.compiler import Numbers, bit_count, jit, jit_inline
from ...fast.games import BitSetup
from ...fast.mover import (
    DRAWN,
    BitRules,
    Mover,
    field,
    material,
    score,
    solo_cards_left,
    solo_color,
)
from .features import COLUMN_BITS, EDGE_DISTANCES, LAYOUT, MAX_TURNS, VISIBLE_ROWS, weight_index
from .skill import FULL, attention_at, foresight_at

POINT = 1 << 16  # one point. Values are integers, so that every machine gets the same sums.
STANDARD_SCALE = 1 << 8  # the `Evaluator.scale` of the standard point cards
SOLO_PENALTY = 24  # the points that the expert counts as lost if a solo card stays undone

# Compiled code can read a global tuple, but not a dict.
_TRIPLES = LAYOUT["triples"]
_PAIRS_BY_CARDS = LAYOUT["pairs by cards"]
_PAIRS_BY_TIME = LAYOUT["pairs by time"]
_POINT_CARDS = LAYOUT["point cards"]
_SUPPLY = LAYOUT["supply"]
_REFILLS = LAYOUT["refills"]
_BOARD = LAYOUT["board"]
_PILE = LAYOUT["pile"]
_MATERIAL = LAYOUT["material"]
_NEW_TOKENS = LAYOUT["new tokens"]
_CARDS = LAYOUT["cards"]
_SOLO_NEXT = LAYOUT["solo next"]
_SOLO_LATER = LAYOUT["solo later"]

_STAGES = (0, 0, 1, 2, 3, 3, 3, 4, 4, 4, 4, 4, 5)  # the stage for each number of turns left
_ALL_MARBLES, _JOKERS = 4, 5  # the bytes of `Upcoming.card_counts` after those of the colours
_ONE_COLUMN = (1 << COLUMN_BITS) - 1
_TWO_COLUMNS = (1 << 2 * COLUMN_BITS) - 1

# For one colour and each of the three pattern features: the index of the weight for pattern 0.
Offsets = tuple[int, int, int]
PatternOffsets = tuple[Offsets, Offsets, Offsets, Offsets]
DenseWeights = Annotated[Any, "int32", 1]


class Evaluator(NamedTuple):
    """The weights, and what is needed to apply them to one kind of game."""

    weights: DenseWeights  # in the points of the standard game
    scale: int  # how much this game's point cards are worth, relative to `STANDARD_SCALE`
    future_scale: int  # the same for the points to come, which a weak player undervalues
    attention: int  # see `skill.attention_needed`
    max_turns: int  # the most turns left that training saw
    trained_pile: int  # the tokens in training, if this game has fewer for each turn, or else 0
    players: int
    rules: BitRules


class Upcoming(NamedTuple):
    """The turns and cards that await the mover. The value depends on these as well."""

    turns: int  # how many the player has left, at most `Evaluator.max_turns`
    card_counts: int  # the sum of `bitboard.marble_counts` for the cards that stay face up


def evaluator_for(
    weights: DenseWeights, learnt: Rules, rules: Rules, setup: BitSetup, skill: float = 1
) -> Evaluator:
    """Adapt weights that were trained under the rules `learnt` to games under `rules`."""
    turns, pile = training_turns(learnt, setup.players), sum(learnt.tokens)
    tokens_are_scarcer = sum(rules.tokens) * turns < pile * min(setup.turns, MAX_TURNS)
    # Marbles and tokens score even if the point cards do not, so the scale stays well above 0.
    scale = round(STANDARD_SCALE * _mean_point_card(rules) / _mean_point_card(STANDARD))
    scale = max(scale, STANDARD_SCALE // 8)
    return Evaluator(
        weights,
        scale=scale,
        future_scale=scale * foresight_at(skill) // FULL,
        attention=attention_at(skill),
        max_turns=max(turns - 1, 1),
        trained_pile=pile if tokens_are_scarcer else 0,
        players=setup.players,
        rules=setup.rules,
    )


def training_turns(rules: Rules, players: int) -> int:
    """Each player's turns in a training game. 0 if the deck is too short for so many players."""
    return min(turns_for(rules, players), MAX_TURNS)


def _mean_point_card(rules: Rules) -> float:
    values = [value for stack in rules.stacks for tier in stack for value in tier]
    return sum(values) / len(values)


@jit
def evaluate(mover: Mover, upcoming: Upcoming, evaluator: Evaluator) -> int:
    """The final score to expect, less the `solo_risk`."""
    offsets = pattern_offsets(mover, upcoming, evaluator)
    patterns = pattern_value(mover.marbles, offsets, upcoming, evaluator)
    return value_without_patterns(mover, upcoming, evaluator) + patterns


@jit
def value_without_patterns(mover: Mover, upcoming: Upcoming, evaluator: Evaluator) -> int:
    """The part of `evaluate` that does not depend on where the marbles lie."""
    risk = solo_risk(mover, upcoming, evaluator, 0)
    if upcoming.turns == 0:
        return score(mover, evaluator.rules) * POINT - risk
    to_come = sum_count_weights(mover, upcoming, evaluator, 0)
    return mover.points * POINT + to_come * evaluator.future_scale // STANDARD_SCALE - risk


@jit_inline
def pattern_value(
    marbles: Marbles, offsets: PatternOffsets, upcoming: Upcoming, evaluator: Evaluator
) -> int:
    """The part of `evaluate` that depends on where the marbles lie."""
    if upcoming.turns == 0:
        return 0
    to_come = sum_pattern_weights(marbles, offsets, evaluator, 0)
    return to_come * evaluator.future_scale // STANDARD_SCALE


@jit_inline
def pattern_offsets(mover: Mover, upcoming: Upcoming, evaluator: Evaluator) -> PatternOffsets:
    """Look up all axes of the pattern features but the last, which is the pattern itself.

    The search uses the result for every drop of a card that pops nothing.
    """
    stage, level = _stage(upcoming), _pile_level(mover, evaluator)
    return (
        _color_offsets(mover, 0, upcoming, evaluator, stage, level),
        _color_offsets(mover, 1, upcoming, evaluator, stage, level),
        _color_offsets(mover, 2, upcoming, evaluator, stage, level),
        _color_offsets(mover, 3, upcoming, evaluator, stage, level),
    )


@jit_inline
def _color_offsets(
    mover: Mover, color: int, upcoming: Upcoming, evaluator: Evaluator, stage: int, pile_level: int
) -> Offsets:
    tokens = field(mover.tokens, color)
    on_own_cards = min(_on_cards(upcoming, color), 3) if evaluator.players == 1 else 4
    return (
        weight_index(_TRIPLES, (tokens, 0)),
        weight_index(_PAIRS_BY_CARDS, (tokens, on_own_cards, 0)),
        weight_index(_PAIRS_BY_TIME, (tokens, stage, pile_level, 0)),
    )


@jit_inline
def sum_pattern_weights(
    marbles: Marbles, offsets: PatternOffsets, evaluator: Evaluator, delta: int
) -> int:
    """Sum the weights of every two and every three adjacent columns, in each colour.

    Two windows slide from the left and the right edge to the middle, and each takes in one column
    at a step. The right window reads its columns in reverse, so mirror images share their weights.
    """
    weights, (width, height, _, _, stride, floor, _) = evaluator.weights, evaluator.rules.grid
    taken, hidden_rows, total = occupied(marbles), 0, 0
    while VISIBLE_ROWS + hidden_rows < height and taken >> VISIBLE_ROWS + hidden_rows & floor:
        hidden_rows += 1
    visible, last_column = _ONE_COLUMN & (1 << stride - hidden_rows) - 1, (width - 1) * stride
    for color in range(4):
        triples, by_cards, by_time = offsets[color]
        # Adding `floor` carries a 1 into the first free cell of each column, to mark its height.
        columns = (marbles[color] | taken + floor) >> hidden_rows
        left, right = columns & visible, columns >> last_column & visible
        if width == 1:  # there is no pair, so the column stands for one
            total += _weight(weights, by_cards + left, delta)
            continue
        for step in range(1, (width + 3) // 2):
            shift = step * stride
            left = (left & _TWO_COLUMNS) << COLUMN_BITS | columns >> shift & visible
            right = (right & _TWO_COLUMNS) << COLUMN_BITS | columns >> last_column - shift & visible
            if 2 * step <= width:
                edge_distance = step - 1 if step < EDGE_DISTANCES else EDGE_DISTANCES - 1
                edge_bits, met = edge_distance << 2 * COLUMN_BITS, 2 * step == width
                left_pair = edge_bits | left & _TWO_COLUMNS
                right_pair = edge_bits | right & _TWO_COLUMNS
                total += _sum_windows(weights, by_cards, left_pair, right_pair, met, delta)
                total += _sum_windows(weights, by_time, left_pair, right_pair, met, delta)
            if step >= 2:
                edge_distance = step - 2 if step <= EDGE_DISTANCES else EDGE_DISTANCES - 1
                edge_bits, met = edge_distance << 3 * COLUMN_BITS, 2 * step == width + 1
                total += _sum_windows(weights, triples + edge_bits, left, right, met, delta)
    return total


@jit_inline
def _sum_windows(
    weights: Numbers, offset: int, left: int, right: int, met: bool, delta: int
) -> int:
    """Windows that have `met` in the middle hold the same columns, so only one of them counts."""
    if met:
        return _weight(weights, offset + min(left, right), delta)
    if delta:
        weights[offset + left] += delta
        weights[offset + right] += delta
    total: int = weights[offset + left] + weights[offset + right]
    return total


@jit_inline
def sum_count_weights(mover: Mover, upcoming: Upcoming, evaluator: Evaluator, delta: int) -> int:
    """Sum the weights of the features that count marbles, tokens, cards and turns."""
    weights, opponents, turns = evaluator.weights, evaluator.players - 1, upcoming.turns
    stage, pile_level, alone = _stage(upcoming), _pile_level(mover, evaluator), int(opponents == 0)
    cards = opponents, turns, _on_cards(upcoming, _ALL_MARBLES), _on_cards(upcoming, _JOKERS)
    pile = opponents, turns, mover.tokens_left
    owned = opponents, turns, material(mover), pile_level
    new_tokens = mover.tokens_left, mover.new_tokens, stage
    total = _weight(weights, weight_index(_CARDS, cards), delta)
    total += _weight(weights, weight_index(_PILE, pile), delta)
    total += _weight(weights, weight_index(_MATERIAL, owned), delta)
    total += _weight(weights, weight_index(_NEW_TOKENS, new_tokens), delta)
    for color in range(4):
        tokens, marbles = field(mover.tokens, color), bit_count(mover.marbles[color])
        middle_card = max(_standard_points(field(mover.board[1], color), evaluator) - 3, 0)
        high_card = max(_standard_points(field(mover.board[2], color), evaluator) - 4, 0)
        point_cards = color, middle_card, high_card, marbles + tokens, stage, pile_level
        supply = tokens, marbles, _on_cards(upcoming, color), stage, pile_level, alone
        total += _weight(weights, weight_index(_POINT_CARDS, point_cards), delta)
        total += _weight(weights, weight_index(_SUPPLY, supply), delta)
    for stack in range(3):
        column = mover.board[stack]
        refills = field(column, DRAWN) - 4  # the deal drew the first four cards
        points = field(column, 0) + field(column, 1) + field(column, 2) + field(column, 3)
        board = stack, refills, _standard_points(points, evaluator), stage, pile_level
        total += _weight(weights, weight_index(_REFILLS, (opponents, turns, stack, refills)), delta)
        total += _weight(weights, weight_index(_BOARD, board), delta)
    return total


@jit_inline
def solo_risk(mover: Mover, upcoming: Upcoming, evaluator: Evaluator, delta: int) -> int:
    """`SOLO_PENALTY` times the estimated chance that a solo card stays undone."""
    if not mover.solo_left:
        return 0
    if upcoming.turns == 0:
        return SOLO_PENALTY * POINT
    done, risk = 4 - solo_cards_left(mover), 0
    for ahead in range(2):
        color = solo_color(mover, ahead if done < 3 else 0)  # the last card is looked up twice
        values = done, upcoming.turns, bit_count(mover.marbles[color]), field(mover.tokens, color)
        index = weight_index(_SOLO_LATER if ahead else _SOLO_NEXT, values)
        risk += _weight(evaluator.weights, index, delta)
    return risk


@jit_inline
def _weight(weights: Numbers, index: int, delta: int) -> int:
    if delta:
        weights[index] += delta
    weight: int = weights[index]
    return weight


@jit_inline
def _stage(upcoming: Upcoming) -> int:
    return _STAGES[min(upcoming.turns, len(_STAGES) - 1)]


@jit_inline
def _pile_level(mover: Mover, evaluator: Evaluator) -> int:
    return int(mover.tokens_left > 0) + int(mover.tokens_left > 3 * evaluator.players)


@jit_inline
def _on_cards(upcoming: Upcoming, kind: int) -> int:
    """Count marbles on the cards that stay face up: of a colour, `_ALL_MARBLES` or `_JOKERS`."""
    return upcoming.card_counts >> 8 * kind & 255


@jit_inline
def _standard_points(points: int, evaluator: Evaluator) -> int:
    """Convert the value of this game's point cards to the scale of the standard game."""
    if evaluator.scale == STANDARD_SCALE:
        return points
    return (points * STANDARD_SCALE + evaluator.scale // 2) // evaluator.scale
