"""Listing and reading files, with the names, encodings and archives that students hand in."""

import json

import pytest
from handing_in import notebook, write_files, zipped

from plopp_widget.formats import handed_files
from plopp_widget.formats.handed_files import copy_files, list_files, read_notebook

NOTEBOOK = {
    "cells": [
        {"cell_type": "markdown", "source": "# Jörg"},
        {"cell_type": "code", "source": ["größe = 1\n", "größe"], "outputs": "anything"},
        {"cell_type": "code", "source": "2", "outputs": [{"data": {"text/plain": ["2"]}}]},
    ],
    "metadata": {"plopp": {"lesson": "06-combinatorics"}},
}


def in_zip(folder, content):
    return list_files(write_files(folder, {"class.zip": content}) / "class.zip")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_reads_alike_however_it_was_saved_and_named(tmp_path, encoding):
    text = json.dumps(NOTEBOOK, indent=1, ensure_ascii=False)
    (tmp_path / "a.txt").write_text(f"\n{text}\n\n", encoding, newline="\r\n")
    [file] = list_files(tmp_path)
    assert file.is_notebook
    cells, results = ("größe = 1\ngröße", "2"), ("", "2")
    assert read_notebook(file) == (cells, results, {"lesson": "06-combinatorics"})


@pytest.mark.parametrize(
    "text", ["", "<html>", "[]", '{"cells": 3}', '{"cells": [{}]}', "[" * 100_000], ids=len
)
def test_a_file_that_is_no_notebook_is_damaged_if_it_is_named_like_one(tmp_path, text):
    named, other = list_files(write_files(tmp_path, {"a.IPYNB (2).txt": text, "b.json": text}))
    assert (named.is_notebook, other.is_notebook) == (True, False)
    with pytest.raises(ValueError, match="damaged, or is no notebook"):
        read_notebook(named)


def test_a_huge_file_is_not_read(tmp_path):
    with (tmp_path / "a.ipynb").open("wb") as stream:
        stream.truncate(handed_files.MAX_NOTEBOOK_MEGABYTES * 1_000_000 + 1)
    with pytest.raises(ValueError, match="more than 50 MB"):
        read_notebook(*list_files(tmp_path))


def test_a_folder_and_a_zip_file_list_the_same_files_without_clutter(tmp_path):
    clutter = ".ipynb_checkpoints/b.ipynb", "__MACOSX/b.ipynb", "._b.ipynb", "Thumbs.db", "~$a.xlsx"
    contents = dict.fromkeys(clutter, "") | {"B.pdf": "pdf", "a.zip": zipped({"in/c.py": "code"})}
    expected = {"a.zip/in/c.py": b"code", "B.pdf": b"pdf"}
    for found in list_files(write_files(tmp_path, contents)), in_zip(tmp_path, zipped(contents)):
        assert {file.name: file.read() for file in found if not file.is_folder} == expected


@pytest.mark.parametrize("encoding", ["utf-8", "cp850"])
def test_a_name_in_a_zip_file_from_macos_or_windows_keeps_its_letters(tmp_path, encoding):
    name = "Jörg Øster".encode(encoding)
    content = zipped({"x" * len(name): ""}).replace(b"x" * len(name), name)
    assert [file.name for file in in_zip(tmp_path, content)] == ["Jörg Øster"]


def test_a_zip_file_that_is_damaged_or_past_a_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(handed_files, "MAX_ZIP_MEGABYTES", 1)
    monkeypatch.setattr(handed_files, "MAX_ZIP_ENTRIES", 4)
    locked = bytearray(zipped({"a": ""}))
    locked[locked.index(b"PK\x01\x02") + 8] |= 1
    for content, cause in [
        (zipped({"a": bytes(1_000_001)}), "past the limit of 4 files and 1 MB"),
        (zipped(dict.fromkeys("abcde", "")), "past the limit of 4 files and 1 MB"),
        (zipped({"a": "text"})[:-30], "damaged or incomplete"),
        (bytes(locked), "password"),
    ]:
        with pytest.raises(ValueError, match=f"class.zip: .*{cause}"):
            in_zip(tmp_path, content)
        bad, good = in_zip(tmp_path, zipped({"ada.zip": content, "ben.ipynb": notebook()}))
        assert cause in bad.problem
        assert good.is_notebook


def test_zip_files_inside_each_other_have_a_limited_depth(tmp_path):
    content = zipped({"a.zip": zipped({"b.zip": zipped({"c.zip": zipped({"d": ""})})})})
    assert "too many others" in in_zip(tmp_path, content)[-1].problem


def test_a_damaged_file_in_a_zip_file_says_so(tmp_path):
    content = bytearray(zipped({"a.ipynb": notebook("x = 1")}))
    content[45] ^= 255
    with pytest.raises(ValueError, match="cannot be read"):
        read_notebook(*in_zip(tmp_path, bytes(content)))


def test_files_are_copied_into_the_target_and_nowhere_else(tmp_path):
    escaping = "../../up.py", "lib\\..\\..\\back.py", f"{tmp_path}/root.py", "C:/drive.py"
    contents = {"a.ipynb": notebook(), "b.txt": notebook(), "lib/mine.py": ""}
    found = in_zip(tmp_path, zipped(contents | dict.fromkeys(escaping, "")))
    copy_files(found, found[0].path.parent, target := tmp_path / "deep/work")
    written = {file for file in tmp_path.rglob("*.*") if file.is_file()} - {tmp_path / "class.zip"}
    assert {file.name for file in written} == {"mine.py", "up.py", "back.py", "root.py"}
    assert all(target in file.parents for file in written)
    assert (target / "lib/mine.py").exists()
