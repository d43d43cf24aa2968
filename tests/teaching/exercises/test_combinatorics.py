"""Different right answers pass, and each common mistake gets advice that is true."""
# ruff: noqa: E501 - each answer is one row of a table

import pytest
from answers import edited_solution, own_answer

from plopp_widget import check_exercise

SQUARES = "len({min(c[i:] + c[:i] for i in range(4)) for c in product(range(n), repeat=4)})"
RINGS = "len({min(c[i:] + c[:i] for i in range(k)) for c in product(range(n), repeat=k)})"
ROWS = "map(''.join, product('BYRP', repeat=n))"
LISTED_COLUMNS = """
def columns(height):
    count = 0
    for column in product("BYRPW.", repeat=height):
        floats = False
        for below, above in zip(column, column[1:]):
            if below == "." and above != ".":
                floats = True
        if not floats:
            count += 1
    return count
"""
LISTED_TRIPLES = """
def triples(width, height):
    count = 0
    for cells in combinations(product(range(height), range(width)), 3):
        count += sum(abs(a - c) + abs(b - d) == 1 for (a, b), (c, d) in combinations(cells, 2)) == 2
    return count
"""


@pytest.mark.parametrize(
    ("exercise", "code"),
    [
        ("placements", "2 * (3 + 5)"),
        ("placements", "len(Game(start=Position(cards=['BYR'])).legal_moves())"),
        ("columns", LISTED_COLUMNS),
        ("columns", "lambda h: sum('.' not in ''.join(c).strip('.') and (c[0] != '.' or set(c) == {'.'}) for c in product('BYRPW.', repeat=h))"),
        ("columns", "lambda h: (5 ** (h + 1) - 1) / 4"),
        ("columns", "lambda h: 1 + 5 * columns(h - 1) if h else 1"),
        ("triples", LISTED_TRIPLES),
        ("triples", "lambda w, h: 6 * w * h - 6 * (w + h) + 4 if min(w, h) > 1 else max(w * h - 2, 0)"),
        ("calm_columns", "lambda h: 2 * 3**h - 1"),
        ("calm_columns", "lambda h: sum(all(a != b for a, b in zip(c, c[1:])) for n in range(h + 1) for c in product('BYRP', repeat=n))"),
        ("half_turn", "counting.unchanged_by_turning('RR/RR', 3)[180]"),
        ("half_turn", "sum(c == c[2:] + c[:2] for c in product('BYR', repeat=4))"),
        ("strip_cards", "16 + 48 / 2"),
        ("strip_cards", "len(counting.distinct_cards('RRR'))"),
        ("square_cards", f"lambda n: {SQUARES}"),
        ("square_cards", "lambda n: Fraction(n * (n + 1) * (n * n - n + 2), 4)"),
        ("rings", f"lambda k, n: {RINGS}"),
        ("rings", "lambda k, n: sum(c == c[i:] + c[:i] for c in product(range(n), repeat=k) for i in range(k)) / k"),
        ("rows_of_three", "4 * 3 * 4 + 4 * 3"),
        ("rows_of_three", "sum(len(set(row)) > 1 for row in product('BYRP', repeat=3))"),
        ("quiet_rows", f"lambda n: sum(not any(m * 3 in row for m in 'BYRP') for row in {ROWS})"),
        ("quiet_rows", "lambda n: 4**n if n < 3 else 3 * (quiet_rows(n - 1) + quiet_rows(n - 2))"),
        ("pop_chance", "Fraction(28, 82)"),
        ("pop_chance", "counting.pop_chance(game)"),
        ("patient_rows", f"lambda n, k: sum(not any(m * k in row for m in 'BYRP') for row in {ROWS})"),
        ("patient_rows", "lambda n, k: 4**n if n < k else 3 * sum(patient_rows(n - i, k) for i in range(1, k))"),
    ],
)  # fmt: skip
def test_another_right_answer_passes(exercise, code):
    feedback = check_exercise(exercise, own_answer(exercise, code))
    assert (feedback.ok, feedback.borrowed) == (True, ()), feedback


@pytest.mark.parametrize(
    ("exercise", "code", "advice"),
    [
        ("placements", "4 * 5", "3 wide"),
        ("placements", "4 * 3", "1 wide"),
        ("placements", "3 + 5", "half turn"),
        ("columns", "lambda h: sum(5**n for n in range(1, h + 1))", "empty column"),
        ("columns", "lambda h: sum(5**n for n in range(h))", "leaves out the full columns"),
        ("columns", "lambda h: sum(4**n for n in range(h + 1))", "joker is a fifth"),
        ("columns", "lambda h: 6**h", "float"),
        ("columns", "lambda h: 5**h", "fewer marbles"),
        ("columns", "lambda h: sum(1 for _ in product('BYRPW.', repeat=20))", "a formula"),
        ("triples", "lambda w, h: (w - 2) * h + (h - 2) * w", "Bent"),
        ("triples", "lambda w, h: (w - 2) * h + (h - 2) * w + (w - 1) * (h - 1)", "four ways"),
        ("triples", "lambda w, h: 6 * w * h - 6 * (w + h) + 4", "never fewer"),
        ("calm_columns", "lambda h: 4 * 3 ** (h - 1)", "fewer marbles"),
        ("calm_columns", "lambda h: sum(3**n for n in range(h + 1))", "no colour to avoid"),
        ("half_turn", "3**4", "all colourings"),
        ("half_turn", "3", "so do some with two"),
        ("strip_cards", "4**3 // 2", "has only one"),
        ("strip_cards", "4**3 + 4**2", "average"),
        ("strip_cards", "(4**3 + 4) // 2", "middle marble"),
        ("square_cards", "lambda n: n**4 + n + n**2 + n", "average"),
        ("square_cards", "lambda n: n**4 / 4", "four different"),
        ("square_cards", "lambda n: n**4 + n + n**2 + n // 4", "brackets"),
        ("square_cards", "lambda n: (n**4 + n + n**2) // 4", "One turn is missing"),
        ("rings", "lambda k, n: (n**k - n) // k + n", "prime"),
        ("rows_of_three", "4 * 3 * 3", "may lie side by side"),
        ("rows_of_three", "4**3 - 1", "in each colour"),
        ("quiet_rows", "lambda n: 4 * 3 ** (n - 1)", "Two of a colour"),
        ("quiet_rows", "lambda n: 4**n", "three of a colour"),
        ("quiet_rows", "lambda n: 4 if n == 1 else 16 * 3 ** (n - 2)", "go on after a pair"),
        ("quiet_rows", "lambda n: 4 * 6 ** (n - 1)", "come from the old ones"),
        ("quiet_rows", "lambda n: 2 * n", "one of four colours"),
        ("square_cards", "lambda n: ((n ^ 4) + n + (n ^ 2) + n) // 4", "that is no power"),
        ("pop_chance", "Fraction(14, 44)", "face up"),
        ("pop_chance", "Fraction(15, 44)", "face up"),
        ("pop_chance", "14 / 41", "decimal number is rounded"),
        ("pop_chance", "Fraction(14 / 41)", "with a comma"),
        ("pop_chance", "Fraction(27, 41)", "cannot pop"),
        ("pop_chance", "14", "number of good cards"),
        ("pop_chance", "Fraction(41, 14)", "between 0 and 1"),
        ("patient_rows", "lambda n, k: quiet_rows(n)", "whatever `size` is"),
    ],
)
def test_a_common_mistake_gets_its_advice(exercise, code, advice):
    feedback = check_exercise(exercise, own_answer(exercise, code))
    assert not feedback
    assert advice in feedback.message


@pytest.mark.parametrize(
    ("exercise", "code", "message"),
    [
        ("columns", "lambda h: 15 * h", "`columns(2)` returns `30`, not `31`."),
        ("square_cards", "lambda n: 2 * n", "`square_cards(2)` returns `4`, not `6`."),
        ("pop_chance", "Fraction(13, 38)", "Fraction(13, 38) is not right."),
    ],
)
def test_an_answer_that_matches_a_known_mistake_by_chance_gets_no_advice(exercise, code, message):
    assert check_exercise(exercise, own_answer(exercise, code)).message == message


def test_an_answer_that_calls_the_counting_module_is_flagged():
    function = edited_solution(
        "square_cards", "return (", "return counting.count_cards('RR/RR', colors) or ("
    )
    assert check_exercise("square_cards", function).borrowed == ("counting.count_cards",)
