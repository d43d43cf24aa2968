"""Different right answers pass, and each common mistake gets advice that is true."""
# ruff: noqa: E501 - each answer is one row of a table

import json
import re

import pytest
from answers import edited_solution, own_answer

from plopp_widget import Game, Position, Rules, check_exercise, counting
from plopp_widget.teaching.notebooks.writing import Edition

SQUARES = "len({min(c[i:] + c[:i] for i in range(4)) for c in product(range(n), repeat=4)})"
RINGS = "len({min(c[i:] + c[:i] for i in range(k)) for c in product(range(n), repeat=k)})"
ROWS = "map(''.join, product('BYRP', repeat=n))"
OFFERS = "list(combinations(['W' in card for card in deck], 3))"
DRAWS = "list(permutations(''.join(color[0] for color in Game().to_dict()['deal']['tokens']), 2))"
DROPS = "Game(start=Position(cards=['BBY']))"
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
        ("full_columns", "len(list(product('BYRPW', repeat=game.rules.height)))"),
        ("mirror_rows", "lambda n: sum(row == row[::-1] for row in product('BYRP', repeat=n))"),
        ("factorial", "lambda n: len(list(permutations(range(n))))"),
        ("factorial", "lambda n: n * factorial(n - 1) if n else 1"),
        ("first_three", "len(list(permutations(deck, game.rules.face_up)))"),
        ("mixed_rows", "lambda b, y, r: len(set(permutations('B' * b + 'Y' * y + 'R' * r)))"),
        ("offers", f"len({OFFERS})"),
        ("offers", "44 * 43 * 42 / 6"),
        ("choose", "lambda n, k: len(list(combinations(range(n), k)))"),
        ("choose", "lambda n, k: math.factorial(n) / math.factorial(k) / math.factorial(n - k)"),
        ("token_hands", "lambda n: len(list(combinations_with_replacement('BYRP', n)))"),
        ("red_chance", "Fraction(23, 44)"),
        ("lucky_drop", f"(lambda g: Fraction(sum(bool(g.after(m).pops) for m in g.legal_moves()), len(g.legal_moves())))({DROPS})"),
        ("same_color", f"Fraction(sum(a == b for a, b in {DRAWS}), len({DRAWS}))"),
        ("joker_chance", f"Fraction(sum(map(any, {OFFERS})), len({OFFERS}))"),
        ("exact_jokers", f"lambda k: Fraction(list(map(sum, {OFFERS})).count(k), 13244)"),
        ("cross_cards", "len(counting.distinct_cards('.R./RRR/.R.', 'BY'))"),
        ("pair_cards", "lambda n: len({frozenset(pair) for pair in product(range(n), repeat=2)})"),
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
        ("full_columns", "5 * 4", "5 + 5 + 5 + 5"),
        ("full_columns", "len(list(product('BYRP', repeat=5)))", "five cells and four kinds"),
        ("full_columns", "len(list(product('BYRP', repeat=4)))", "joker is a fifth"),
        ("full_columns", "len(list(permutations('BYRPW', 4)))", "four different marbles"),
        ("mirror_rows", "lambda n: 4 ** (n // 2)", "middle marble"),
        ("mirror_rows", "lambda n: 4 ** (n / 2)", "middle marble"),
        ("factorial", "lambda n: math.prod(range(n + 1))", "one factor is 0"),
        ("factorial", "lambda n: math.prod(range(1, n))", "stops before `n`"),
        ("factorial", "lambda n: 1 + sum(range(n + 1))", "adds the numbers up"),
        ("factorial", "lambda n: math.prod([n] * n)", "every time"),
        ("factorial", "lambda n: n * math.prod(range(1, n))", "0! is 1"),
        ("first_three", "44**3", "several places at once"),
        ("first_three", "44 + 43 + 42", "so multiply"),
        ("first_three", f"len({OFFERS})", "which card lies where"),
        ("mixed_rows", "lambda b, y, r: factorial(b + y + r)", "all marbles look different"),
        (
            "mixed_rows",
            "lambda b, y, r: factorial(b + y + r) / factorial(b) * factorial(y) * factorial(r)",
            "brackets",
        ),
        ("offers", "44 * 43 * 42", "with the order"),
        ("offers", "44 * 43 * 42 / 3", "more than 3 orders"),
        ("offers", "44 * 43 * 42 // 3 * 2 * 1", "divides only by 3"),
        ("offers", "44**3 / 6", "more than once"),
        ("choose", "lambda n, k: factorial(n) / factorial(k) * factorial(n - k)", "brackets"),
        ("choose", "lambda n, k: len(list(permutations(range(n), k)))", "k! times"),
        ("choose", "lambda n, k: factorial(n) // factorial(k)", "(n − k)! is missing"),
        ("token_hands", "lambda n: len(list(combinations('BYRP', n)))", "different colours"),
        (
            "token_hands",
            "lambda n: len(list(combinations_with_replacement('BYRPW', n)))",
            "five colours",
        ),
        ("red_chance", "Fraction(1, 4)", "Count cards"),
        ("red_chance", "Fraction(sum('W' in card for card in deck), 44)", "card with a joker"),
        (
            "red_chance",
            "Fraction(sum('R' in card or 'W' in card for card in deck), 44)",
            "or a joker",
        ),
        ("red_chance", "Fraction(''.join(deck).count('R'), 44)", "counts only once"),
        (
            "red_chance",
            "''.join(deck).count('R') / sum(map(str.isalpha, ''.join(deck)))",
            "among all marbles",
        ),
        ("red_chance", "Fraction(sum('R' not in card for card in deck), 44)", "no red marble"),
        ("red_chance", "0.52", "decimal number is rounded"),
        ("pop_chance", "Fraction(12, 41)", "More cards than that"),
        ("pop_chance", "Fraction(35, 41)", "Fewer cards than that"),
        ("lucky_drop", "Fraction(6, 16)", "is higher"),
        ("lucky_drop", "Fraction(12, 16)", "is lower"),
        ("same_color", "Fraction(28 * 7, 28 * 28)", "went back"),
        ("same_color", "0.4", "not equally likely"),
        ("same_color", f"Fraction({DRAWS}.count(('b', 'b')), 756)", "one given colour, such as"),
        ("same_color", "Fraction(6, 28)", "pile is smaller"),
        ("same_color", "6 / 27", "decimal number is rounded"),
        (
            "joker_chance",
            f"Fraction(list(map(sum, {OFFERS})).count(0), 13244)",
            "no card has a joker",
        ),
        ("joker_chance", f"Fraction(list(map(sum, {OFFERS})).count(1), 13244)", "exactly one"),
        ("joker_chance", f"Fraction(sum(map(sum, {OFFERS})), 13244)", "more than once"),
        ("joker_chance", "Fraction(4 * math.comb(43, 2), math.comb(44, 3))", "more than once"),
        ("joker_chance", "1 - Fraction(40, 44) ** 3", "went back"),
        ("joker_chance", "sum(Fraction(4, n) for n in (44, 43, 42))", "do not exclude"),
        ("joker_chance", "0.25", "not exact"),
        ("exact_jokers", "lambda k: Fraction(math.comb(4, k), 13244)", "must be chosen too"),
        ("exact_jokers", "lambda k: math.comb(4, k) * math.comb(40, 3 - k) / 13244", "is rounded"),
        ("cross_cards", "32 + 4 + 8 + 4", "number of frames"),
        ("cross_cards", "32 / 4", "fewer than four members"),
        ("pair_cards", "lambda n: n**2 / 2", "only one colouring"),
        ("pair_cards", "lambda n: len(list(combinations(range(n), 2)))", "two different colours"),
        ("strip_cards", "sum(a < c for a, b, c in product('BYRP', repeat=3))", "two ends differ"),
        ("rows_of_three", "4 * 3 * 2", "three different colours"),
        (
            "rows_of_three",
            "sum(b != c for a, b, c in product('BYRP', repeat=3))",
            "last two marbles differ",
        ),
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
        ("pop_chance", "14", "number of favourable cards"),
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


def test_the_released_answers_are_still_right():
    answers = {"placements": 16, "half_turn": 9, "strip_cards": 40, "rows_of_three": 60}
    assert all(check_exercise(name, answer) for name, answer in answers.items())


def test_what_the_lessons_say_about_the_game_is_true():
    rules, game = Rules(), Game(seed=1, start=Position(runways=["R.B.."]))
    assert (rules.width, rules.height, rules.face_up, rules.tokens) == (5, 4, 3, (7, 7, 7, 7))
    assert (len(set(rules.cards)), "".join(rules.cards).count("W"), rules.token_awards[2]) == (
        44,
        4,
        2,
    )
    assert {"BYR", "BBY", "BW", "BY", "YR", "RP", "PB"} <= set(rules.cards)
    assert all(len(set(card) - set("./")) > 1 for card in rules.cards)
    assert len(set(Game(solo="easy").solo_order)) == 4
    for card in rules.cards:  # the second hint of pop_chance
        has_two = max(card.count("R"), card.count("B")) + card.count("W") >= 2
        assert counting.can_pop(game.runways[0], card) == has_two
    assert list(counting.unchanged_by_turning(".R./RRR/.R.", 2).values()) == [32, 4, 8, 4]
    assert round(counting.count_runways(5, 4) / 1e6 / 60 / 60 / 24 / 365) == 9


def lesson_text(name, kind, language="en"):
    cells = json.loads(Edition(language, solutions=True).notebook(name, solved=True))["cells"]
    return "\n".join("".join(cell["source"]) for cell in cells if cell["cell_type"] == kind)


def test_the_main_lesson_uses_the_counting_module_only_to_draw():
    used = re.findall(r"counting\.(\w+)", lesson_text("06-combinatorics", "code"))
    assert set(used) == {"gallery", "tree_diagram"}


@pytest.mark.parametrize(("language", "average"), [("en", "average"), ("de", "Mittelwert")])
def test_burnsides_lemma_is_stated_only_under_a_fold(language, average):
    text = lesson_text("12-more-combinatorics", "markdown", language)
    assert average in text
    assert average not in re.sub(r"<details>.*?</details>", "", text, flags=re.DOTALL)


def test_an_answer_that_calls_the_counting_module_is_flagged():
    function = edited_solution(
        "square_cards", "return (", "return counting.count_cards('RR/RR', colors) or ("
    )
    assert check_exercise("square_cards", function).borrowed == ("counting.count_cards",)
