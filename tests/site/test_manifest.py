"""A build replaces and removes only what an earlier build wrote."""

import errno
import hashlib
import json
import os
from pathlib import Path

import pytest

from plopp_widget.site.manifest import MANIFEST, check_folder, update_folder


@pytest.fixture
def build(tmp_path):
    """A function that writes a site of these texts into one folder, and returns the folder."""

    def build(texts):
        update_folder(tmp_path / "web", {name: text.encode() for name, text in texts.items()})
        return tmp_path / "web"

    return build


def contents(folder):
    found = (file for file in folder.rglob("*") if file.is_file() and file.name != MANIFEST)
    return {file.relative_to(folder).as_posix(): file.read_text() for file in found}


def test_a_new_build_replaces_the_old_one_and_leaves_the_rest(build):
    web = build({"index.html": "1", "old/deep/a.js": "a", "mixed/b.js": "b", "edited.js": "c"})
    for name in "CNAME", "mixed/photo.txt", "edited.js":
        (web / name).write_text("mine")
    build({"index.html": "2"})
    mine = dict.fromkeys(["CNAME", "mixed/photo.txt", "edited.js"], "mine")
    assert contents(web) == {"index.html": "2", **mine}
    assert not (web / "old").exists()


def test_a_users_file_that_equals_the_new_one_is_not_in_the_way(build):
    web = build({"index.html": "1"})
    (web / ".nojekyll").touch()
    assert contents(build({"index.html": "2", ".nojekyll": ""}))["index.html"] == "2"


@pytest.mark.parametrize("first_build", [{"a.js": "1"}, {"a.js": "1", "index.html": "1"}])
def test_a_users_page_stops_the_build_before_anything_changes(build, first_build):
    web = build(first_build)
    (web / "index.html").write_text("mine")
    with pytest.raises(FileExistsError, match=r"index\.html is in the way"):
        check_folder(web)
    with pytest.raises(FileExistsError, match=r"index\.html is in the way"):
        build({"a.js": "2", "index.html": "2"})
    assert contents(web) == {"a.js": "1", "index.html": "mine"}


def test_a_users_file_where_a_folder_must_go_stops_it_too(build):
    web = build({"a.js": "1"})
    (web / "python").write_text("mine")
    with pytest.raises(FileExistsError, match="python is in the way"):
        build({"a.js": "2", "python/load.js": "2"})
    assert contents(web) == {"a.js": "1", "python": "mine"}


def test_nothing_outside_the_folder_is_written_or_removed(build, tmp_path):
    web = build({"a.js": "same"})
    (elsewhere := tmp_path / "elsewhere").mkdir()
    (elsewhere / "a.js").write_text("same")
    listed = json.loads((web / MANIFEST).read_text())
    for name in "../elsewhere/a.js", str(elsewhere / "a.js"):
        listed["files"][name] = listed["files"]["a.js"]
    (web / MANIFEST).write_text(json.dumps(listed))
    build({"b.js": "b"})
    (web / "python").symlink_to(elsewhere)
    with pytest.raises(FileExistsError):
        build({"python/new.js": "new"})
    assert contents(elsewhere) == {"a.js": "same"}


def test_the_next_build_finishes_an_interrupted_one(build, monkeypatch):
    build({"a.js": "1", "b.js": "1"})
    replace = os.replace

    def interrupted(source, target):
        if Path(target).name == "b.js":
            raise KeyboardInterrupt
        return replace(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(os, "replace", interrupted)
        build({"a.js": "2", "a2.js": "2", "b.js": "2"})
    assert contents(build({"a.js": "3", "b.js": "3"})) == {"a.js": "3", "b.js": "3"}


def test_a_full_disk_leaves_the_folder_as_it_was(build, monkeypatch):
    def snapshot():
        return {path: path.is_file() and path.read_bytes() for path in web.rglob("*")}

    def fsync(descriptor):
        if os.fstat(descriptor).st_size > 10_000:
            raise OSError(errno.ENOSPC, "No space left on device")

    web = build({"a.js": "1", "old.js": "1"})
    before = snapshot()
    monkeypatch.setattr(os, "fsync", fsync)
    with pytest.raises(OSError, match="No space left"):
        build({"a.js": "2", "new/deep/large.js": "2" * 20_000})
    assert snapshot() == before


def test_a_folder_with_a_manifest_of_format_1_is_updated(build, tmp_path):
    (web := tmp_path / "web").mkdir()
    listed = {}
    for name in "index.html", "old.js":
        (web / name).write_text("1")
        listed[name] = [hashlib.sha256(text).hexdigest() for text in (b"0", b"1")]
    (web / ".plopp-site.json").write_text(json.dumps({"format": 1, "files": listed}))
    assert contents(build({"index.html": "2"})) == {"index.html": "2"}
    listed = {"index.html": [hashlib.sha256(b"2").hexdigest()]}
    assert json.loads((web / ".plopp-site.json").read_text()) == {"format": 1, "files": listed}


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2, "files": {}}'])
def test_an_unreadable_manifest_is_refused(build, text):
    (build({"a.js": "1"}) / MANIFEST).write_text(text)
    with pytest.raises(ValueError, match="damaged or from a newer Plopp"):
        build({"a.js": "2"})
