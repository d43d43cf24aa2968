"""`league` on what a class has handed in."""

import os
import tempfile
import warnings

import pytest
from handing_in import notebook, write_files, zipped

from plopp_widget import Rules, league, replay
from plopp_widget.experiments import leagues
from plopp_widget.experiments.referee.handed_bots import holds_hand_ins

SHORT = Rules(turns=(2, 2, 2, 2))
NO_LIMIT = 3600  # seconds for a move
BOT = "def bot(game, rng):\n    return game.legal_moves()[INDEX]"
FROM_HELPER = "def bot(game, rng):\n    from helper import INDEX\n" + BOT.partition("\n")[2]
SKELETON = "def rate(game, move):\n    return 1 + ...", "bot = lambda game, rng: rate(game, 0)"


def takes(index, *more_cells):
    return notebook(f"INDEX = {index}", BOT, *more_cells, lesson="11-own-bot")


PLAYING = {  # for each student: the files, and the index of the legal move that the bot takes
    "Ada Roth": ({"a.ipynb": takes(1, "PloppWidget()", "input()", "while True: pass")}, 1),
    "Jörg": ({"05-flood-fill.ipynb": notebook("x = 1"), "bot.txt": takes(2), "b.ipynb": "{"}, 2),
    "Versions": ({f"bot{end}.ipynb": takes(len(end)) for end in ("", " (9)", " (10)")}, 5),
    "Script": ({"z.ipynb": notebook(*SKELETON), "my.py": f"INDEX = 3\n{BOT}\ninput()"}, 3),
    "Helper": ({"a.ipynb": notebook(FROM_HELPER), "helper.py": "INDEX = 4"}, 4),
    "Namesake": ({"a.zip": zipped({"a.ipynb": notebook(FROM_HELPER), "helper.py": "INDEX=6"})}, 6),
    "Asks": ({"a.ipynb": takes(7, "INDEX = int(input())")}, 7),
    "Copies": ({"a.ipynb": takes(8, "from plopp_widget import get_bot\nbot = get_bot(bot)")}, 8),
}
NOT_PLAYING = {  # for each student: the files, and the reason
    "Empty": ({"": ""}, "No file was handed in."),
    "Pdf": ({"a.pdf": "%PDF", "b.ipynb": notebook()}, "no bot(game, rng) in a.pdf or b.ipynb."),
    "Cut": ({"a.ipynb": takes(0)[:50]}, "a.ipynb: The file is damaged"),
    "Skeleton": ({"a.ipynb": notebook(*SKELETON)}, "three dots (...) are left in rate."),
    "Colon": ({"a.ipynb": notebook("def bot(game, rng)")}, "':' (in bot: def bot(game, rng))"),
    "Unset": ({"a.ipynb": takes("1 / 0")}, "by zero (in the line INDEX = 1 / 0)"),
    "Raises": ({"a.ipynb": takes(999)}, "range (in bot: return game.legal_moves()[INDEX])"),
}


@pytest.fixture(scope="module")
def moodle(tmp_path_factory):
    """The league, its warnings, and what it left in the folder for temporary files."""
    contents = {
        f"{student}_{number}_assignsubmission_file/{name}": content
        for number, (student, (files, _)) in enumerate((PLAYING | NOT_PLAYING).items())
        for name, content in files.items()
    }
    folder = write_files(tmp_path_factory.mktemp("moodle"), {"9b.zip": zipped(contents), "t/": ""})
    with pytest.MonkeyPatch.context() as patch, warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        patch.setattr(tempfile, "tempdir", str(folder / "t"))
        patch.setattr(leagues, "CLASS_GAMES", 16 * 15)
        result = league(folder / "9b.zip", also="greedy", seconds_per_move=NO_LIMIT, rules=SHORT)
    return result, [str(each.message) for each in caught], os.listdir(folder / "t")


@pytest.mark.parametrize("student", PLAYING)
def test_a_student_plays_with_the_bot_that_was_meant(moodle, student):
    games = moodle[0].games.query("bot == @student and opponent in @PLAYING and player == 0")
    assert len(games) == len(PLAYING) - 1
    for _, row in games.iterrows():
        game = replay(row)
        assert game.moves[0] == game.at(0).legal_moves()[PLAYING[student][1]]


@pytest.mark.parametrize("student", NOT_PLAYING)
def test_a_student_without_a_usable_bot_is_named_with_the_reason(moodle, student):
    result, _, _ = moodle
    assert NOT_PLAYING[student][1] in result.faults.query("bot == @student").error.iloc[0]
    assert f"  {student}: " in str(result)


def test_everyone_and_the_yardstick_have_a_row_and_no_copy_is_left(moodle):
    result, _, temporary_files = moodle
    assert set(result.standings.bot) == {*PLAYING, *NOT_PLAYING, "greedy"}
    assert set(result.standings.games) == {2 * 15}  # one deal fits into CLASS_GAMES
    assert temporary_files == []


def test_the_teacher_hears_what_was_chosen_or_left_out(moodle):
    notices = {notice.split()[0]: notice for notice in moodle[1]}
    assert notices.keys() == {"Jörg", "Versions", "Script", "Asks", "Copies"}
    assert "b.ipynb: The file is damaged" in notices["Jörg"]
    assert notices["Versions"].endswith("/bot (10).ipynb")
    assert "`INDEX = int(input())` did not run to its end. EOFError" in notices["Asks"]
    assert "Plopp's own bots" in notices["Copies"]


def test_a_class_plays_fewer_deals_only_by_default(tmp_path, monkeypatch):
    assert list(map(leagues._deals_for_a_class, (2, 14, 15, 29, 100))) == [10, 10, 9, 2, 1]
    monkeypatch.setattr(leagues, "CLASS_GAMES", 2)
    write_files(tmp_path, {"Ada.ipynb": notebook(), "Ben - 11-own-bot.ipynb": notebook()})
    write_files(tmp_path, {"grades.xlsx": "", "grades-feedback/Ada.html": ""})  # no students
    assert league(tmp_path).standings[["bot", "games"]].values.tolist() == [["Ada", 2], ["Ben", 2]]
    assert league(tmp_path, 10).standings.games.tolist() == [20, 20]


def test_a_zip_of_python_files_can_share_a_module(tmp_path):
    bots = {"a.py": "from _shared import bot", "_shared.py": f"INDEX = 0\n{BOT}"}
    write_files(tmp_path, {"bots.zip": zipped(bots)})
    result = league(tmp_path / "bots.zip", 1, NO_LIMIT, also={"a": "random"}, n_jobs=1, rules=SHORT)
    assert (set(result.standings.bot), len(result.faults)) == ({"a", "a 2"}, 0)
    with pytest.raises(ValueError, match="holds the work of 1 student"):
        league(tmp_path / "bots.zip")


@pytest.mark.parametrize(
    ("files", "is_a_class"),
    [
        ({"a.py": "", "b.py": "", "plots.ipynb": notebook(BOT), "old/c.py": ""}, False),
        ({"a.py": "", "notes.txt": "", "_lib/b.py": ""}, False),
        ({"a.py": "", "b.py": "", "Ada - 11-own-bot.ipynb.json": takes(0)}, True),
        ({"a.py": "", "b.py": "", "Ada/x.ipynb": takes(0)}, True),
        ({"Ada/bot.py": "", "Ben/bot.py": ""}, True),
        ({"a.py": "", "Ben.txt": notebook(BOT)}, True),
    ],
)
def test_a_folder_of_python_bots_is_told_from_a_class(tmp_path, files, is_a_class):
    assert holds_hand_ins(write_files(tmp_path, files)) == is_a_class


def test_only_a_class_gets_a_page_unasked_and_it_replaces_no_file(tmp_path):
    files = {"9b.zip": "", "9b-league.html": "", "bots/a.py": "", "bots/b.py": ""}
    write_files(tmp_path, files)
    assert leagues.page_file(tmp_path / "9b.zip", None) == tmp_path / "9b-league-2.html"
    assert leagues.page_file(tmp_path / "bots", None) is None
    with pytest.raises(ValueError, match=r"must end in \.html"):
        leagues.page_file(tmp_path / "bots", tmp_path / "9b.zip")
    with pytest.raises(FileNotFoundError, match="there is no folder"):
        leagues.page_file(tmp_path / "bots", tmp_path / "typo" / "page.html")
