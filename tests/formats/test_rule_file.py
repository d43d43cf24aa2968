"""Rule files: saving, loading what people type, and the errors that name a mistake."""

import json
import random
import re
import tomllib
from dataclasses import fields
from pathlib import Path

import pytest

from plopp_widget import Game, Rules, set_language
from plopp_widget.engine.rules import changes

SAMPLE = Path(__file__).parent / "saves" / "rules-format-1.toml"
SAMPLE_RULES = Rules(
    width=6,
    height=5,
    min_size=4,
    token_awards=(1, 2, 4),
    divisor=2,
    star_points=5,
    turns=(4, 3, 2, 1),
    solo_targets=(10, 20, 30),
    cards=("BY", "R./BB", "WP", "Y../YRP", "P/B"),
    stacks=(((4, 4, 4), (5,)), ((), (6, 5, 6, 7)), ((7, 8, 9, 10), (11, 12))),
    tokens=(1, 2, 3, 4),
    diagonals=True,
    pop_together=True,
    face_up=2,
)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "box.toml"


def loaded(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return Rules.load(path)


def varied(value, rng):
    """The standard value of a field, with some of its numbers, switches and cards changed."""
    if isinstance(value, tuple):
        items = [varied(item, rng) for item in value]
        return items if len(items) < 5 else rng.choices(items, k=rng.randint(5, 50))
    if rng.random() < 0.6:
        return value
    if isinstance(value, str):
        return "/".join("".join(rng.choices("BYRPW", k=2)) for _ in range(rng.randint(1, 3)))
    return not value if isinstance(value, bool) else value + rng.randint(1, 2)


def test_all_rules_come_back_from_their_file(path):
    rng, covered = random.Random(1), set()
    for _ in range(60):
        chosen = rng.sample(fields(Rules), rng.randint(0, len(fields(Rules))))
        rules = Rules(**{field.name: varied(field.default, rng) for field in chosen})
        covered |= changes(rules).keys()
        set_language(rng.choice(["en", "de"]))
        for full in False, True:
            rules.save(path, full=full)
            assert Rules.load(path) == rules
            listed = {field.name for field in fields(Rules)} if full else changes(rules).keys()
            assert tomllib.loads(path.read_text("utf-8")).keys() == {"format", *listed}
    assert len(covered) == len(fields(Rules))


def test_only_the_parts_that_differ_are_saved(path):
    Rules(tokens=[7, 7, 9, 7]).save(path)
    assert tomllib.loads(path.read_text()) == {"format": 1, "tokens": {"red": 9}}


def test_the_largest_rules_fit_a_file(path):
    stacks = [[[1000] * 1000] * 2] * 3
    rules = Rules(width=9, height=9, cards=["/".join(["BYRPBYRP"] * 8)] * 1000, stacks=stacks)
    rules.save(path)
    assert Rules.load(path) == rules


def test_a_file_of_format_1_keeps_its_meaning():
    assert Rules.load(SAMPLE) == SAMPLE_RULES


@pytest.mark.parametrize(
    "resave",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: f"# „Größe“\n{text}".encode("cp1252"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace("\n", " \t\n\n"),
        lambda text: text.replace(" ", "\xa0"),
        str.upper,
        str.title,
    ],
    ids=["bom", "utf-16", "cp1252", "crlf", "cr", "blank", "no-break space", "upper", "title"],
)
def test_a_file_reads_the_same_however_it_was_saved(path, resave):
    text = SAMPLE.read_text()
    assert loaded(path, resave(text)) == SAMPLE_RULES


@pytest.mark.parametrize(
    ("content", "words"),
    [
        ("widht = 6", "'widht' is unknown. Did you mean width?"),
        ("tokens.blu = 6", "'tokens.blu' is unknown. Did you mean tokens.blue?"),
        ("[stacks.left]\ngreen = [1]", "The entries are stacks.left.teal, stacks.left.orange."),
        ("gravity = 1", "The entries are width, height,"),
        ('"tokens.red" = 1', "'\"tokens.red\"' is unknown"),
        ("[tokens]\nred = 1\nwidth = 6", "width stands below the heading [tokens]"),
        ("tokens = [1, 2, 3, 4]", "tokens is given in parts, each on a line of its own: tokens.b"),
        ("[cards]\na = 'BY'", "cards is neither a heading"),
        ('width = "6"', "width must be a whole number, not '6'"),
        ("tokens.red = 1.5", "tokens.red must be a whole number, not 1.5"),
        ("turns.two_players = 0", "turns.two_players must be from 1 to 1000, not 0"),
        ('diagonals = "yes"', "diagonals must be true or false, without quotes, not 'yes'"),
        ("stacks.right.orange = 7", "stacks.right.orange must be a list, not 7"),
        ("stacks.middle.orange = [5, -1]", "stacks.middle.orange[1] must be from 0 to 1000"),
        ("[stacks.left]\nteal = [3]\norange = []", "stacks.left needs at least 4 point cards"),
        ('cards = "BY YR RP"', "cards must be a list"),
        ('cards = ["BY", "BG", "BY"]', "cards[1] = 'BG': row 0 of the card, 'BG', has 'G'"),
        ('cards = ["BY", """\nRB\n RB"""]', "the rows of cards[1] are not indented alike"),
        ('cards = ["BY", "BY", 5]', "cards[2]: a card is written as text"),
        ("width = 6\n\ncards = [BY]", "line 3, 'cards = [BY]', is not valid TOML"),
        ("width = 6\nheight: 5", "line 2, 'height: 5', is not valid TOML"),
        ('cards = [\n"BY"\n"YR"]', "line 3, '\"YR\"]', is not valid TOML"),
        ('cards = ["BY", "YR",\n', "a bracket or a quote is still open"),
        ("width = 6\nWidth = 7", "line 2, 'width = 7', sets an entry that an earlier line"),
        ("\ncards = [“BY”]", "line 2, 'cards = [“BY”]', has the typographic quote “"),
        ('cards = ["BY”, "YR"]', "has the typographic quote ”"),
        ("width = __import__('os').getpid()", "line 1"),
        ("width = " + "9" * 5000, "too many digits"),
        ("cards = " + "[" * 5000, "nested too deeply"),
        ("a." * 5000 + "a = 1", "nested too deeply"),
        ("format = 2\ngravity = 1", "format: 2 is newer than 1"),
        ("format = 'one'", "format must be a whole number"),
        ("", "it has no entry"),
        ("# width = 6\n", "it has no entry"),
        (b"PK\x03\x04\x14\x00\x06\x00", "not a plain text file"),
        ("{\\rtf1\\ansi width = 6}", "not a plain text file"),
        (json.dumps(Game(seed=1).to_dict()), "looks like a saved game"),
        ("#" * 1_000_001, "at most 1,000,000 bytes"),
    ],
    ids=lambda value: re.sub(r"\W+", " ", str(value))[:30],
)
def test_a_mistake_names_the_file_and_the_entry(path, content, words):
    with pytest.raises(ValueError, match=f"^{re.escape(str(path))}: .*{re.escape(words)}"):
        loaded(path, content)


def test_comments_and_mistakes_are_in_the_language_set(path):
    set_language("de")
    Rules(width=6).save(path)
    assert "# Die Spalten einer Rollbahn\nwidth = 6" in path.read_text("utf-8")
    with pytest.raises(ValueError, match=r"tokens\.red muss eine ganze Zahl sein"):
        loaded(path, "tokens.red = 'drei'")
