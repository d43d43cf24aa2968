"""Downloads come from the user's own registries, are checked by their hashes, and are cached."""

import hashlib
import os
import zipfile

import pytest
from web_space import web_space

from plopp_widget.site import downloads
from plopp_widget.site.downloads import SiteError, fetch_pyodide, fetch_wheels, npm_registry


@pytest.fixture(autouse=True)
def bare_computer(tmp_path, monkeypatch):
    """Hide npm, and all settings of npm and pip."""
    for name in list(os.environ):
        if name.lower().startswith(("npm_", "pip_")) or name.lower().endswith("_proxy"):
            monkeypatch.delenv(name)
    (tmp_path / "home").mkdir()
    for name in "HOME", "USERPROFILE", "PATH":
        monkeypatch.setenv(name, str(tmp_path / "home"))
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PLOPP_CACHE", str(tmp_path / "cache"))
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def mirror(tmp_path, monkeypatch):
    (folder := tmp_path / "mirror/pyodide/-").mkdir(parents=True)
    (folder / f"pyodide-{downloads.PYODIDE_VERSION}.tgz").write_bytes(b"Python")
    with web_space(tmp_path / "mirror") as server:
        monkeypatch.setenv("NPM_CONFIG_REGISTRY", server.url)
        yield server


def test_the_registry_is_the_one_that_npm_would_ask(tmp_path, monkeypatch):
    assert npm_registry() == "https://registry.npmjs.org"
    text = '\ufeff; registry=no\r\n@a:registry=no\r\n registry = "https://home.example/npm/"\r\n'
    (tmp_path / "home/.npmrc").write_bytes(text.encode())
    assert npm_registry() == "https://home.example/npm"
    monkeypatch.setenv("SCHOOL", "school.example")
    (tmp_path / ".npmrc").write_text("registry=https://${SCHOOL}")
    assert npm_registry() == "https://school.example"
    monkeypatch.setenv("npm_config_registry", "https://set.example")
    assert npm_registry() == "https://set.example"


def test_pyodide_is_fetched_once_and_again_if_the_cache_is_damaged(mirror, monkeypatch):
    monkeypatch.setattr(downloads, "PYODIDE_SHA256", hashlib.sha256(b"Python").hexdigest())
    assert fetch_pyodide() == fetch_pyodide()
    assert len(mirror.sent) == 1
    fetch_pyodide().write_bytes(b"Pyt")
    assert fetch_pyodide().read_bytes() == b"Python"


def test_another_file_than_the_pinned_one_is_refused_and_not_kept(mirror):
    with pytest.raises(SiteError, match="not the file that Plopp expects"):
        fetch_pyodide()
    assert not list(downloads.cache_folder().iterdir())


def test_a_registry_without_pyodide_is_a_clear_error(mirror):
    mirror.missing.add("pyodide")
    with pytest.raises(SiteError, match=r"404.*NPM_CONFIG_REGISTRY"):
        fetch_pyodide()


def test_wheels_come_by_pips_settings_and_must_match_their_hash(tmp_path, monkeypatch):
    (links := tmp_path / "links").mkdir()
    with zipfile.ZipFile(wheel := links / "marble-1-py3-none-any.whl", "w") as archive:
        archive.writestr("marble-1.dist-info/WHEEL", "Wheel-Version: 1.0")
        archive.writestr(
            "marble-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: marble\nVersion: 1"
        )
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(links))
    monkeypatch.setattr(downloads, "REQUIREMENTS", pins := tmp_path / "requirements.txt")

    pins.write_text(f"marble==1 --hash=sha256:{'0' * 64}")
    with pytest.raises(SiteError, match="DO NOT MATCH THE HASHES"):
        fetch_wheels()
    pins.write_text(f"marble==1 --hash=sha256:{downloads.sha256(wheel.read_bytes())}")
    assert fetch_wheels()["marble"].read_bytes() == wheel.read_bytes()
    fetch_wheels()["marble"].write_bytes(b"damaged")
    assert fetch_wheels()["marble"].read_bytes() == wheel.read_bytes()
    wheel.unlink()
    assert fetch_wheels()["marble"].is_file()
