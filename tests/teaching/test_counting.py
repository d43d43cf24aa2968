"""Each count is compared with brute force or with published numbers."""

from decimal import Decimal
from fractions import Fraction
from itertools import combinations, permutations, product
from xml.etree import ElementTree

import pytest
from games import at, kinds, played
from IPython.lib.pretty import pretty

from plopp_widget import (
    Card,
    Drop,
    Game,
    Position,
    Rules,
    Runway,
    count_runways,
    counting,
    set_language,
)
from plopp_widget.engine.runway import flood_fill, land


def all_runways(width, height):
    stacks = ["".join(s) for n in range(height + 1) for s in product("BYRPW", repeat=n)]
    for columns in product(stacks, repeat=width):
        yield land(Runway.empty(width, height), columns, 0)[0]


def has_group_of_three(cells):
    return any(len(flood_fill(cell, cells)) >= 3 for cell in cells)


@pytest.mark.parametrize("size", [(1, 1), (5, 1), (1, 5), (2, 2), (3, 2), (2, 3)])
def test_runways(size):
    resting = [not runway.sets() for runway in all_runways(*size)]
    assert count_runways(*size) == len(resting)
    assert count_runways(*size, resting=True) == sum(resting)


def test_resting_runways_with_an_inner_cell():
    """Goes through all 3×3 runways. A column is a bit mask of its rows for each colour."""
    columns = ["".join(runway.rows) for runway in all_runways(1, 3)]
    masks = {
        c: [sum(1 << i for i, m in enumerate(c) if m in (k, "W")) for k in "BYRP"] for c in columns
    }
    has_no_set = {
        bits: not has_group_of_three(
            {(row, c) for c, m in enumerate(bits) for row in range(3) if m >> row & 1}
        )
        for bits in product(range(8), repeat=3)
    }
    pairs = [
        (a, b)
        for a, b in product(masks.values(), repeat=2)
        if all(map(has_no_set.get, zip(a, b, [0] * 4, strict=True)))
    ]
    total = sum(
        all(map(has_no_set.get, zip(a, b, c, strict=True)))
        for a, b in pairs
        for c in masks.values()
    )
    assert count_runways(3, 3, resting=True) == total


def test_the_standard_runway():
    assert count_runways(5, 4) == 781**5
    assert count_runways(5, 4, resting=True) == 974_757_200_760


@pytest.mark.parametrize(
    "call",
    [
        lambda: count_runways(6, 6, resting=True),
        lambda: count_runways(5, 21, resting=True),
        lambda: counting.count_connected_sets(6, 5),
        lambda: counting.move_tree(Game(), 6),
    ],
)
def test_a_size_out_of_reach_is_refused(call):
    with pytest.raises(ValueError, match="out of reach"):
        call()


def test_rotations():
    cards = "BB/BB", "BYB", "BY/YB", "B./BB"
    assert [len(counting.rotations(card)) for card in cards] == [1, 2, 2, 4]


@pytest.mark.parametrize(
    "shape", ["R", "RR", "RRR", "R./RR", "RR/RR", ".R./RRR/.R.", "RR./.RR", "RRR/R.R"]
)
@pytest.mark.parametrize("marbles", ["B", "BY", "BYRP"])
def test_burnsides_lemma(shape, marbles):
    assert counting.count_cards(shape, len(marbles)) == len(counting.distinct_cards(shape, marbles))


def test_the_terms_of_burnsides_lemma():
    assert counting.unchanged_by_turning("RR/RR", 3) == {0: 81, 90: 3, 180: 9, 270: 3}


def test_polyominoes_follow_oeis_a001168():
    assert [len(counting.polyominoes(n)) for n in range(1, 8)] == [1, 2, 6, 19, 63, 216, 760]


@pytest.mark.parametrize(("width", "height"), [(1, 1), (4, 1), (3, 3), (3, 4)])
def test_connected_sets(width, height):
    cells = list(product(range(height), range(width)))
    for size in range(1, len(cells) + 1):
        connected = [s for s in combinations(cells, size) if flood_fill(s[0], set(s)) == set(s)]
        assert counting.count_connected_sets(width, height, size) == len(connected)
        if size <= min(width, height):
            shapes = {frozenset((r - s[0][0], c - s[0][1]) for r, c in s) for s in connected}
            assert len(counting.polyominoes(size)) == len(shapes)


def test_connected_sets_follow_oeis_a287151():
    assert [counting.count_connected_sets(n, n) for n in (3, 4)] == [218, 11_506]


def test_the_move_tree():
    def leaves(game, depth):
        total = 0
        for move in game.legal_moves():
            game.play(move)
            total += leaves(game, depth - 1) if depth > 1 else 1
            game.undo()
        return total

    game = at("R.W.Y", ["R.Y/..Y"], tokens=["red"], advanced=True)
    assert counting.move_tree(game, 3) == [leaves(game, depth) for depth in (1, 2, 3)]
    assert counting.move_tree(Game(seed=1), 3) == [48, 2254, 101_492]


def test_the_chance_of_a_pop_and_its_estimate():
    game = played(1, 3)
    cards = game.to_dict()["deal"]["cards"][6:]
    assert sum(isinstance(move, Drop) for move in game.moves) == 3
    tries = [at(game.runways[0], [card]) for card in cards]
    hits = sum(any(len(each.preview(move)) > 1 for move in each.legal_moves()) for each in tries)
    assert 0 < hits < 38
    assert counting.pop_chance(game) == Fraction(hits, 38)
    assert counting.estimate_pop_chance(game, 3000)[-1] == pytest.approx(hits / 38, abs=0.03)


@pytest.mark.parametrize(
    "rules", [Rules(diagonals=True), Rules(pop_together=True, face_up=1), Rules(face_up=5)], ids=str
)
def test_the_chance_of_a_pop_follows_the_house_rules(rules):
    game = Game(seed=1, rules=rules, start=Position(runways=["R.B.."]))
    cards = game.to_dict()["deal"]["cards"][rules.face_up :]
    tries = [at("R.B..", [card], rules=rules) for card in cards]
    hits = sum(
        any({"Popped", "PopWanted"} & {*kinds(each.preview(move))} for move in each.legal_moves())
        for each in tries
    )
    assert 0 < hits < len(cards)
    assert counting.pop_chance(game) == Fraction(hits, len(cards))
    assert counting.estimate_pop_chance(game, 2000)[-1] == pytest.approx(
        hits / len(cards), abs=0.04
    )


def test_a_card_can_pop_by_a_corner_only_with_diagonals():
    assert counting.can_pop("RBR..", "R", diagonals=True)
    assert not counting.can_pop("RBR..", "R")


def test_a_gallery_draws_each_thing():
    picture = counting.gallery(["BY", Card.parse("R"), Runway.parse("W.")])._repr_svg_()
    assert len(ElementTree.fromstring(picture).findall(".//{*}circle")) == 4


def test_a_gallery_draws_a_tuple_or_a_list_as_one_group():
    gallery = counting.gallery([("BY", "R/R"), ["W"], "P"])
    assert gallery.things == ((Card("BY"), Card("R/R")), (Card("W"),), Card("P"))
    picture = ElementTree.fromstring(gallery._repr_svg_())
    assert [len(group.findall(".//{*}circle")) for group in picture.findall("{*}g")] == [4, 1, 1]
    assert picture.findtext("{*}title") == "A gallery: BY + R/R, W, P"
    for group in (), "B" * 9:
        with pytest.raises(ValueError, match=r"things\[1\]"):
            counting.gallery(["B", tuple(group)])


@pytest.mark.parametrize(
    "rows",
    [
        list(product("BY", "BYR", "RP")),
        list(permutations("BYRP")),
        ["BY", "RB", "BR", "BB"],  # rows that begin alike need not follow each other
        ["W"],
    ],
)
def test_a_tree_has_a_branch_and_a_marble_for_each_beginning_of_a_row(rows):
    beginnings = {tuple(row[: end + 1]) for row in rows for end in range(len(row))}
    picture = ElementTree.fromstring(counting.tree_diagram(rows)._repr_svg_())
    branches = picture.find("{*}path").get("d").split("M")[1:]
    assert len({branch.split("L")[1] for branch in branches}) == len(branches) == len(beginnings)
    on_cards = len(rows) * len(rows[0])
    assert len(picture.findall(".//{*}circle")) == len(beginnings) + on_cards
    assert picture.findall(".//{*}text") == []


def test_a_tree_says_how_often_each_row_was_given():
    tree = counting.tree_diagram([" b y", ("B", "y"), "RR"])
    assert repr(tree) == "A tree diagram with the paths BY (2×), RR"
    texts = ElementTree.fromstring(tree._repr_svg_()).findall(".//{*}text")
    assert [text.text for text in texts] == ["2×", "1×"]


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("BY", "rows"),
        ([], "rows"),
        (iter(lambda: "B", None), "rows"),
        (["BY", "B"], "equally long, but BY and B"),
        *(([row], "letters from BYRPW") for row in ("", "B.", "B/Y", "B" * 9, ("BY", "R"), 3)),
    ],
)
def test_what_is_no_list_of_rows_makes_no_tree(rows, cause):
    with pytest.raises((TypeError, ValueError), match=cause):
        counting.tree_diagram(rows)


def test_a_typed_runway_may_leave_out_its_empty_rows():
    assert counting.can_pop("R.B..", "RR")
    assert not counting.can_pop(Runway("R.B.."), "RR")


@pytest.mark.parametrize("marbles", [2, "", "BX"])
def test_marbles_must_be_given_as_letters(marbles):
    with pytest.raises(ValueError, match="letters from BYRPW"):
        counting.distinct_cards("RR/RR", marbles)


def test_a_count_with_thousands_of_digits_can_be_shown():
    count = count_runways(80, 80)
    assert count == ((5**81 - 1) // 4) ** 80
    assert repr(count) == str(count) == f"{count}" == f"{count:,d}".replace(",", "")
    assert Decimal(pretty(count)) == count
    assert f"{count:.2e}".endswith(f"e+{len(repr(count)) - 1}")


def test_a_long_polyomino_can_be_turned_counted_and_drawn():
    line = counting.polyominoes(9)[0]
    assert [card.width for card in counting.rotations(line)] == [9, 1]
    assert counting.count_cards(line, 2) == len(counting.distinct_cards(line, "BY")) == 272
    assert counting.can_pop("." * 9, line)
    assert counting.gallery([line])._repr_svg_().count("<circle") == 9


@pytest.mark.parametrize(("shape", "turns"), [("RR/RR", 4), ("RRR", 2), ("R./RR", 1)])
def test_each_family_of_the_turning_table_has_a_frame_for_each_turn(shape, turns):
    table = counting.turning_table(shape, "BYR")
    assert len(table.families) == counting.count_cards(shape, 3)
    assert sum(map(len, table.families)) == 3 ** shape.count("R")
    assert table._repr_svg_().count('stroke-width="8"') == turns * len(table.families)


def test_the_pictures_follow_the_language():
    set_language("de")
    assert "Eine Galerie: R" in counting.gallery(["R"])._repr_svg_()
    table = ElementTree.fromstring(counting.turning_table("RR/RR")._repr_svg_())
    texts = [text.text for text in table.findall(".//{*}text")]
    assert texts[-9:] == ["Unverändert", "0°", "16", "90°", "2", "180°", "4", "270°", "2"]
