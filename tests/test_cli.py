"""The `plopp` command: what it prints, what it writes, and its exit codes."""

import json
import os
import socket
import subprocess
import sys
import tomllib
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from handing_in import notebook, zipped
from wheel_install import installed_plopp

from plopp_widget import Rules, cli, replay

ROOT = Path(__file__).parents[1]


@pytest.fixture
def plopp(tmp_path, monkeypatch, capsys):
    """A function that runs the command, and returns its exit code and all that it printed."""
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (cli.main(arguments), "".join(capsys.readouterr()))


def test_an_installed_wheel_writes_the_lessons_outside_any_checkout(tmp_path):
    run = installed_plopp(tmp_path)
    assert run("--version").startswith("Plopp 0.")
    run("lessons", "Klasse 9", "--language", "DE", "--solutions")
    lesson = json.loads((tmp_path / "Klasse 9/solutions/05-flood-fill.ipynb").read_bytes())
    assert lesson["metadata"]["plopp"]["language"] == "de"


def test_lessons_leave_a_students_work_and_say_so(plopp):
    assert plopp("lessons", "class")[0] == 0
    assert not Path("class/solutions").exists()
    Path("class/05-flood-fill.ipynb").write_text("my work")
    code, output = plopp("lessons", "class")
    assert (code, Path("class/05-flood-fill.ipynb").read_text()) == (0, "my work")
    assert "left as they are" in output
    assert "  05-flood-fill.ipynb\n" in output


def test_grade_warns_reports_and_keeps_an_earlier_table(plopp):
    Path("class").mkdir()
    Path("class/ada.ipynb").write_text("oops")
    Path("class/grades.xlsx").write_text("the teacher's remarks")
    code, output = plopp("grade", "class")
    assert code == 0
    assert "no sandbox" in output
    assert "ada.ipynb: The file is damaged" in output
    assert Path("class/grades.xlsx").read_text() == "the teacher's remarks"
    assert openpyxl.load_workbook("class/grades-2.xlsx").active["A2"].value == "ada.ipynb"


def test_league_prints_the_standings(plopp):
    Path("bots").mkdir()
    for name, index in ("first", 0), ("last", -1):
        Path(f"bots/{name}.py").write_text(f"bot = lambda game, rng: game.legal_moves()[{index}]")
    Path("box.toml").write_text("height = 5")
    options = "--deals=1", "--seed=5", "--seconds-per-move=60", "--save=out", "--rules=box.toml"
    code, output = plopp("league", "bots", *options)
    assert code == 0
    assert all(word in output for word in ("first", "last", "rating", "sandbox"))
    assert "last" in Path("out/standings.csv").read_text()
    assert replay(pd.read_csv("out/games.csv").iloc[0]).rules == Rules(height=5)
    assert not list(Path().rglob("*.html"))


def test_league_leads_from_a_zip_file_to_a_page_in_the_chosen_language(plopp):
    bot = notebook("bot = lambda game, rng: game.legal_moves()[0]")
    Path("9b.zip").write_bytes(zipped({"Ada/bot.ipynb": bot, "Ben/bot.pdf": ""}))
    options = "--deals=1", "--seconds-per-move=60", "--also=random", "--language=de"
    code, output = plopp("league", "9b.zip", *options)
    assert code == 0
    assert all(word in output for word in ("Wertung", "random", "Ben: Es steht kein bot"))
    assert f"Datei im Browser: {Path('9b-Liga.html').absolute()}\n" in output
    assert '<html lang="de">' in Path("9b-Liga.html").read_text("utf-8")


def test_a_rule_file_is_created_edited_checked_and_drawn(plopp):
    assert plopp("rules", "box.toml", "--new")[0] == 0
    file = Path("box.toml")
    file.write_text(file.read_text().replace("tokens.red = 7", "tokens.red = 9"))
    assert plopp("rules", "box.toml", "--new")[0] == 2
    code, output = plopp("rules", "box.toml", "--language=de")
    assert code == 0
    assert "standard game: tokens\n" in output
    assert "30 Bonusplättchen" in Path("box.toml.svg").read_text("utf-8")
    file.write_text('cards = ["BY", "BY", "BY"]')
    output = plopp("rules", "box.toml")[1]
    assert "only 3 marble cards, a game for 1 lasts 1 of its 20 turns." in output
    assert "a game for 2 cannot be played." in output
    file.write_text("tokens.rde = 9")
    assert "Meinst du tokens.red?" in plopp("rules", "box.toml", "--language=de")[1]


@pytest.mark.parametrize(
    "command",
    ["play --no-browser --port=0", "host --host=127.0.0.1 --no-browser", "site web", "league bots"],
)
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("widht = 6", "the entry 'widht' is unknown. Did you mean width?"),
        ('cards = ["BY", "BY", "BY"]', "3 cards in all are too few for 2 players, with 3 face up"),
    ],
    ids=["unknown", "short deck"],
)
def test_bad_rules_are_refused_before_anything_starts(plopp, command, text, cause):
    Path("box.toml").write_text(text)
    name, *arguments = command.split()
    assert plopp(name, *arguments, "--rules=box.toml") == (2, f"plopp {name}: box.toml: {cause}\n")
    assert os.listdir() == ["box.toml"]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("lessons file", "file is a file, not a folder"),
        ("lessons file/below", "Not a directory"),
        ("site file", "file is a file, not a folder"),
        ("site web", "index.html is in the way"),
        ("grade nowhere", "nowhere is not a folder"),
        ("grade web", "no notebook"),
        ("grade web --exercises nowhere.py", "No such file"),
        ("league nowhere", "nowhere"),
        ("league web --save file", "file is not a folder"),
        ("play --rules nowhere.toml", "nowhere.toml: No such file"),
        ("rules web", "web: Is a directory"),
        ("play --port 70000", "from 0 to 65535"),
        ("host --host 127.0.0.1 --port 70000", "from 0 to 65535"),
        ("host --host 127.0.0.1 --folder file", "file is a file, not a folder"),
    ],
)
def test_bad_input_is_one_line_and_exit_code_2(plopp, arguments, words):
    Path("file").touch()
    Path("web").mkdir()
    Path("web/index.html").touch()
    code, output = plopp(*arguments.split())
    assert code == 2
    assert output.splitlines()[-1].startswith(f"plopp {arguments.split()[0]}: ")
    assert words in output.splitlines()[-1]


def test_a_port_in_use_is_named(plopp):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, output = plopp("play", "--port", str(port := taken.getsockname()[1]))
    assert code == 2
    assert f"port {port}" in output


@pytest.mark.parametrize(
    ("command", "extra", "module"),
    [("site", "site", "jupyterlite_core"), ("grade", "jupyter", "jupyter_client")],
)
def test_advice_on_a_missing_extra_never_names_plopp(plopp, monkeypatch, command, extra, module):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    libraries = project["optional-dependencies"][extra]
    listed = ["numpy", *(f"{name}; extra == '{extra}'" for name in libraries)]
    monkeypatch.setattr("importlib.metadata.requires", lambda _: listed)
    monkeypatch.setitem(sys.modules, module, None)
    code, output = plopp(command, "folder")
    installs = [line.partition("pip install ")[2] for line in output.splitlines()[1:]]
    assert code == 3
    assert installs == [f'".[{extra}]"', " ".join(f'"{name}"' for name in libraries)]
    assert "plopp" not in " ".join(installs)


def test_no_command_shows_the_help(plopp):
    code, output = plopp()
    assert code == 2
    assert all(name in output for name in ("play", "rules", "lessons", "site", "grade", "league"))


def test_an_interrupt_leaves_no_traceback(plopp, monkeypatch):
    def interrupt(options):
        raise KeyboardInterrupt

    monkeypatch.setattr(cli, "_lessons", interrupt)
    assert plopp("lessons", "class") == (130, "plopp lessons: interrupted\n")


def test_a_name_that_the_terminal_cannot_show_is_no_error(tmp_path):
    command = [sys.executable, "-m", "plopp_widget", "lessons", tmp_path / "Şule"]
    output = subprocess.check_output(command, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert b"?ule" in output
