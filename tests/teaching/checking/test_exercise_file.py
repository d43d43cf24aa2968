"""A saved exercise gives the verdicts of the original, and holds no code."""

import json
import math
from collections import Counter, defaultdict, deque, namedtuple
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import cloudpickle
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from plopp_widget import Card, Color, Exercise, Game, Runway
from plopp_widget.teaching.checking import exercise_file
from plopp_widget.teaching.checking.cases import equal
from plopp_widget.teaching.checking.fingerprints import fingerprint
from plopp_widget.teaching.checking.stored_values import decode, encode
from plopp_widget.teaching.exercises.catalogue import EXERCISES

SAVES = Path(__file__).parents[2] / "formats/saves"
Point = namedtuple("Point", "x y")
pytestmark = pytest.mark.filterwarnings("error::UserWarning")


def fall(column):
    return sorted(column, key=lambda marble: marble != ".")


def gravity(**options):
    return Exercise(
        "gravity",
        fall,
        [(["R", "."],), (["R", ".", "B"],), ([".", "."],)],
        hints=["Where do the gaps end up?", {"en": "Count the gaps.", "de": "Zähle die Lücken."}],
        **{"mistakes": [(sorted, "Keep the order."), ([], "Nothing is lost.")]} | options,
    )


@pytest.fixture
def reloaded(tmp_path):
    def reloaded(exercise):
        """Saved, loaded, saved again, and pickled as for grading."""
        for _ in range(2):
            exercise.save(tmp_path / "exercise.json")
            exercise = Exercise.load(tmp_path / "exercise.json")
        return cloudpickle.loads(cloudpickle.dumps(exercise))

    return reloaded


def in_place(column):
    column[:] = fall(column)
    return column


def endless(column):
    while True:
        pass


@pytest.mark.parametrize("normalize", [None, tuple, set, sorted, str, Counter])
def test_a_loaded_function_exercise_gives_the_same_feedback(reloaded, normalize):
    options = {"max_lines": 1000, "too_long": "Too long.", "may_change_arguments": False}
    original = gravity(normalize=normalize, variable="f", stretch=True, shortcuts=["g"], **options)
    loaded = reloaded(original)
    assert (loaded.reference, loaded.variable, loaded.stretch) == (None, "f", True)
    assert loaded.shortcuts == ("g",)
    answers = [sorted, in_place, endless, len, tuple, ..., 3, lambda _: [], lambda _: [2 ^ 1]]
    answers += [lambda c: sorted(c, key=".".__ne__), lambda c: sorted(c) if "R" in c else []]
    for answer in answers:
        ours, theirs = loaded.check(answer, "de"), original.check(answer, "de")
        assert (ours.ok, ours.message, ours.hints) == (theirs.ok, theirs.message, theirs.hints)


VALUES = [
    *(
        None,
        True,
        7,
        -(10**5000),
        1.0,
        -0.0,
        math.inf,
        1e-300,
        2j,
        Fraction(14, 41),
        "ü\ud800",
        b"\0",
    ),
    *([1, (2, [3])], {(0, 1), (2, 3)}, frozenset("ab"), {(0, 0): [0.5], "int": {}}, Counter("aab")),
    *(deque([1], 3), Runway("../R."), Card("R./BB"), Color("red"), np.float32(0.1), np.str_("a")),
    *(np.eye(2, dtype=np.int8), np.zeros((0, 3)), np.array(["ab", "c"]), np.array(True)),
]


@pytest.mark.parametrize("value", VALUES, ids=lambda value: type(value).__name__)
def test_arguments_and_results_keep_their_types(reloaded, value):
    seen = []
    loaded = reloaded(Exercise("same", lambda given: [given], [(value,)]))
    assert loaded.check(lambda given: seen.append(given) or [given])
    assert not loaded.check(lambda given: ["other"])
    assert type(seen[0]) is type(value)
    assert (
        value == -(10**5000) if type(value) is int and value < 0 else repr(seen[0]) == repr(value)
    )


def test_numbers_survive_a_browser_that_reads_and_writes_the_json():
    text = json.dumps(encode([1.0, 2**53 + 1, Fraction(1, 3**40)]))
    as_in_javascript = json.loads(
        text, parse_int=lambda digits: int(float(digits)), parse_float=int
    )
    assert repr(decode(as_in_javascript)) == repr([1.0, 2**53 + 1, Fraction(1, 3**40)])


def test_a_result_may_be_any_kind_of_dict_or_tuple(reloaded):
    exercise = Exercise("kinds", lambda: [defaultdict(int, a=1), Point(1, 2), {3: 4}.keys()], [()])
    assert reloaded(exercise).check(lambda: [{"a": 1}, (1, 2), {3}])


def test_a_right_value_can_be_read_neither_in_the_file_nor_in_the_object(reloaded, tmp_path):
    original = Exercise("word", "Rollbahn", normalize=str.lower, mistakes={"Rollband": "Close."})
    loaded = reloaded(original)
    for content in (tmp_path / "exercise.json").read_bytes(), cloudpickle.dumps(loaded):
        assert b"ollba" not in content
    for answer in "ROLLBAHN", "rollband", "other", 3, ...:
        assert loaded.check(answer) == original.check(answer)
    assert loaded.check("ROLLBAHN").ok


NUMBERS = [0, 1, True, 1.0, 0.3, 0.1 + 0.2, 0.5, Fraction(1, 2), Fraction(3, 10), 1 + 0j, 1j, 1e-13]
NUMBERS += [math.inf, 10**400, np.int64(1), np.float64(0.3), Decimal("0.5")]
KEYS = st.sampled_from([*NUMBERS[:12], "red", Color("red"), "1", None, (1, 2), (1.0, 2), Card("R")])
NESTED = st.recursive(
    st.sampled_from([*NUMBERS, "1", "red", Color("red"), None, Runway("R"), Card("R"), np.ones(1)]),
    lambda inner: (
        st.lists(inner, max_size=2)
        | st.tuples(inner)
        | st.dictionaries(KEYS, inner, max_size=2)
        | st.frozensets(KEYS, max_size=2)
    ),
    max_leaves=3,
)


@settings(max_examples=20)
@given(st.lists(NESTED, min_size=20, max_size=20))
def test_a_fingerprint_matches_exactly_the_equal_values(values):
    for right in [*values, *NUMBERS]:
        found = fingerprint(right)
        for value in [*values, *NUMBERS]:
            assert found.matches(value) == equal(value, right), (value, right)


@pytest.mark.parametrize("right", [0.0, 3e-13, 1e-3, -1e-3, 0.3, -7.5, 6.02e23, 1e300])
def test_a_fingerprint_forgives_as_much_rounding_as_the_original(right):
    found, tolerance = fingerprint({"a": [1, right]}), max(abs(right) * 1e-9, 1e-12)
    for steps in -1.01, -0.99, 0, 0.99, 1.01:
        assert found.matches({"a": [1, right + steps * tolerance]}) == (abs(steps) < 1)
    assert not any(found.matches({"a": [1, other]}) for other in (math.nan, math.inf, "0.3"))


ROW = ["."]


@pytest.mark.parametrize(
    ("exercise", "cause"),
    [
        (gravity(normalize=lambda result: result), "normalize decides .* set, frozenset"),
        (Exercise("a", lambda game: 1, [(1,), (Game(),)]), r"cases\[1\]: .* type Game"),
        (Exercise("a", lambda point: point.x, [(Point(1, 2),)]), "type Point"),
        (Exercise("a", lambda: Point(1, 2), [()], normalize=str), "type Point"),
        (Exercise("a", lambda: np.array([None]), [()]), "type ndarray"),
        (Exercise("a", len, [([ROW, ROW],)]), "in two places"),
        (Exercise("a", lambda: "x" * exercise_file.MAX_BYTES, [()]), "at most 10,000,000 bytes"),
        (Exercise("a", [range(3)]), "reference: .* type range"),
        (Exercise("a", math.nan), "nan equals no value"),
    ],
)
def test_what_would_change_a_verdict_is_refused(tmp_path, exercise, cause):
    with pytest.raises(ValueError, match=f"cannot be saved: .*{cause}"):
        exercise.save(tmp_path / "a.json")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ({"advice": print}, "advice is code"),
        ({"smaller": lambda column: []}, "smaller is code"),
        ({"helpers": [Exercise("other", 1)]}, "helpers need their solutions"),
        ({"mistakes": {abs: "No."}}, "mistake number 1 .* raises TypeError"),
        ({"mistakes": {range(2): "No."}}, "mistake number 1 .* type range"),
    ],
)
def test_what_is_left_out_gets_a_warning(tmp_path, options, warning):
    with pytest.warns(UserWarning, match=warning):
        gravity(**options).save(tmp_path / "a.json")
    assert Exercise.load(tmp_path / "a.json").check(lambda column: fall(column)).ok


@pytest.mark.parametrize("name", ["run_length", "recursive_fill", "bot"])
def test_an_exercise_with_a_rule_of_its_own_is_refused(tmp_path, name):
    with pytest.raises(ValueError, match=f"{name}.* cannot hold that rule"):
        EXERCISES[name].save(tmp_path / "exercise.json")
    assert not list(tmp_path.iterdir())


def test_a_loaded_exercise_can_be_a_helper(reloaded):
    twice = Exercise("twice", lambda c: fall(c) * 2, [(["R", "."],)], helpers=[reloaded(gravity())])
    assert "returns `['R', '.', 'R', '.']`" in twice.check(lambda column: column * 2).message


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_the_samples_of_format_1_open_however_they_were_saved(tmp_path, encoding):
    def sample(name):
        text = (SAVES / f"exercise-format-1-{name}.json").read_text("utf-8")
        (tmp_path / name).write_text(f"\n{text}\n", encoding, newline="\r\n")
        return Exercise.load(tmp_path / name)

    function, value = sample("function"), sample("value")
    assert function.check(lambda column: fall(column)).message == "Right in all 3 cases."
    assert function.check(sorted).message.endswith("Keep the order.")
    assert function.check(..., "de").hint(2) == "Zähle die Lücken."
    assert value.check((Fraction(14, 41), 0.1 + 0.2, {"R": {(0, 1)}})).ok
    assert not value.check((Fraction(14, 41), 0.31, {"R": {(0, 1)}})).ok
    assert value.check(14).message == "14 is not right. That is the count."


@pytest.mark.parametrize(
    ("sample", "old", "new", "cause"),
    [
        ("function", '"exercise_format": 1', '"exercise_format": 2', "2 is newer than 1"),
        ("function", '"exercise_format"', '"format"', "not a saved exercise"),
        ("function", "\n}", "", "line .* not valid JSON"),
        ("function", '"hints"', '"tips"', "'hints' is missing"),
        ("function", '"name": "gravity"', '"name": 3', "name is a text"),
        ("function", '"normalize": null', '"normalize": "eval"', "only one of these"),
        ("function", '"normalize": null', '"normalize": "abs"', r"cases\[0\]: .* is damaged"),
        ("function", '[["R", "."]]', '[{"pickle": "cos"}]', r"cases\[0\]: .* is damaged"),
        ("function", '[["R", "."]]', '[{"fraction": ["1e999999999"]}]', "is damaged"),
        ("function", '[["R", "."]]', '[{"array": ["O", [1], [1]]}]', "is damaged"),
        ("function", '[["R", "."]]', '[{"set": [[]]}]', "is damaged"),
        ("function", '[["R", "."]]', "[" * 40 + "]" * 40, "nested more than 30"),
        ("function", '[["R", "."]]', "[" * 100_000, "nested too deeply"),
        ("function", '[["R", "."]]', " " * exercise_file.MAX_BYTES, "at most 10,000,000 bytes"),
        ("function", '"results": [', '"results": [1, ', r"mistakes\[0\]: results must have 3"),
        ("value", '"sha256": "', '"sha256": "0', "value: .* is damaged"),
        ("value", '"shifts": [[', '"shifts": [[0, ', "value: .* is damaged"),
    ],
    ids=lambda text: text[:20],
)
def test_a_damaged_or_newer_file_is_refused(tmp_path, sample, old, new, cause):
    text = (SAVES / f"exercise-format-1-{sample}.json").read_text("utf-8")
    assert old in text
    (tmp_path / "a.json").write_text(text.replace(old, new), "utf-8")
    with pytest.raises(ValueError, match=f"a.json: .*{cause}"):
        Exercise.load(tmp_path / "a.json")
