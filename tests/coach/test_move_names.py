"""Each kind of move, in each kind of sentence that names one."""

import re

import pytest
from claims import check_text
from games import at
from turns import Turn

from plopp_widget import Drop, Pop, Redeem, Take, Tip
from plopp_widget.coach.move_names import move_instruction, move_name
from plopp_widget.coach.sentences import ReasonWriter
from plopp_widget.coach.turn_results import TurnResult
from plopp_widget.locales import own_texts

PLAIN = at("..W..", ["BY"], ["red"])
TWO_SETS = at("R..Y./R..Y.", ["RY"], advanced=True).after(Drop(0, 0, 1))
RED_FIRST = Pop("red", (2, 0))
# A game, a line, and its first move as an English and a German name and instruction.
MOVES = {
    "drop": (
        PLAIN,
        [Drop(0, 0, 0)],
        ("card 1 in columns 1–2", "Drop card 1 into columns 1–2."),
        ("Karte 1 in Spalte 1–2", "Wirf Karte 1 in Spalte 1–2."),
    ),
    "turned": (
        PLAIN,
        [Drop(0, 90, 4)],
        ("card 1 (turned 90°) in column 5", "Turn card 1 by 90° and drop it into column 5."),
        ("Karte 1 (um 90° gedreht) in Spalte 5", "Drehe Karte 1 um 90° und wirf sie in Spalte 5."),
    ),
    "redeem": (
        PLAIN,
        [Redeem("red", 1), Drop(0, 0, 3)],
        ("a red token in column 2", "Drop a red token into column 2."),
        ("ein rotes Bonusplättchen in Spalte 2", "Wirf ein rotes Bonusplättchen in Spalte 2."),
    ),
    "pop": (
        TWO_SETS,
        [RED_FIRST, Take("blue")],
        ("choosing the red set in columns 1–2", "Pop the red set in columns 1–2 first."),
        (
            "die Wahl der roten Gruppe in Spalte 1–2",
            "Lass zuerst die rote Gruppe in Spalte 1–2 ploppen.",
        ),
    ),
    "take": (
        TWO_SETS.after(RED_FIRST),
        [Take("yellow")],
        (
            "the extra point card from the yellow row",
            "Take the extra point card from the yellow row.",
        ),
        (
            "die weitere Punktekarte aus der gelben Reihe",
            "Nimm die weitere Punktekarte aus der gelben Reihe.",
        ),
    ),
    "tip": (
        at("R.BYP/RPYBR/BYRPB/YBPRY", ["BYR"]),
        [Tip(), Drop(0, 0, 0)],
        ("tipping the runway out", "Tip the runway out."),
        ("das Auskippen der Rollbahn", "Kippe die Rollbahn aus."),
    ),
}


@pytest.mark.parametrize("language", ["en", "de"])
@pytest.mark.parametrize("kind", MOVES)
def test_a_move_has_a_name_that_is_a_subject_and_an_instruction_of_its_own(kind, language):
    game, line, english, german = MOVES[kind]
    name, instruction = english if language == "en" else german
    turn, writer = TurnResult(game, line), ReasonWriter(language)
    assert move_name(turn.steps[0], language) == name
    assert move_instruction(turn.steps[0], language) == instruction
    assert writer.summary(turn).lower().startswith(name.lower())
    assert check_text(writer.summary(turn), language, Turn(game, line))


@pytest.mark.parametrize("language", ["en", "de"])
def test_no_sentence_puts_a_word_before_the_name_of_a_move(language):
    texts = own_texts(language)
    frames = [text for key, text in texts.items() if key.startswith(("reason.", "puzzle."))]
    frames = [text for text in frames if "{move}" in text]
    assert len(frames) >= 4
    assert [text for text in frames if not re.search(r"(^|: )\{move\}", text)] == []
