"""The position editor's requests, as its page sends them."""

import json
import random
import re

import pytest
from games import VARIANTS, at, played

from plopp_widget import Drop, Game, Position, Puzzle, Rules
from plopp_widget.counting import unseen_cards
from plopp_widget.table.autosave import to_autosave
from plopp_widget.table.port import Port


class Editor:
    def __init__(self, *given, **options):
        self.posted = []
        self.port = Port(self.posted.append, *given, **options)
        self.table = self.port.table
        opened = self.ask("edit")["answer"] or {}
        self.draft, self.kit, self.origin = map(opened.get, ("draft", "kit", "origin"))

    def ask(self, do, **fields):
        self.port.receive(json.dumps({"do": do, "from": "page", **fields}))
        return json.loads(self.posted[-1])["reply"]

    def send(self, do="set_up", **changes):
        """Send the draft with these changes. Returns the text of the problem, or None."""
        problem = self.ask(do, draft=self.draft | changes)["problem"]
        return problem and problem["text"]

    def check(self, **changes):
        return self.ask("check_draft", draft=self.draft | changes)["answer"]


def seat(runway="..W..", tokens=("", "", "", ""), **fields):
    rows = ["....."] * 4 + runway.split("/")
    blank = {"points": "", "stars": "", "name": "", "bot": None}
    return {"rows": rows[-4:], "tokens": tokens} | blank | fields


def seats(*given):
    """The fields of a draft in which these seats play."""
    return {"players": len(given), "seats": [*given, *[seat()] * (4 - len(given))]}


def cards(*patterns):
    """The field of a draft with these cards. An empty text is a blank card."""
    squares = [[*pattern.split("/"), "", ""][:3] for pattern in patterns]
    return {"cards": [[row.ljust(3, ".") for row in square] for square in squares]}


def board(*first_column):
    """The field of a draft with this first column. A negative value stands for an orange card."""
    first = [[abs(value), "teal" if value > 0 else "orange"] for value in first_column]
    return {"board": [[card, [4, "teal"], [5, "teal"]] for card in first]}


# Opening


@pytest.mark.parametrize("options", VARIANTS.values(), ids=VARIANTS)
def test_a_real_position_gets_no_remark_and_stays_as_it_is(options):
    whole = played(8, **options)
    for game in map(whole.at, range(0, len(whole.moves), 3)):
        if not game.position().choice:
            editor = Editor(game)
            report = editor.check()
            assert (editor.origin, report["problem"], report["remarks"]) == ("now", None, [])
            assert editor.send() is None
            assert editor.table.game is not game
            assert editor.table.game.key() == game.key()


def test_a_position_that_a_draft_cannot_hold_is_wound_back_and_the_page_is_told():
    over = Editor(played(1))
    assert (over.origin, over.draft["turn"], over.send()) == ("over", 20, None)
    choosing = at("RR.YY", cards=["W"]).after(Drop(0, 0, 2))
    editor = Editor(choosing)
    assert (editor.origin, editor.draft["seats"][0]["rows"][-1]) == ("choice", "RR.YY")
    assert Editor(start=choosing.position()).origin == "start"
    assert Editor(start=Position(over=True)).origin == "start"
    puzzle = Puzzle("RR...", "R", goal="clear")
    assert Editor(puzzle).origin == "now"
    solved = Editor(puzzle.game().after(puzzle.solution[0]))
    assert (solved.origin, solved.draft) == ("puzzle", Editor(puzzle).draft)


def test_the_kit_tells_rules_apart_and_knows_how_long_a_short_deck_lasts():
    assert Editor(seed=1).kit == Editor(players=2).kit
    assert Editor().kit["rules"] != Editor(rules=Rules(divisor=2)).kit["rules"]
    rules = Rules(cards=["BY"] * 12)
    assert Editor(rules=rules).kit["turns"] == [Game(n, rules=rules).turns for n in (1, 2, 3, 4)]


# The piles


def test_cards_and_tokens_in_the_draft_are_taken_out_of_the_piles():
    editor = Editor(seed=7)
    assert (
        editor.send(**seats(seat("RR...", ("", "0", " 7 ", ""))), **cards("..Y/..B", "", "WW"))
        is None
    )
    game = editor.table.game
    assert list(map(str, game.cards)) == ["Y/B", "None", "WW"]
    assert len(unseen_cards(game)) == 43
    assert game.position().gone_tokens == ("red",) * 7
    assert Editor(game).draft["playedCards"] == []  # although card 1 is turned


def test_a_changed_column_of_the_board_leaves_the_other_stacks_alone():
    game = played(2, 14)
    editor = Editor(game)
    changed = [[*row[:2], [7, "orange"]] for row in editor.draft["board"]]
    assert editor.send(board=changed) is None
    assert editor.table.game.position().gone_points[:2] == game.position().gone_points[:2]
    assert [row[2] for row in editor.table.game.board] == [7] * 4


def test_the_report_counts_the_stacks_and_a_teal_column_brings_the_orange_cards_back():
    editor = Editor(played(1, players=2))
    assert editor.check()["stacks"][0] == 0
    assert editor.check(**board(3, 3, 3, 3))["stacks"][0] == 10
    assert Editor(seed=7).check(**board(-5, 3, 3, 3), **cards("", "", ""))["stacks"] == [7, 10, 10]


def test_any_point_values_are_played_as_typed_and_no_stack_changes_its_size():
    rng = random.Random(2)
    for _ in range(20):
        editor, values = Editor(seed=7), [rng.choices(range(12), k=3) for _ in range(4)]
        tiers = [rng.choices(["teal", "orange"], k=3) for _ in range(4)]
        typed = [
            [[f" {v}", t] for v, t in zip(*row, strict=True)]
            for row in zip(values, tiers, strict=True)
        ]
        assert editor.send(board=typed) is None
        game = Game(editor.table.game.share_code())
        assert (list(map(list, game.board)), list(map(list, game.tiers))) == (values, tiers)
        assert [tuple(map(len, stack)) for stack in game.rules.stacks] == [(6, 8)] * 3


def test_a_stack_grows_if_the_board_shows_more_cards_than_it_has():
    editor = Editor(rules=Rules(stacks=[[[3, 3, 4, 5], []]] * 3))
    assert editor.send(**board(-7, 3, 3, 4)) is None
    assert editor.table.game.rules.stacks[0] == ((3, 3, 4, 5), (7,))


def test_assumed_point_cards_last_for_their_game_only():
    editor = Editor(seed=7)
    assert editor.send(**board(4, 4, 4, 3)) is None
    assert editor.ask("edit")["answer"]["kit"]["rules"] == editor.kit["rules"]
    assert editor.send() is None  # the typing mistake is corrected
    assert editor.table.game.rules == Rules()

    editor.send(**board(4, 4, 4, 3))
    editor.table.play(editor.table.game.legal_moves()[0])
    game, later = editor.table.game, editor.ask("edit")["answer"]
    assert later["kit"]["rules"] == editor.kit["rules"]  # so the draft still opens
    assert Editor(game).check()["remarks"] == editor.check(**later["draft"])["remarks"] == []
    editor.ask("new", seats=[None])
    assert editor.table.game.rules == Rules()


def test_assumed_point_cards_do_not_pass_on_after_a_reload():
    editor, reloaded = Editor(seed=7), Editor()
    editor.send(**board(4, 4, 4, 3))
    reloaded.ask("resume", memo=to_autosave(editor.table.seated))
    assert reloaded.table.game.rules == editor.table.game.rules != Rules()
    reloaded.ask("new", seats=[None])
    assert reloaded.table.game.rules == Rules()


def test_the_checksums_are_those_under_which_earlier_releases_stored_drafts():
    assert Editor().kit["rules"] == "6babc620"
    assert Editor(rules=Rules(stacks=[[[1, 2, 3, 4], []]] * 3)).kit["allRules"] == "218c0a3b"


# House rules


@pytest.mark.parametrize("face_up", [1, 2, 4, 5])
def test_a_position_under_house_rules_stays_as_it_is(face_up):
    rules = Rules(face_up=face_up, diagonals=face_up > 1, pop_together=face_up != 2)
    whole = played(8, players=4, rules=rules)
    for game in map(whole.at, range(0, len(whole.moves), 9)):
        if not game.position().choice:
            editor = Editor(game)
            assert (editor.check()["remarks"], editor.send()) == ([], None)
            assert editor.table.game.key() == game.key()


def test_marbles_that_meet_at_corners_are_a_set_only_with_diagonals():
    painted = seats(seat(".R.../RBR.."))
    assert Editor().send(**painted) is None
    assert "a red set of 3" in Editor(rules=Rules(diagonals=True)).send(**painted)


def test_every_blank_card_of_five_is_named():
    (remark,) = Editor(rules=Rules(face_up=5)).check(**cards("", "BY", "", "", "YR"))["remarks"]
    assert remark.startswith("Cards 1, 3 and 4 are blank")


def test_a_puzzle_is_made_only_from_a_draft_that_means_the_same_under_the_standard_rules():
    painted = seats(seat("RR...")) | {"goal": 1}
    for rules in Rules(diagonals=True), Rules(pop_together=True):
        assert "In a puzzle, corners" in Editor(rules=rules).send("make_puzzle", **painted)
    five = Editor(rules=Rules(face_up=5))
    assert "Rub out card 5" in five.send("make_puzzle", **painted, **cards("R", "", "", "", "B"))
    assert five.send("make_puzzle", **painted, **cards("R", "", "", "", "")) is None
    assert Editor(rules=Rules(face_up=1)).send("make_puzzle", **painted, **cards("R")) is None


# Refusals and remarks

REFUSALS = [
    (seats(seat("RRW..")), "Player 1 has a red set of 3", "Person 1 liegt eine 3er-Gruppe in Rot"),
    (seats(seat(tokens=("8", "", "", ""))), "8 blue tokens are held", "8 Bonusplättchen in Blau"),
    ({"spentTokens": ["", "5000", "", ""]}, "5000 yellow tokens", "5000 Bonusplättchen in Gelb"),
    ({"spentTokens": ["", "", "2.5", ""]}, "“2.5” will not do for the red", "„2.5“"),
    (seats(seat(), seat(points="-3")), "“-3” will not do for Player 2’s points", "von Person 2"),
    (seats(seat(points="9" * 5000)), f"“{'9' * 20}…”", "9…“"),
    (seats(seat(stars="5000")) | {"advanced": True}, "The limit is 1000", "Mehr als 1000"),
    (cards("", "", ""), "Paint at least one", "Male mindestens eine"),
    (board(4, 4, 1001, 3), "in the red row for sets of 3. The limit is 1000", "Reihe für Rot"),
    ({"board": [[["4.5", "teal"]] * 3] * 4}, "“4.5” will not do for the point card", "„4.5“"),
    (seats(seat(), seat()) | {"current": 3}, "Player 4 is to move", "Person 4 ist am Zug"),
    (seats(seat(), seat()) | {"turn": 18}, "no turn 18 in a game that ends with turn 15", "Zug 18"),
    (seats(*[seat()] * 3) | {"turns": 20}, "59 more cards, but the pile has 41", "59 Karten"),
    (seats(seat(name="A" * 101)), "Player 1 needs another name", "höchstens 100 Zeichen"),
    (seats(seat(bot="mine")), "no bot named 'mine'", "keinen Bot namens 'mine'"),
]


@pytest.mark.parametrize(("changes", "english", "german"), REFUSALS, ids=range(len(REFUSALS)))
def test_an_impossible_position_is_refused_in_the_screens_words(changes, english, german):
    for language, reason in ("en", english), ("de", german):
        editor = Editor(game := Game(seed=7), language=language)
        refusal = editor.send(**changes)
        assert reason in refusal
        assert not re.search(r"[_\[{]", refusal)
        assert editor.check(**changes)["problem"] == refusal
        assert editor.table.game is game


def test_a_card_that_fits_no_runway_is_named_by_its_number():
    editor = Editor(rules=Rules(width=3, height=3))
    assert editor.send(**cards("BY", "", "BYR/YRB/RBY")).startswith("Card 3 is too big")


def test_a_game_is_never_shortened_because_its_cards_are_marked_as_played():
    editor = Editor(played(1, players=2))
    refusal = editor.send(turn=5, current=0)
    assert "turn 5 to turn 15 takes 21 more cards, but the pile has 12. 29 cards are" in refusal
    marks = editor.draft["playedCards"]
    assert "the pile has 20" in editor.send(turn=5, current=0, playedCards=marks[:21])
    assert editor.send(turn=5, current=0, playedCards=marks[:20]) is None
    assert (editor.table.game.turn, editor.table.game.turns) == (5, 15)


REMARKS = [
    (cards("BY", "", "YR"), "Card 2 is blank", "Karte 2 ist leer"),
    (cards("", "BY", ""), "Cards 1 and 3 are blank", "Karten 1 und 3 sind leer"),
    (cards("BY", "YR", "WWW"), "Card 3 is not one of", "Karte 3 gehört nicht"),
    (cards("BY", "Y/B", "YR"), "Card 2 is already face up", "Karte 2 liegt schon"),
    (cards("BY", "YR", "RP") | {"turn": 2, "playedCards": [2]}, "Card 3 is already", "Karte 3"),
    (board(3, 3, -5, 3), "sets of 3, an orange card lies under a teal", "Gruppen aus 3"),
    (board(4, 4, 4, 3), "teal cards are worth 3, 3, 3, 4, 4 and 4", "3, 3, 3, 4, 4 und 4"),
    (board(-9, 3, 3, 3), "orange cards are worth 4, 4, 4, 4, 5, 5, 5 and 9", "5, 5, 5 und 9"),
    ({"turn": 8}, "7 cards by now, but 0 are marked", "mit 41 Karten im Stapel"),
    (seats(seat(stars="2")), "Player 1’s stars are left out", "Sternplättchen von Person 1"),
    (seats(seat(), seat()) | {"solo": "easy"}, "solo challenge is left out", "Solo"),
    (seats(seat(), seat("R....")) | {"players": 1}, "Player 2 is left out", "Person 2 spielt"),
    (seats(seat(points="5000")), "Player 1 has 5000 points", "5000 Punkte"),
    (seats(seat(stars="9")) | {"advanced": True}, "Player 1 has 9 stars", "9 Sternplättchen"),
    (seats(seat(bot="random")), "Player 1 is the Random bot", "Zufalls-Bot"),
]


@pytest.mark.parametrize(("changes", "english", "german"), REMARKS, ids=range(len(REMARKS)))
def test_an_odd_position_gets_one_remark_and_can_be_played(changes, english, german):
    for language, words in ("en", english), ("de", german):
        editor = Editor(seed=7, language=language)
        (remark,) = editor.check(**changes)["remarks"]
        assert words in remark
        assert "{" not in remark
        assert editor.send(**changes) is None


def test_a_random_draft_is_played_as_entered_or_refused_by_the_editor_itself():
    rng, editor, started = random.Random(1), Editor(seed=7), 0
    for _ in range(200):
        chosen = [
            seat(rng.choice(["BYRP.", "W...."]), ("", rng.choice("0123"), "", ""), points=str(n))
            for n in rng.sample(range(99), rng.randint(1, 4))
        ]
        faces = rng.choices(["BY", "R.R", "B./BY", ""], k=3)
        draft = editor.draft | seats(*chosen) | cards(*faces)
        draft |= board(*rng.choices([3, 3, 4, -4, -5], k=4))
        draft |= {"turn": rng.randint(1, 9), "turns": rng.randint(5, 15)}
        draft |= {"current": rng.randint(0, 2), "playedCards": rng.sample(range(44), 15)}
        if problem := editor.ask("set_up", draft=draft)["problem"]:
            assert problem["key"].startswith("editor_problem.")
            continue
        game, started = editor.table.game, started + 1
        assert [str(card or "") for card in game.cards] == faces
        assert (game.turn, game.turns) == (draft["turn"], draft["turns"])
        assert game.current == (draft["current"] if len(chosen) > 1 else 0)
        again = editor.ask("edit")["answer"]["draft"]
        assert again["board"] == draft["board"]
        for entered, shown in zip(chosen, again["seats"], strict=False):
            assert (shown["rows"], shown["points"] or "0") == (entered["rows"], entered["points"])
            assert (shown["tokens"][1] or "0") == entered["tokens"][1]
    assert 30 < started < 170


@pytest.mark.parametrize(
    "changes", [{"turn": "x"}, {"players": 9}, {"seats": [3] * 4}, {"playedCards": [44]}]
)
def test_a_malformed_draft_changes_nothing(changes):
    editor = Editor(game := Game(seed=7))
    assert editor.send(**changes)
    assert editor.table.game is game


# Seats


def test_people_and_bots_sit_where_the_draft_says():
    editor = Editor(seed=7, bots=[None, "greedy"], names=["Ada", "Hal"])
    assert [(s["name"], s["bot"]) for s in editor.draft["seats"][:2]] == [
        ("Ada", None),
        ("", "greedy"),
    ]
    assert editor.send(current=1) is None
    game = editor.table.game
    assert (editor.table.seated.labels, game.names) == ((None, "greedy"), ("Ada", "Hal"))
    assert {step.player for step in game.steps} == {1}
    assert (
        editor.send(**seats(seat(name="Ada", bot="random"), seat(name="<Bo>"), seat()), current=1)
        is None
    )
    assert editor.table.seated.labels == ("random", None, None)
    assert editor.table.game.names == ("Random bot", "<Bo>", "Player 3")


def test_the_coach_says_why_it_does_not_advise_a_bots_seat():
    editor = Editor(game := Game(2, seed=7), bots=[None, "greedy"])
    problem = editor.ask("set_up", draft=editor.draft | {"current": 1}, coach=True)["problem"]
    assert "Player 2, who is to move, is the Greedy bot" in problem["text"]
    assert editor.table.game is game
    assert editor.ask("set_up", draft=editor.draft, coach=True)["problem"] is None


# Puzzles


def test_a_puzzle_is_made_edited_and_shared_with_its_goal():
    editor = Editor(seed=7)
    painted = seats(seat(".R.../RY.R.")) | cards("YYR", "BP", "")
    assert editor.send("make_puzzle", **painted, goal="clear") is None
    puzzle = Puzzle(".R.../RY.R.", ["YYR", "BP"], goal="clear")
    assert Puzzle.from_code(editor.table.game.share_code()) == puzzle
    assert editor.table.notices == ()
    again = Editor(puzzle)
    assert "solutions" in again.send("make_puzzle", goal=1)
    assert (again.draft["goal"], again.send("make_puzzle")) == ("clear", None)
    assert again.table.seated.puzzle == puzzle


def test_a_puzzles_cards_keep_the_editors_numbers_until_it_says_that_they_move_up():
    editor, painted = Editor(seed=7), seats(seat("RR...")) | {"goal": 1}
    refusal = editor.send("make_puzzle", **painted, **cards("R", "", "RR"))
    assert re.findall(r"card (\d)", refusal, re.IGNORECASE) == ["1", "3"]
    assert editor.send("make_puzzle", **painted, **cards("BY", "", "R")) is None
    assert editor.table.notices == ("Your card 3 is card 2 in the puzzle.",)


def test_a_puzzle_is_not_refused_for_what_it_leaves_out():
    editor = Editor(seed=7)
    painted = seats(seat("BBB.."), seat("RR...", points="x")) | cards("R", "", "")
    assert editor.send("make_puzzle", **painted, current=1, turn=99, goal=1) is None
    assert editor.table.seated.puzzle == Puzzle("RR...", "R", goal=1)


def test_a_puzzle_needs_the_usual_runway_and_at_most_two_tokens():
    assert "usual 5×4 runway" in Editor(rules=Rules(height=5)).send("make_puzzle")
    refusal = Editor(language="de").send("make_puzzle", **seats(seat(tokens=("1", "", "2", ""))))
    assert "höchstens 2 Bonusplättchen, aber Person 1 hat 3" in refusal


def test_a_table_without_hints_has_no_editor():
    editor, draft = Editor(seed=7, allow_hints=False), Editor().draft
    assert editor.ask("edit")["problem"]["key"] == "problem.no_hints"
    for request in "check_draft", "set_up", "make_puzzle":
        assert editor.ask(request, draft=draft)["problem"]["key"] == "problem.no_hints"
