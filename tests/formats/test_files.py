"""Paths, decoding and safe writing."""

import errno
import itertools
import os
from pathlib import Path

import pytest
from games import played

from plopp_widget import Game
from plopp_widget.formats import files


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.json"


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def test_a_tilde_is_the_home_folder_for_reading_and_writing(tmp_path, monkeypatch):
    home, elsewhere = tmp_path / "home", tmp_path / "elsewhere"
    home.mkdir(), elsewhere.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("USERPROFILE", str(home))
    monkeypatch.chdir(elsewhere)
    game = played(moves=3)
    game.save("~/game.json")
    files.write_all({Path("~/a.csv"): b"a"})
    assert Game.load("~/game.json") == Game.load(Path("~/game.json")) == game
    assert files.as_path("~/a.csv") == files.writable("~/a.csv") == home / "a.csv"
    assert (contents(home).keys(), contents(elsewhere)) == ({"game.json", "a.csv"}, {})
    assert files.as_path("a/~/b~") == Path("a/~/b~")


@pytest.mark.parametrize(
    ("content", "text"),
    [
        ("Ayşe, 李".encode(), "Ayşe, 李"),
        ("Ayşe".encode("utf-8-sig"), "Ayşe"),
        ("\ufeffAyşe".encode("utf-16-le"), "Ayşe"),
        ("\ufeffAyşe".encode("utf-16-be"), "Ayşe"),
        ("„Zoë“ – 5 €".encode("cp1252"), "„Zoë“ – 5 €"),
        (b"a\r\nb\r\n", "a\r\nb\r\n"),
        (b"", ""),
        (b"\xef\xbb\xbf", ""),
    ],
    ids=["utf-8", "bom", "utf-16-le", "utf-16-be", "cp1252", "crlf", "empty", "only a bom"],
)
def test_text_is_decoded_as_editors_save_it(content, text):
    assert files.decode(content) == text


def test_an_empty_file_is_decoded_without_a_warning(caplog):
    assert (files.decode(b""), caplog.records) == ("", [])


def test_the_ascii_characters_of_another_code_page_are_kept():
    text = files.decode("# Ѓь\nx=1".encode("cp1251"))  # Ѓ is 0x81, which Windows-1252 lacks
    assert (text[:2], text[4:]) == ("# ", "\nx=1")


def test_write_all_replaces_every_file_and_keeps_its_permissions(tmp_path):
    (tmp_path / "a").write_bytes(b"old")
    (tmp_path / "a").chmod(0o640)
    mode = (tmp_path / "a").stat().st_mode
    files.write_all({tmp_path / "a": b"new a", tmp_path / "b": b"new b"})
    assert contents(tmp_path) == {"a": b"new a", "b": b"new b"}
    assert (tmp_path / "a").stat().st_mode == mode


@pytest.mark.parametrize("failing", range(3))
def test_write_all_keeps_every_old_file_if_the_disk_fills_up(tmp_path, monkeypatch, failing):
    for name in "ab":
        (tmp_path / name).write_bytes(b"old")
    calls = itertools.count()

    def fsync(_):
        if next(calls) == failing:
            raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space") as caught:
        files.write_all({tmp_path / name: b"new" for name in "abc"})
    assert caught.value.filename == str(tmp_path / "abc"[failing])
    assert contents(tmp_path) == {"a": b"old", "b": b"old"}


def test_write_all_keeps_every_old_file_if_one_is_write_protected(tmp_path):
    for name in "ab":
        (tmp_path / name).write_bytes(b"old")
    (tmp_path / "b").chmod(0o444)
    with pytest.raises(PermissionError, match="write-protected"):
        files.write_all({tmp_path / name: b"new" for name in "ab"})
    assert contents(tmp_path) == {"a": b"old", "b": b"old"}


def test_a_folder_without_write_permission_is_noticed_before_writing(path, monkeypatch):
    path.write_text("keep")
    folder = path.parent.resolve()
    monkeypatch.setattr(os, "access", lambda each, mode: each != folder)  # root ignores chmod
    for file in path, folder / "new.json":
        with pytest.raises(PermissionError, match="no permission to write to the folder") as caught:
            files.writable(file)
        assert caught.value.filename == str(folder)


def test_saving_to_a_folder_is_refused(tmp_path):
    for target in tmp_path, f"{tmp_path}/new/":
        with pytest.raises(OSError, match="does not name one"):
            Game().save(target)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("step", ["fsync", "replace"])
def test_a_failed_write_leaves_the_old_file_whole(path, monkeypatch, step):
    played(moves=3).save(path)
    old = path.read_bytes()

    def fail(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, step, fail)
    with pytest.raises(OSError, match=r"No space.*game\.json"):
        played(moves=9).save(path)
    assert (path.read_bytes(), list(path.parent.iterdir())) == (old, [path])


def test_a_write_protected_file_is_not_replaced(path):
    path.write_text("keep")
    path.chmod(0o444)
    with pytest.raises(PermissionError, match=r"write-protected.*game\.json"):
        Game().save(path)
    assert path.read_text() == "keep"


def test_the_first_free_name_is_numbered_from_two():
    assert files.first_free_name("9.b", ".html", {"9.b-2.html"}.__contains__) == "9.b.html"
    taken = {"9.b.html", "9.b-2.html"}
    assert files.first_free_name("9.b", ".html", taken.__contains__) == "9.b-3.html"
