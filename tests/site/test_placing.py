"""A build replaces and removes only what an earlier build wrote."""

import json
import shutil

import pytest

from plopp_widget.site import placing
from plopp_widget.site.placing import LIST, check_room, place


@pytest.fixture
def build(tmp_path):
    def build(files):
        shutil.rmtree(built := tmp_path / "built", ignore_errors=True)
        for name, text in files.items():
            (built / name).parent.mkdir(parents=True, exist_ok=True)
            (built / name).write_text(text)
        place(built, tmp_path / "web")
        return tmp_path / "web"

    return build


def contents(folder):
    found = (file for file in folder.rglob("*") if file.is_file() and file.name != LIST)
    return {file.relative_to(folder).as_posix(): file.read_text() for file in found}


def test_a_new_build_replaces_the_old_one_and_leaves_the_rest(build):
    web = build({"index.html": "1", "old/deep/a.js": "a", "mixed/b.js": "b", "edited.js": "c"})
    for name in "CNAME", "mixed/photo.txt", "edited.js":
        (web / name).write_text("mine")
    build({"index.html": "2"})
    mine = dict.fromkeys(["CNAME", "mixed/photo.txt", "edited.js"], "mine")
    assert contents(web) == {"index.html": "2", **mine}
    assert not (web / "old").exists()


@pytest.mark.parametrize("first_build", [{"a.js": "1"}, {"a.js": "1", "index.html": "1"}])
def test_a_users_page_stops_the_build_before_anything_changes(build, first_build):
    web = build(first_build)
    (web / "index.html").write_text("mine")
    with pytest.raises(FileExistsError, match=r"index\.html is in the way"):
        check_room(web)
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
    listed = json.loads((web / LIST).read_text())
    for name in "../elsewhere/a.js", str(elsewhere / "a.js"):
        listed["files"][name] = listed["files"]["a.js"]
    (web / LIST).write_text(json.dumps(listed))
    build({"b.js": "b"})
    (web / "python").symlink_to(elsewhere)
    with pytest.raises(FileExistsError):
        build({"python/new.js": "new"})
    assert contents(elsewhere) == {"a.js": "same"}


def test_the_next_build_finishes_an_interrupted_one(build, monkeypatch):
    build({"a.js": "1", "b.js": "1"})
    copy = shutil.copyfile

    def interrupted(source, target):
        if source.name == "b.js":
            raise KeyboardInterrupt
        return copy(source, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(placing.shutil, "copyfile", interrupted)
        build({"a.js": "2", "a2.js": "2", "b.js": "2"})
    assert contents(build({"a.js": "3", "b.js": "3"})) == {"a.js": "3", "b.js": "3"}


@pytest.mark.parametrize("text", ["", "[]", '{"format": 2, "files": {}}'])
def test_an_unreadable_list_is_refused(build, text):
    (build({"a.js": "1"}) / LIST).write_text(text)
    with pytest.raises(ValueError, match="damaged or from a newer Plopp"):
        build({"a.js": "2"})
