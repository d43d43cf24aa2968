"""`plopp site --add`: what is published, what is refused, and what the teacher is told."""

import json
import os
import unicodedata

import pytest

from plopp_widget import set_language, worksheet
from plopp_widget.locales import translated
from plopp_widget.site import build, material
from plopp_widget.site.contents import changes_since, contents_files
from plopp_widget.site.manifest import MANIFEST, read_manifest, update_folder
from plopp_widget.site.material import read_material, warnings_about


def notebook(code="", **cell):
    cells = [{"cell_type": "code", "source": code.splitlines(keepends=True), **cell}]
    return json.dumps({"nbformat": 4, "metadata": {}, "cells": cells}, ensure_ascii=False).encode()


@pytest.fixture
def own(tmp_path):
    """A function that writes files into the teacher's folder, and returns the folder."""

    def own(files):
        for name, content in files.items():
            (file := tmp_path / "own" / name).parent.mkdir(parents=True, exist_ok=True)
            file.write_bytes(content)
        return tmp_path / "own"

    return own


def told(phrases):
    return [(phrase.key.removeprefix("material."), phrase.values["file"]) for phrase in phrases]


def test_files_are_published_as_they_are_and_each_one_left_out_is_named(own, tmp_path):
    public = {"Woche 1/Übung.ipynb": notebook(), "lib/a.py": b"", "d.csv": b"\xfc;1\r\n"}
    hidden = [".env", "Woche 1/.ipynb_checkpoints/x.ipynb", "lib/__pycache__/a.pyc", "~$a.docx"]
    room = ["7b/room.sqlite", "7b/room.sqlite-journal", "7b/room.lock"]
    private = [*hidden, *room, f"old/{MANIFEST}", "web/a.txt"]
    folder = own(public | dict.fromkeys(private, b"secret"))
    (tmp_path / "marks.txt").write_text("secret")
    links = {"in": "d.csv", "out": "../marks.txt", "up": "..", "env": ".env", "lib/loop": "."}
    for name, target in (links | {"self": "self"}).items():
        (folder / name).symlink_to(target)
    os.mkfifo(folder / "pipe")

    files, notes = read_material(folder, site=folder / "web")
    assert files == public | {"in": public["d.csv"]}
    assert {file: kind for kind, file in told(notes)} == {
        **dict.fromkeys([".env", "Woche 1/.ipynb_checkpoints", "lib/__pycache__"], "hidden"),
        **dict.fromkeys(["~$a.docx", "env"], "hidden"),
        **dict.fromkeys(["out", "up"], "link_leaves"),
        **dict.fromkeys(["old", "web"], "is_site"),
        **dict.fromkeys(room, "is_room"),
        **dict.fromkeys(["lib/loop", "self", "pipe"], "no_file"),
    }


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_notebook_and_its_name_are_recoded_with_a_note(own, tmp_path, encoding):
    clean = notebook("größe = 1")
    folder = own({unicodedata.normalize("NFD", "Ü.ipynb"): clean.decode().encode(encoding)})
    files, notes = read_material(folder, tmp_path / "web")
    assert files == {"Ü.ipynb": clean}
    assert told(notes) == [("renamed", "Ü.ipynb"), ("recoded", "Ü.ipynb")]


@pytest.mark.parametrize(
    ("files", "site", "message"),
    [
        ({}, "web", "is not a folder"),
        ({".git/a": b""}, "web", "holds no file"),
        ({"a": b""}, "own", "is the site's folder or lies inside it"),
        ({"a": b""}, ".", "is the site's folder or lies inside it"),
        ({"100%/a": b""}, "web", "'100%/a' does not work on the site"),
        ({"a\nb": b""}, "web", "does not work on the site"),
        ({"\xfc": b"", "u\u0308": b""}, "web", "Two files are named ü"),
        ({"a.ipynb": b""}, "web", "a.ipynb is not a notebook"),
        ({"a.IPYNB": b"[1]"}, "web", "a.IPYNB is not a notebook"),
        ({"a.ipynb": b'{"nbformat": 4, "metadata": {}, "cells": [1]}'}, "web", "not a notebook"),
        ({f"{n}": b"" for n in range(501)}, "web", "limit of 500 files and 50 MB"),
    ],
)
def test_a_bad_folder_is_refused_before_the_build(own, tmp_path, files, site, message):
    with pytest.raises((ValueError, OSError), match=message) as caught:
        build.build_site(tmp_path / site, add=own(files), report=pytest.fail)
    assert translated(caught.value, "de") != str(caught.value)
    assert not (tmp_path / site / MANIFEST).exists()


def test_the_limits_are_exact(own, tmp_path, monkeypatch):
    monkeypatch.setattr(material, "MAX_MEGABYTES", 1)
    folder = own({f"{n}": b"x" * 2000 for n in range(500)})
    assert len(read_material(folder, tmp_path / "web").files) == 500
    with pytest.raises(ValueError, match="past the limit"):
        read_material(own({"0": b"x" * 2001}), tmp_path / "web")


def test_a_file_that_was_edited_on_the_site_stops_the_build_at_once(own, tmp_path):
    update_folder(web := tmp_path / "web", {"notebooks/files/material/a.txt": b"1"})
    (web / "notebooks/files/material/a.txt").write_text("edited")
    with pytest.raises(FileExistsError, match=r"a\.txt is in the way"):
        build.build_site(web, add=own({"a.txt": b"2"}), report=pytest.fail)


@pytest.mark.parametrize(
    ("code", "missing"),
    [
        ("import numpy as np, pandas as pd\r\nimport os", ("pandas",)),
        ("%time 1\nif ___:\n    from scipy.stats import norm  # fit", ("scipy",)),
        ("import matplotlib.pyplot as plt; import os\nimport turtle", ("matplotlib", "turtle")),
        ("import helper, tools.grid\nfrom . import x\nfrom math import pi", None),
        ('# import pandas\n"""\nimport your data here\nfrom here on\n"""', None),
    ],
)
def test_a_library_that_the_site_lacks_is_named(code, missing):
    files = {"a.ipynb": notebook(code), "b.py": code.encode("utf-8-sig")}
    warnings = warnings_about(files | {"helper.py": b"", "tools/grid.py": b""}, {"numpy"})
    found = {each.values["file"]: each.values["libraries"] for each in warnings}
    assert found == (dict.fromkeys(files, missing) if missing else {})


def test_what_gives_a_solution_away_or_clashes_gets_a_warning():
    files = {
        "make.py": b"gravity = plopp_widget.Exercise(\n'gravity', fall)",
        "make.ipynb": notebook("Exercise('gravity', fall).save('gravity.json')"),
        "task.ipynb": notebook("Exercise.load('gravity.json')  # an Exercise(...) without code"),
        "Lösungen/a.pdf": b"",
        "run.ipynb": notebook("1", outputs=[{"output_type": "stream"}]),
        "05-flood-fill.ipynb": notebook(),
        "random.py": b"",
    }
    assert told(warnings_about(files, set())) == [
        ("defines_exercise", "make.py"),
        ("defines_exercise", "make.ipynb"),
        ("named_solution", "Lösungen/a.pdf"),
        ("has_outputs", "run.ipynb"),
        ("like_ours", "05-flood-fill.ipynb"),
        ("like_library", "random.py"),
    ]


@pytest.mark.parametrize(("language", "heading"), [("en", "Answer key"), ("de", "Lösungen")])
def test_a_worksheet_with_its_answer_key_gets_a_warning(tmp_path, language, heading):
    set_language(language)
    for name in "with.pdf", "with.HTML", "tasks.pdf", "tasks.html":
        worksheet("BY", answers=name.startswith("with")).save(tmp_path / name)
    files = {file.name: file.read_bytes() for file in tmp_path.iterdir()}
    warnings = warnings_about(files | {"damaged.pdf": b"stream\nx"}, set())
    found = {each.values["file"]: each.values["heading"] for each in warnings}
    assert found == {"with.pdf": heading, "with.HTML": heading}


def test_each_index_links_to_the_files_and_a_name_stays_text():
    site = contents_files({"a b/[x]<i>_$.ipynb": notebook(), "index.ipynb": notebook(), "d": b""})
    for language, heading in ("en", "From your teacher"), ("de", "Von deiner Lehrkraft"):
        text = json.loads(site[f"files/{language}/index.ipynb"])["cells"][0]["source"]
        assert heading in text
        name, target = "a b/&#91;x&#93;&#60;i&#62;&#95;&#36;", "a%20b/%5Bx%5D%3Ci%3E_%24"
        assert f"- [{name}.ipynb](../material/{target}.ipynb)" in text
        assert "(../material/index.ipynb)" in text and "(../material/d)" in text
    [model] = json.loads(site["api/contents/material/a b/all.json"])["content"]
    assert site[model["copy"]] == site[f"files/{model['path']}"] == notebook()
    assert not any("material" in name for name in contents_files({}))


def test_a_new_build_says_what_it_updates_and_removes(tmp_path):
    def publish(files):
        changes = told(changes_since(read_manifest(tmp_path), files))
        update_folder(tmp_path, {f"notebooks/{k}": v for k, v in contents_files(files).items()})
        return changes

    assert publish({"a.ipynb": notebook("1"), "b.ipynb": notebook(), "c/d.txt": b"secret"}) == []
    changed = {"a.ipynb": notebook("2"), "b.ipynb": notebook()}
    assert publish(changed) == [("updated", "a.ipynb"), ("removed", "c/d.txt")]
    assert b"secret" not in [file.read_bytes() for file in tmp_path.rglob("*.*")]
    assert publish({}) == [("removed", "a.ipynb"), ("removed", "b.ipynb")]
    assert not list(tmp_path.rglob("material"))
