"""The languages and the code have the same keys, and errors are translated."""

import ast
import pickle
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import plopp_widget
from plopp_widget import Drop, Game, IllegalMove, Runway, locales, set_language

PACKAGE = Path(plopp_widget.__file__).parent
ENGLISH = locales.own_texts("en")
FRONT_END_SECTIONS = (
    "coach",
    "editor",
    "explorer",
    "league_page",
    "room_page",
    "seats",
    "shared",
    "site",
    "table",
)


def placeholders(text):
    return set(re.findall(r"{(\w+)}", text if isinstance(text, str) else " ".join(text.values())))


def source_of(paths):
    return "\n".join(path.read_text(encoding="utf-8") for path in paths)


@pytest.mark.parametrize("language", locales.LANGUAGES[1:])
def test_a_language_has_the_keys_and_the_placeholders_of_english(language):
    texts = locales.own_texts(language)
    assert texts.keys() == ENGLISH.keys()
    assert [key for key in texts if placeholders(texts[key]) != placeholders(ENGLISH[key])] == []


def test_each_text_that_the_code_names_exists_and_gets_its_values():
    checked, faults = 0, []
    for path in PACKAGE.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name("say"), [ast.Constant(key), *_], keywords):
                    given, checked = {keyword.arg for keyword in keywords}, checked + 1
                    if key not in ENGLISH or (
                        None not in given and placeholders(ENGLISH[key]) - given
                    ):
                        faults.append((path.name, key))
    assert checked > 100
    assert faults == []


def test_the_code_uses_each_text():
    """A key that the code puts together, such as f"plots.{key}", can only be checked loosely."""
    python = source_of(PACKAGE.rglob("*.py"))
    scripts = (Path(__file__).parents[2] / "js").rglob("*.ts*")
    front_end = source_of(path for path in scripts if ".test." not in path.name)
    words = set(re.findall("[A-Za-z]+", python + front_end))
    python_prefixes = set(re.findall(r'f"(\w+\.[\w.]*){', python))
    front_end_prefixes = set(re.findall(r"`([\w.]+)\${", front_end))

    def is_named(key, source, prefixes):
        rests = (key.removeprefix(prefix) for prefix in prefixes if key.startswith(prefix))
        is_quoted = f'"{key}"' in source or f"'{key}'" in source
        return is_quoted or any(re.split("[._]", rest)[0] in words for rest in rests)

    def is_used(key):
        section, _, short_key = key.removesuffix("_you").partition(".")
        return is_named(key, python, python_prefixes) or (
            section in FRONT_END_SECTIONS and is_named(short_key, front_end, front_end_prefixes)
        )

    assert [key for key in ENGLISH if not is_used(key)] == []


def test_an_error_can_be_translated_even_after_pickling():
    with pytest.raises(IllegalMove, match="It fits at columns 0, 1 and 2") as caught:
        Game(seed=7).play(Drop(0, 0, 4))
    assert locales.translated(pickle.loads(pickle.dumps(caught.value)), "de") == (
        "Karte 0, um 0° gedreht, ist 3 breit und ragt bei Spalte 4 über die Rollbahn hinaus. "
        "Sie passt bei den Spalten 0, 1 und 2."
    )


def test_set_language_applies_to_errors_and_pictures():
    set_language(" de-AT")
    assert "Zug 1 von 20" in Game()._repr_svg_()
    with pytest.raises(ValueError, match="schwebt"):
        Runway("R/.")
    with pytest.raises(ValueError, match=r"en, de.*'fr'"):
        set_language("fr")


def test_a_third_language_is_one_folder_and_falls_back_to_english(tmp_path):
    shutil.copytree(PACKAGE, tmp_path / "plopp_widget", ignore=shutil.ignore_patterns("__py*"))
    text = '[pictures]\nturn = "Tour {turn} sur {turns}"\n[table]\nundo = "Annuler"'
    (french := tmp_path / "plopp_widget/locales/fr").mkdir()
    (french / "game.toml").write_text(text)
    code = """
from plopp_widget import PloppWidget, set_language
set_language("fr")
table = PloppWidget()
picture = table.game._repr_svg_()
print(table.language, table._words["undo"], "Tour 1 sur 20" in picture, "Player 1" in picture)"""
    output = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert output.split() == ["fr", "Annuler", "True", "True"]
